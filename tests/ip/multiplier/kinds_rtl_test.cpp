// The kinds' RTL beside their models, in every cycle. All designs are in one module, so that they share a
// build.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <deque>

#include "ip/multiplier/multiplier.h"
#include "platform/rtl/reference_files.h"
#include "platform/rtl/verilated_model.h"

namespace isovp::testing {
namespace {

struct KindDesign {
    BigInt prime;
    MultiplierConfig config;
};

BigInt smooth_less_one(unsigned twos, unsigned threes) {
    BigInt power;
    mpz_ui_pow_ui(power.get_mpz_t(), 3, threes);
    return (power << twos) - 1;
}

/// Between them they take each branch of the modules: no, few and spare stages, and sums with segments.
std::vector<KindDesign> kind_designs() {
    const BigInt toy = smooth_less_one(51, 32);
    const BigInt full_words = (BigInt(1) << 192) - 237;
    const BigInt plus_one = (BigInt(1) << 224) - (BigInt(1) << 96) + 1;
    return {{3, {"barrett", {{"pieces", 32}, {"stages", 1}}}},
            {toy, {"barrett", {{"pieces", 1}, {"stages", 2}}}},
            {toy, {"barrett", {}}},
            {full_words, {"barrett", {{"pieces", 3}, {"stages", 3}}}},
            {full_words, {"montgomery", {{"word_bits", 8}, {"rows", 3}, {"stages", 2}}}},
            {toy, {"montgomery", {{"word_bits", 48}, {"rows", 1}, {"stages", 3}}}},
            {plus_one, {"ffm2", {{"parts", 3}, {"stages", 1}, {"post_cycles", 4}}}},
            {toy, {"ffm2", {{"parts", 1}, {"stages", 7}, {"ways", 3}}}},
            {toy, {"systolic", {{"ways", 2}}}},
            {7, {"radix", {}}},
            {53, {"radix", {{"karatsuba", 1}}}},
            {toy, {"radix", {}}},
            {toy, {"radix", {{"digits", 3}, {"rows", 2}, {"karatsuba", 1}, {"stages", 2}}}},
            {toy, {"radix", {{"digits", 3}, {"karatsuba", 3}}}},
            {toy, {"radix", {{"digits", 6}, {"rows", 1}, {"stages", 1}}}},
            {smooth_less_one(127, 0), {"radix", {{"digits", 2}, {"rows", 1}, {"stages", 4}}}}};
}

/// One multiplier among those of the module, under random traffic.
class KindUnderTest {
public:
    KindUnderTest(const KindDesign& design, std::size_t number)
        : kind_(design.config.kind),
          number_(number),
          model_(create_multiplier(design.config, design.prime)),
          timeline_(model_->new_timeline()) {}

    std::string ports() const {
        return fmt::format(
            ", input book{0}, start{0}, output ready{0}, done{0}, input [{1}:0] a{0}, b{0}, output [{1}:0] "
            "y{0}",
            number_, form().stored_bits() - 1);
    }

    std::string instance() const {
        std::vector<std::string> parameters;
        for (const RtlParameter& parameter : model_->rtl_parameters())
            parameters.push_back(fmt::format(".{}({})", parameter.name, verilog_literal(parameter)));
        return fmt::format(
            "isovp_{1} #({2}) u{0} (.clk_i, .rst_i, .late_i(1'b0), .book_i(book{0}), .ready_o(ready{0}), "
            ".start_i(start{0}), .a_i(a{0}), .b_i(b{0}), .done_o(done{0}), .y_o(y{0}));\n",
            number_, kind_, fmt::join(parameters, ", "));
    }

    void reset() {
        timeline_ = model_->new_timeline();
        due_.clear();
        booked_ = false;
    }

    /// Checks the outputs of a cycle, and sets its inputs. A product starts a cycle after it is booked.
    void step(const VerilatedModel& rtl, Cycles cycle, bool wants_product, gmp_randclass& random) {
        SCOPED_TRACE(fmt::format("design {}, {}, in cycle {}", number_, kind_, cycle));
        const bool ends = !due_.empty() && due_.front().first == cycle;
        ASSERT_EQ(pin(rtl, "done").read() != 0, ends);
        if (ends) {
            Element result{};
            pin(rtl, "y").read(result.data(), form().words());
            ASSERT_EQ(from_words(result.data(), form().words()), due_.front().second);
            due_.pop_front();
            ++checked_;
        }
        pin(rtl, "start").write(booked_ ? 1 : 0);
        const BigInt result = set_operands(rtl, random);
        if (booked_) due_.back().second = result;

        const bool ready = timeline_->peek(cycle + 1).start == cycle + 1;
        ASSERT_EQ(pin(rtl, "ready").read() != 0, ready);
        booked_ = ready && wants_product;
        pin(rtl, "book").write(booked_ ? 1 : 0);
        if (booked_) due_.emplace_back(timeline_->book(cycle + 1).done, 0);
    }

    unsigned checked() const { return checked_; }

private:
    const Representation& form() const { return model_->representation(); }
    const Pin& pin(const VerilatedModel& rtl, const char* name) const {
        return *rtl.port(name + std::to_string(number_));
    }

    /// Long runs of zeros and ones, and the field's two ends, reach the rare carries.
    BigInt residue(gmp_randclass& random) const {
        const BigInt& p = form().prime();
        const auto power = [&]() -> BigInt {
            return BigInt(1) << BigInt(random.get_z_range(bit_length(p))).get_ui();
        };
        switch (BigInt(random.get_z_range(4)).get_ui()) {
            case 0: return modulo(random.get_z_range(6) - 3, p);
            case 1: return modulo(power() - power(), p);
            default: return random.get_z_range(p);
        }
    }

    /// Returns what a product or a conversion of them gives.
    BigInt set_operands(const VerilatedModel& rtl, gmp_randclass& random) const {
        const BigInt x = residue(random);
        Element a{};
        Element b{};
        Element result{};
        form().enter(a.data(), x);
        form().enter(b.data(), residue(random));
        model_->multiply(result.data(), a.data(), b.data());
        // The conversions of `systolic` end outside the multiplier.
        const unsigned long choice =
            form().bound() == form().prime() ? BigInt(random.get_z_range(8)).get_ui() : 2;
        if (choice == 0) {
            result = std::exchange(a, to_element(x));
            b = to_element(form().enter_factor());
        } else if (choice == 1) {
            result = to_element(x);
            b = to_element(form().leave_factor());
        }
        pin(rtl, "a").write(a.data(), form().words());
        pin(rtl, "b").write(b.data(), form().words());
        return from_words(result.data(), form().words());
    }

    std::string kind_;
    std::size_t number_;
    std::unique_ptr<Multiplier> model_;
    std::unique_ptr<Timeline> timeline_;
    std::deque<std::pair<Cycles, BigInt>> due_;
    bool booked_ = false;
    unsigned checked_ = 0;
};

RtlSources sources_with(const std::vector<KindUnderTest>& kinds) {
    std::string ports;
    std::string text;
    for (const KindUnderTest& kind : kinds) {
        ports += kind.ports();
        text += kind.instance();
    }
    text = fmt::format("`define ISOVP_CLOCK_GATES\nmodule kinds(input clk_i, rst_i{});\n{}endmodule\n", ports,
                       text);
    for (const auto& [name, module] : reference_modules()) {
        if (module.find("isovp_cfg") == std::string::npos && module.find("isovp_pkg") == std::string::npos &&
            name.back() == 'v')
            text += module;
    }
    return {"the test", "kinds", {"kinds.sv"}, {{"kinds.sv", text}}, {}, {}, {}};
}

TEST(KindsRtl, EqualTheirModelsUnderBurstsPausesAndResets) {
    setenv("ISOVP_CACHE", ISOVP_BUILD "/cache", 1);
    std::vector<KindUnderTest> kinds;
    for (const KindDesign& design : kind_designs()) kinds.emplace_back(design, kinds.size());
    VerilatedModel rtl(RtlLibrary::of(sources_with(kinds)), /*silent=*/false, PowerUp{});
    const auto clock = [&](Word reset) {
        rtl.port("rst_i")->write(reset);
        for (const Word level : {0, 1}) {
            rtl.port("clk_i")->write(level);
            rtl.eval();
        }
    };
    rtl.initialise("/", [&] { clock(1); });
    gmp_randclass random(gmp_randinit_mt);

    for (Cycles cycle = 0; cycle < 20000; ++cycle) {
        const bool resets = cycle % 997 == 996;
        for (KindUnderTest& kind : kinds) {
            if (resets) {
                kind.reset();
                continue;
            }
            const bool wants_product = cycle / 300 % 3 != 0 || random.get_z_range(40) == 0;
            ASSERT_NO_FATAL_FAILURE(kind.step(rtl, cycle, wants_product, random));
        }
        clock(resets ? 1 : 0);
    }
    for (const KindUnderTest& kind : kinds) EXPECT_GT(kind.checked(), 100U);
}

}  // namespace
}  // namespace isovp::testing
