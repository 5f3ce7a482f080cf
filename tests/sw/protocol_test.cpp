// The firmware beside the host references, on keys that no known-answer file has.
#include "tests/support/agreement.h"

namespace isovp::testing {
namespace {

const std::vector<Words> designs = {
    {},
    {"multiplier.kind=generic", "falu.multipliers=3", "falu.adders=2", "ram.latency=2"},
    {"ram.count=1", "coprocessor.overlap=false", "coprocessor.queue_depth=1"},
    {"falu.multipliers=8", "cpu.frequency_mhz=33.3", "coprocessor.frequency_mhz=155.8", "ram.latency=0"},
};

class ToySets : public ::testing::TestWithParam<std::tuple<std::string, Words>> {
protected:
    static Words settings() {
        Words all = std::get<1>(GetParam());
        all.push_back("workload.partition=" + std::get<0>(GetParam()));
        return all;
    }
};

TEST_P(ToySets, CsidhAgreesWithTheReference) {
    const Csidh csidh("csidh-toy");
    const std::size_t size = csidh.degrees.size();
    std::mt19937_64 random(7);
    const Number peer = csidh.action(0, random_key(size, 3, random));
    for (const Key& key : {Key(size, 0), Key(size, 3), Key(size, -3), random_key(size, 3, random)}) {
        for (const Number& start : {Number(0), peer}) {
            expect_same_action("csidh-toy", csidh, key, start, settings());
            expect_same_action("csidh-toy", csidh, key, start,
                               settings() + Words{"workload.algorithm=bagheri"});
        }
    }
}

TEST_P(ToySets, SikeAgreesWithTheReference) {
    const Sike sike("sike-toy");
    std::mt19937_64 random(8);
    for (const char digit : {'0', 'f'}) {
        expect_same_encapsulation("sike-toy", sike, std::string(2 * sike.seed_bytes, digit),
                                  std::string(2 * sike.message_bytes, digit), settings());
    }
    expect_same_encapsulation("sike-toy", sike, random_hex(sike.seed_bytes, random),
                              random_hex(sike.message_bytes, random), settings());
}

INSTANTIATE_TEST_SUITE_P(Protocols, ToySets,
                         ::testing::Combine(::testing::ValuesIn(partitions), ::testing::ValuesIn(designs)));

TEST(Csidh512, AFreshKeyAgreesWithTheReference) {
    const Csidh csidh("csidh512");
    std::mt19937_64 random(9);
    Key small(74);
    small[3] = 1;
    expect_same_action("csidh512", csidh, random_key(74, 5, random), csidh.action(0, small), {});
}

TEST(Csidh512, BothAlgorithmsGiveOnePublicKeyForASeed) {
    EXPECT_EQ(output(run_scenario("bagheri-csidh512-fpga"), "public_key"),
              output(run_scenario("csidh512", {"workload.operation=keygen"}), "public_key"));
}

TEST(Csidh512, TheLargestAndSmallestKeysAgreeWithTheReference) {
    const Csidh csidh("csidh512");
    const Number highest = csidh.action(0, Key(74, 5));
    const auto public_key = [](int exponent) {
        return output(run_scenario("csidh512", {"workload.operation=keygen", key_setting(Key(74, exponent))}),
                      "public_key");
    };
    EXPECT_EQ(public_key(5), csidh.encode(highest));
    EXPECT_EQ(public_key(-5), csidh.encode(csidh.p - highest));  // the inverse key gives the twist
    EXPECT_EQ(public_key(0), csidh.encode(0));
}

TEST(Csidh, RefusesInvalidKeysBeforeItUsesTheSecret) {
    for (const std::string set : {"csidh-toy", "csidh512", "csidh1024"}) {
        const Csidh csidh(set);
        const std::vector<std::pair<Number, std::string>> cases = {{csidh.p, "not below p"},
                                                                   {2, "singular"},
                                                                   {csidh.p - 2, "singular"},
                                                                   {1, "not a supersingular"},
                                                                   {12345, "not a supersingular"}};
        for (const auto& [curve, reason] : cases) {
            const Outcome outcome =
                run_scenario(set, {"workload.operation=derive", "input.public_key=" + csidh.encode(curve)});
            expect_ending(outcome, 1, reason);
            EXPECT_THAT(outcome.out, ::testing::Not(HasSubstr("\"isogeny\"")));
            EXPECT_TRUE(outcome.json().at("outputs").as_object().empty());
        }
    }
    for (const int exponent : {6, -6, -128}) {
        Key key(74);
        key[73] = exponent;
        expect_ending(run_scenario("csidh512", {"workload.operation=keygen", key_setting(key)}), 1,
                      fmt::format("private_key[73] is {}, outside [-5, 5]", exponent));
    }
}

TEST(Csidh, BoundsSetTheKeySpaceAndTheNumberOfIsogenies) {
    const auto isogenies = [](const std::string& set, Words settings) {
        settings.emplace_back("workload.operation=keygen");
        const boost::json::value report = run_scenario(set, settings).json();
        for (const auto& routine : report.at("routines").as_array()) {
            if (routine.at("name") == "isogeny") return routine.at("calls").as_int64();
        }
        return std::int64_t{0};
    };
    EXPECT_EQ(isogenies("csidh-toy", {key_setting(Key(17, 0))}), 3 * 17);
    EXPECT_EQ(isogenies("csidh-toy", {key_setting(Key(17, -9)), "workload.bounds=9"}), 9 * 17);
    EXPECT_EQ(isogenies("csidh512", {"workload.algorithm=OAYT"}), 404);
    EXPECT_EQ(isogenies("csidh512", {"workload.bounds=1", "workload.algorithm=oayt"}), 74);
}

class SikeSets : public ::testing::TestWithParam<std::string> {};

TEST_P(SikeSets, AgreeWithTheReferenceOnAFreshKeyAndOnTheLargest) {
    const Sike sike(GetParam());
    std::mt19937_64 random(10);
    expect_same_encapsulation(GetParam(), sike, random_hex(sike.seed_bytes, random),
                              random_hex(sike.message_bytes, random), {});
    const std::string ones(2 * sike.seed_bytes, 'f');
    EXPECT_EQ(output(run_scenario(GetParam(), {"workload.operation=keygen", "input.key_seed=" + ones}),
                     "private_key"),
              sike.keygen(ones));
}

INSTANTIATE_TEST_SUITE_P(Protocols, SikeSets,
                         ::testing::Values("sikep434", "sikep503", "sikep610", "sikep751"),
                         [](const auto& test) { return test.param; });

TEST(Sike, ForgedCiphertextsGiveTheRejectionSecretInTheSameTime) {
    const Sike sike("sike-toy");
    std::mt19937_64 random(11);
    const std::string private_key = sike.keygen(random_hex(sike.seed_bytes, random));
    const std::string honest =
        sike.encaps(sike.public_key_in(private_key), random_hex(sike.message_bytes, random)).first;
    const auto decaps = [&](const std::string& ciphertext) {
        return run_scenario("sike-toy", {"workload.operation=decaps", "input.private_key=" + private_key,
                                         "input.ciphertext=" + ciphertext});
    };
    const double honest_time = number_at(decaps(honest), "/regions/1/time_s");
    const Number bits = from_little_endian(honest);
    const std::size_t size = honest.size() / 2;
    for (const std::string& forged :
         {std::string(2 * size, '0'), std::string(2 * size, 'f'), random_hex(size, random),
          little_endian(bits ^ 1, size), little_endian(bits ^ Number(1) << (8 * size - 1), size),
          little_endian(bits + sike.p, size)}) {
        const Outcome outcome = decaps(forged);
        EXPECT_EQ(output(outcome, "shared_secret"), sike.rejection_secret(private_key, forged));
        EXPECT_EQ(number_at(outcome, "/regions/1/time_s"), honest_time);
    }
}

TEST(Sike, RefusesInvalidKeys) {
    const Sike sike("sike-toy");
    const std::string private_key = sike.keygen(std::string(2 * sike.seed_bytes, '1'));
    const Number honest = from_little_endian(sike.public_key_in(private_key));
    const auto encaps = [&](const Number& key) {
        return run_scenario("sike-toy", {"workload.operation=encaps",
                                         "input.public_key=" + little_endian(key, 6 * sike.element_bytes)});
    };
    for (std::size_t i = 0; i < 6; ++i) {
        expect_ending(encaps(honest + (sike.p << (8 * i * sike.element_bytes))), 1, "not below p");
        expect_ending(encaps(honest ^ Number(1) << (8 * i * sike.element_bytes)), 1, "is not a basis");
    }
    expect_ending(encaps(0), 1, "is not a basis");
    std::string long_scalar = private_key;
    long_scalar[2 * sike.seed_bytes - 2] = 'f';
    expect_ending(run_scenario("sike-toy", {"workload.operation=decaps", "input.private_key=" + long_scalar}),
                  1, "more than 50 bits");
}

TEST(Protocols, SeededExchangesAgreeAndDifferFromEachOther) {
    for (const char* set : {"csidh-toy", "sike-toy"}) {
        std::set<std::string> secrets;
        for (int seed = 0; seed < 25; ++seed) {
            const Outcome outcome = run_scenario(set, {fmt::format("workload.seed={}", seed)});
            ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
            secrets.insert(output(outcome, "shared_secret"));
        }
        EXPECT_EQ(secrets.size(), 25U);
    }
}

TEST(Protocols, EachOperationRunsFromTheSeedAloneAndIsARegion) {
    const std::vector<std::tuple<std::string, std::string, std::string>> cases = {
        {"csidh-toy", "exchange", "exchange keygen derive validate"},
        {"csidh-toy", "keygen", "keygen"},
        {"csidh-toy", "derive", "setup derive validate"},
        {"sike-toy", "exchange", "exchange keygen encaps decaps"},
        {"sike-toy", "keygen", "keygen"},
        {"sike-toy", "encaps", "setup encaps"},
        {"sike-toy", "decaps", "setup decaps"}};
    for (const auto& [set, operation, expected] : cases) {
        const boost::json::value report = run_scenario(set, {"workload.operation=" + operation}).json();
        Words names;
        for (const auto& region : report.at("regions").as_array())
            names.emplace_back(region.at("name").as_string());
        EXPECT_EQ(report.at("status"), "passed");
        EXPECT_EQ(fmt::to_string(fmt::join(names, " ")), expected);
    }
}

}  // namespace
}  // namespace isovp::testing
