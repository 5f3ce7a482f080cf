#include "ip/multiplier/multiplier.h"

#include <gtest/gtest.h>

#include "ip/core/error.h"
#include "ip/multiplier/ifma_products.h"
#include "tests/support/number.h"

namespace isovp::testing {
namespace {

BigInt big(const Number& number) { return BigInt(number.str()); }

std::vector<Number> operands(const Number& p, std::mt19937_64& random) {
    std::vector<Number> values = {
        0, 1, 2, p - 1, p - 2, p / 2, p / 2 + 1, (Number(1) << msb(p)) - 1, Number(1) << msb(p)};
    // Digits that are 0 or at their largest, in the square radix and in the smaller ones.
    const std::size_t twos = lsb(p + 1);
    const Number root = boost::multiprecision::sqrt(Number((p + 1) >> twos)) << twos / 2;
    const Number root_of_third = boost::multiprecision::sqrt(Number(((p + 1) >> twos) / 3)) << twos / 2;
    for (const Number& edge : {root, root_of_third, Number((p + 1) / 2), Number((p + 1) / 3)})
        values.insert(values.end(), {edge % p, (edge + p - 1) % p});
    while (values.size() < 25) values.push_back(random_below(p, random));
    return values;
}

void expect_right_arithmetic(const Multiplier& multiplier, const Number& p,
                             const std::vector<Number>& values) {
    const Representation& form = multiplier.representation();
    const auto plain = [&](const Element& element) { return Number(form.leave(element.data()).get_str()); };
    Element x{};
    Element y{};
    Element result{};
    Element stepwise{};
    for (const Number& a : values) {
        form.enter(x.data(), big(a));
        form.scale(result.data(), x.data(), -1001);
        ASSERT_EQ(plain(result), reduced(-1001 * a, p));
        for (const Number& b : values) {
            form.enter(y.data(), big(b));
            multiplier.multiply(result.data(), x.data(), y.data());
            multiplier.multiply_stepwise(stepwise.data(), x.data(), y.data());
            ASSERT_EQ(plain(result), a * b % p) << a << " * " << b << " mod " << p;
            ASSERT_EQ(result, stepwise) << "the host kernel differs from the hardware's steps";
            form.add(result.data(), result.data(), y.data());
            ASSERT_EQ(plain(result), (a * b + b) % p);
            form.subtract(result.data(), x.data(), y.data());
            ASSERT_EQ(plain(result), reduced(a - b, p));
            ASSERT_EQ(form.is_zero(result.data()), a == b);
        }
    }
}

Number smooth(unsigned twos, unsigned threes) { return pow(Number(3), threes) << twos; }

bool takes(const std::string& kind, const Number& p) {
    const std::vector<std::string> kinds = kinds_for(big(p));
    return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

class Kinds : public ::testing::TestWithParam<std::string> {};

TEST_P(Kinds, AgreeWithBoostOnEdgeAndRandomOperands) {
    std::mt19937_64 random(1);
    int taken = 0;
    for (const Number& p :
         {smooth(61, 0) - 1, smooth(64, 0) - 59, smooth(255, 0) - 19, smooth(521, 0) - 1, smooth(1279, 0) - 1,
          smooth(2048, 0) - 1557, smooth(224, 0) - smooth(96, 0) + 1, smooth(51, 32) - 1,
          smooth(216, 137) - 1, smooth(250, 159) - 1, smooth(305, 192) - 1, smooth(361, 236) - 1,
          smooth(372, 239) - 1, smooth(387, 242) - 1, smooth(103, 68) - 1, smooth(175, 108) - 1,
          smooth(499, 300) - 1}) {
        if (!takes(GetParam(), p)) continue;
        expect_right_arithmetic(*create_multiplier({GetParam()}, big(p)), p, operands(p, random));
        ++taken;
    }
    EXPECT_GE(taken, 6);
}

TEST_P(Kinds, AgreeWithBoostOnAllOfATinyField) {
    ASSERT_TRUE(takes(GetParam(), 71));
    for (const int p : {3, 5, 7, 11, 17, 23, 47, 59, 71, 107}) {
        if (!takes(GetParam(), p)) continue;
        std::vector<Number> all(p);
        std::iota(all.begin(), all.end(), 0);
        expect_right_arithmetic(*create_multiplier({GetParam()}, p), p, all);
    }
}

// A redundant form shows its faults only on values that have been through many operations.
TEST_P(Kinds, StayRightOverALongChainWithAnyParameters) {
    std::mt19937_64 random(15);
    const Number p = smooth(305, 192) - 1;
    for (int design = 0; design < 25; ++design) {
        MultiplierConfig config{GetParam()};
        for (const Parameter& parameter : multiplier_kind(GetParam()).parameters) {
            if (design != 0)
                config.parameters[parameter.name] =
                    parameter.minimum + random() % (parameter.maximum - parameter.minimum + 1);
        }
        std::unique_ptr<Multiplier> multiplier;
        try {
            multiplier = create_multiplier(config, big(p));
        } catch (const InputError& error) {
            ASSERT_NE(std::string(error.what()).find("for this prime"), std::string::npos);
            continue;
        }
        const Representation& form = multiplier->representation();
        std::array<Number, 3> values;
        std::array<Element, 3> slots{};
        for (std::size_t i = 0; i < slots.size(); ++i)
            form.enter(slots[i].data(), big(values[i] = random_below(p, random)));
        for (std::size_t step = 0; step < 300; ++step) {
            const std::size_t d = step % 3;
            const std::size_t b = (d + 1 + random() % 2) % 3;
            const std::size_t choice = random() % 4;
            if (choice == 0) multiplier->multiply(slots[d].data(), slots[d].data(), slots[b].data());
            if (choice == 1) multiplier->multiply_stepwise(slots[d].data(), slots[d].data(), slots[b].data());
            if (choice == 2) form.add(slots[d].data(), slots[d].data(), slots[b].data());
            if (choice == 3) form.subtract(slots[d].data(), slots[d].data(), slots[b].data());
            values[d] = reduced(choice < 2    ? values[d] * values[b]
                                : choice == 2 ? values[d] + values[b]
                                              : values[d] - values[b],
                                p);
        }
        EXPECT_EQ(form.leave(slots[0].data()), big(values[0]));

        Element nonsense;
        nonsense.fill(~Word{0});
        multiplier->multiply(nonsense.data(), nonsense.data(), nonsense.data());
        EXPECT_LT(form.leave(nonsense.data()), big(p));
    }
}

std::vector<std::string> kind_names() {
    std::vector<std::string> names;
    for (const MultiplierKind& kind : multiplier_kinds()) names.push_back(kind.name);
    return names;
}

INSTANTIATE_TEST_SUITE_P(Multiplier, Kinds, ::testing::ValuesIn(kind_names()),
                         [](const auto& test) { return test.param; });

TEST(Radix, EachLevelOfKaratsubasMethodMakesThreeProductsOfFour) {
    const auto structure = [](unsigned levels) {
        return create_multiplier({"radix", {{"digits", 2}, {"karatsuba", levels}}}, big(smooth(387, 242) - 1))
            ->structure();
    };
    // The first level spares one of the four products of two digits of 385 bits, in units of 32 × 32.
    EXPECT_NEAR(structure(0).word_multipliers - structure(1).word_multipliers, 385.0 * 385 / 1024, 10);
    // The sums of halves are a bit longer, which costs a little.
    EXPECT_NEAR(structure(2).word_multipliers / structure(1).word_multipliers, 0.76, 0.02);
    // After five halvings, or four of a division's shorter product, each piece is one DSP block. The second
    // pass of divisions has quotients of a few bits, and takes a block for every 17 bits of the divisor.
    EXPECT_NEAR(structure(8).dsp, 3 * 243 + 2 * (243 + 81) + 2 * 192.0 / 17, 4);
}

TEST(Radix, FewerStagesAreLonger) {
    const auto with_stages = [](unsigned stages) {
        return create_multiplier({"radix", {{"digits", 2}, {"karatsuba", 3}, {"stages", stages}}},
                                 big(smooth(372, 239) - 1));
    };
    // A product passes three integer multipliers in turn.
    EXPECT_EQ(with_stages(4)->timing().latency, with_stages(2)->timing().latency + Cycles{3} * 2);
    EXPECT_GT(with_stages(2)->stage_bits(), with_stages(4)->stage_bits());
    EXPECT_GT(with_stages(4)->structure().flip_flops, with_stages(2)->structure().flip_flops);
}

// Yosys 0.23's counts for the RTL, from bench-multipliers.
TEST(Corners, HaveAboutTheLutsThatYosysGivesThem) {
    const BigInt dense("0x42db737107d4bedc51431193e6c3f339");
    const BigInt toy = big(smooth(51, 32) - 1);
    const std::vector<std::tuple<MultiplierConfig, BigInt, double>> corners = {
        {{"systolic", {{"digit_bits", 48}}}, dense, 2873},
        {{"systolic", {{"digit_bits", 34}, {"ways", 2}}}, dense, 2617},
        {{"systolic", {{"digit_bits", 8}}}, dense, 961},
        {{"barrett", {{"stages", 3}}}, toy, 1286},
        {{"ffm2", {{"ways", 6}, {"stages", 3}, {"parts", 2}}}, toy, 5369},
        {{"radix", {{"karatsuba", 2}}}, toy, 3805}};
    for (const auto& [config, prime, luts] : corners)
        EXPECT_NEAR(create_multiplier(config, prime)->structure().luts, luts, 0.15 * luts) << config.kind;
}

TEST(Hffm, TwoDivisionsAtOnceSpareTwoWaitsForThePipeline) {
    const auto interval = [](unsigned divisions) {
        return create_multiplier({"hffm", {{"stages", 6}, {"divisions", divisions}}},
                                 big(smooth(387, 242) - 1))
            ->timing()
            .interval;
    };
    // A wait is five cycles until the pipeline is empty, and two for the hand-over.
    EXPECT_EQ(interval(1) - interval(2), 2U * (5 + 2));
}

TEST(Polynomial, TakesBouvierAndImbertsPrime) { EXPECT_TRUE(takes("polynomial", smooth(361, 236) - 1)); }

/// Returns a − b + 2a, from a copy, a difference and two sums.
Number in_a_row(const HostKernels& kernels, const Modulus& modulus, const Number& a, const Number& b) {
    Element x = to_element(big(a));
    Element y = to_element(big(b));
    Element z{};
    const std::array<FieldOperands, 4> row = {{{z.data(), x.data(), y.data(), FieldOperation::copy},
                                               {y.data(), z.data(), y.data(), FieldOperation::sub},
                                               {x.data(), x.data(), z.data(), FieldOperation::add},
                                               {z.data(), y.data(), x.data(), FieldOperation::add}}};
    kernels.combine(row.data(), row.size(), modulus);
    return Number(from_words(z.data(), max_element_words).get_str());
}

TEST(HostKernels, PortableAndFastestAgreeWithBoostAtEveryWidth) {
    std::mt19937_64 random(2);
    for (unsigned words = 1; words <= 32; words += words < 18 ? 1 : 7) {
        const Number radix = Number(1) << (64 * words);
        const Number any = random_below(radix / 2, random) | radix >> 9 | 1;
        const Number on_zeros = any | ((Number(1) << (64 * ((words - 1) / 2))) - 1);
        const Number on_all_zeros = any | ((radix >> 64) - 1);
        const Number small_top = (radix >> 62) + 1;  // the top words seldom decide a correction
        for (const Number& p :
             std::vector<Number>{radix / 2 - 1, radix - 1, any, on_zeros, on_all_zeros, small_top}) {
            const Modulus modulus(big(p));
            const std::vector<Number> values = operands(p, random);
            for (const HostKernels& kernels : {portable_kernels(), fastest_kernels(modulus)}) {
                for (std::size_t i = 0; i < 3 * values.size(); ++i) {
                    const Number& a = values[i / 3];
                    const Number& b = values[i % 3 == 0 ? i / 3 : random() % values.size()];
                    const auto apply = [&](auto kernel) {
                        Element x = to_element(big(a));
                        kernel(x.data(), x.data(), to_element(big(b)).data(), modulus);
                        return Number(from_words(x.data(), words).get_str());
                    };
                    ASSERT_EQ(apply(kernels.add), (a + b) % p);
                    ASSERT_EQ(apply(kernels.subtract), reduced(a - b, p));
                    Element ignored;
                    const auto corrects = [&](auto kernel) {
                        return kernel(ignored.data(), to_element(big(a)).data(), to_element(big(b)).data(),
                                      modulus);
                    };
                    ASSERT_EQ(corrects(kernels.add), a + b >= p);
                    ASSERT_EQ(corrects(kernels.subtract), a < b);
                    ASSERT_EQ(in_a_row(kernels, modulus, a, b), (reduced(a - b, p) + a + a) % p);
                    ASSERT_LT(apply(kernels.product_on_words), p);
                    ASSERT_EQ(apply(kernels.product_on_words) * radix % p, a * b % p);
                }
            }
        }
    }
}

TEST(HostKernels, ProductsOnVectorsAgreeWithGmpAtEveryLength) {
    gmp_randclass random(gmp_randinit_default);
    if (!ifma_products(Modulus(3))) GTEST_SKIP() << "this host lacks AVX-512 IFMA";
    // The systolic multiplier computes modulo a multiple of its prime.
    EXPECT_EQ(ifma_products(Modulus((BigInt(1) << max_prime_bits) + 1)), nullptr);
    for (unsigned bits = 2; bits < max_prime_bits; ++bits) {
        // Some have a low half of ones, as SIKE's primes do, and some are all ones, or nearly so.
        const unsigned ones = bits % 7 == 0 ? bits : bits % 5 == 0 ? bits - 4 : bits % 3 == 0 ? bits / 2 : 1;
        const BigInt p = random.get_z_bits(bits) | BigInt(1) << (bits - 1) | ((BigInt(1) << ones) - 1);
        const Modulus modulus(p);
        const std::unique_ptr<ProductsTogether> kernel = ifma_products(modulus);
        ASSERT_EQ(kernel == nullptr, bits % word_bits == 0);
        for (unsigned count = 1; kernel && count <= ProductsTogether::most_products; ++count) {
            const std::array<BigInt, 5> values = {random.get_z_range(p), random.get_z_range(p), p - 1,
                                                  random.get_z_range(p), count % 2};
            std::array<Element, 5> elements;
            std::transform(values.begin(), values.end(), elements.begin(),
                           [](const BigInt& value) { return to_element(value); });
            std::array<Element, 5> results = elements;
            std::array<FieldOperands, 4> products{};
            for (unsigned i = 0; i < count; ++i)
                products[i] = {results[i].data(), results[i].data(), elements[(i + count) % 5].data()};
            kernel->multiply(products.data(), count);
            for (unsigned i = 0; i < count; ++i) {
                const BigInt result = from_words(results[i].data(), max_element_words);
                ASSERT_LT(result, p) << bits;
                ASSERT_EQ((result << modulus.words * word_bits) % p, values[i] * values[(i + count) % 5] % p)
                    << bits;
            }
        }
    }
}

TEST(HostKernels, TheEnvironmentCanAskForThePortableOnes) {
    setenv("ISOVP_PORTABLE_KERNELS", "1", 1);
    const HostKernels chosen = fastest_kernels(Modulus(big(smooth(216, 137) - 1)));
    unsetenv("ISOVP_PORTABLE_KERNELS");
    EXPECT_EQ(chosen.product_on_words, portable_kernels().product_on_words);
    EXPECT_EQ(chosen.on_vectors, nullptr);
}

// Bagheri et al.: 89, 137, 92 and 140 cycles from one issue to the next, of which the controller has 2.
TEST(Montgomery, HasThePublishedLatencies) {
    const auto latency = [](unsigned bits, unsigned stages) {
        return create_multiplier({"montgomery", {{"stages", stages}}}, (BigInt(1) << bits) - 1)
            ->timing()
            .latency;
    };
    EXPECT_EQ(latency(511, 1), 87U);
    EXPECT_EQ(latency(1020, 1), 135U);
    EXPECT_EQ(latency(511, 2), 90U);
    EXPECT_EQ(latency(1020, 2), 138U);
}

}  // namespace
}  // namespace isovp::testing
