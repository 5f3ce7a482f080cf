// dCTIDH and its hardened variant: their results, key spaces, seeds and validation, and what their time
// depends on.
#include "tests/support/agreement.h"
#include "tests/support/cores.h"
#include "tests/support/vectors.h"

namespace isovp::testing {
namespace {

const Csidh& dctidh_toy() {
    static const Csidh csidh("dctidh-toy", Number(7) << 22);
    return csidh;
}

struct DctidhVariant {
    std::string algorithm;
    std::size_t first_degree;
    std::vector<std::pair<int, int>> batches;  ///< of the toy set: degrees, and isogenies

    bool has_dummies() const { return first_degree == 0; }
    std::string setting() const { return "workload.algorithm=" + algorithm; }

    /// Each batch's first degrees, or its last ones.
    Key extreme_key(bool last, int exponent) const {
        Key key(first_degree);
        for (const auto& [size, isogenies] : batches) {
            key.resize(key.size() + size);
            std::fill_n(key.end() - (last ? isogenies : size), isogenies, exponent);
        }
        return key;
    }

    Key any_key(std::mt19937_64& random) const {
        Key key = extreme_key(false, 1);
        auto first = key.begin() + static_cast<int>(first_degree);
        for (const auto& [size, isogenies] : batches) {
            std::shuffle(first, first + size, random);
            first += size;
        }
        for (int& exponent : key)
            exponent *= has_dummies() && random() % 4 == 0 ? 0 : random() % 2 == 0 ? 1 : -1;
        return key;
    }

    /// With the least seed.
    std::string public_key(const Number& a) const {
        Number seed = 2;
        while (!dctidh_toy().is_seed(a, seed, first_degree)) ++seed;
        return dctidh_toy().encode(a) + little_endian(seed, 8);
    }

    Words deriving(const Key& key, const std::string& peer) const {
        return {setting(), "workload.operation=derive", key_setting(key), "input.public_key=" + peer};
    }

    friend std::ostream& operator<<(std::ostream& out, const DctidhVariant& own) {
        return out << own.algorithm;
    }
};

const DctidhVariant plain_dctidh{"dctidh", 0, {{7, 4}, {6, 3}, {5, 3}}};
const DctidhVariant hardened_dctidh{"dctidh-hardened", 1, {{2, 1}, {3, 2}, {7, 3}, {5, 3}}};

class Dctidh : public ::testing::TestWithParam<DctidhVariant> {};

TEST_P(Dctidh, AgreesWithTheReferenceOnEveryKindOfKeyAndTakesOneTime) {
    const DctidhVariant& own = GetParam();
    std::mt19937_64 random(1);
    std::vector<Key> keys = {own.extreme_key(false, 1), own.extreme_key(false, -1), own.extreme_key(true, 1),
                             own.extreme_key(true, -1)};
    if (own.has_dummies()) keys.push_back(own.extreme_key(false, 0));
    while (keys.size() < 12) keys.push_back(own.any_key(random));
    const Number peer = dctidh_toy().action(0, own.any_key(random));
    const std::string peer_key = own.public_key(peer);
    std::set<double> times;
    for (const Key& key : keys) {
        const Outcome outcome = run_scenario("dctidh-toy", own.deriving(key, peer_key));
        EXPECT_EQ(output(outcome, "shared_secret"), dctidh_toy().encode(dctidh_toy().action(peer, key)))
            << key_setting(key);
        times.insert(number_at(outcome, "/regions/0/time_s"));
    }
    EXPECT_EQ(times.size(), 1U);
}

TEST_P(Dctidh, DrawsKeysThatReachEveryDegreeAndFindsTheLeastSeed) {
    const DctidhVariant& own = GetParam();
    std::set<std::size_t> used;
    for (int seed = 1; seed <= 12; ++seed) {
        const Outcome outcome = run_scenario(
            "dctidh-toy", {own.setting(), "workload.operation=keygen", fmt::format("workload.seed={}", seed),
                           fmt::format("workload.randomise={}", seed == 1)});
        const Key key = drawn_key(outcome, dctidh_toy().degrees.size());
        for (std::size_t i = 0; i < key.size(); ++i) {
            if (key[i] != 0) used.insert(i);
        }
        if (seed > 3) continue;
        EXPECT_EQ(output(outcome, "public_key"), own.public_key(dctidh_toy().action(0, key)));
    }
    EXPECT_EQ(used.size(), dctidh_toy().degrees.size() - own.first_degree);
}

TEST_P(Dctidh, AcceptsExactlyTheSeedsOfFullOrder) {
    const DctidhVariant& own = GetParam();
    const Key key = own.extreme_key(true, 1);
    const Number peer = dctidh_toy().action(0, key);
    const std::string secret = dctidh_toy().encode(dctidh_toy().action(peer, key));
    std::vector<Number> seeds = {(Number(1) << 64) - 1};
    for (int seed = 0; seed < 25; ++seed) seeds.emplace_back(seed);
    std::set<bool> verdicts;
    for (const Number& seed : seeds) {
        const Outcome outcome =
            run_scenario("dctidh-toy", own.deriving(key, dctidh_toy().encode(peer) + little_endian(seed, 8)));
        const bool valid = seed > 1 && dctidh_toy().is_seed(peer, seed, own.first_degree);
        verdicts.insert(valid);
        if (valid) {
            EXPECT_EQ(output(outcome, "shared_secret"), secret);
        } else {
            expect_ending(outcome, 1, "the seed of public_key gives a point whose order lacks the degree");
        }
    }
    EXPECT_EQ(verdicts.size(), 2U);
}

TEST_P(Dctidh, RefusesEveryCurveThatIsNoPublicKey) {
    const DctidhVariant& own = GetParam();
    const Number& p = dctidh_toy().p;
    const auto derive_from = [&](const std::string& peer) {
        return run_scenario("dctidh-toy", own.deriving(own.extreme_key(false, 1), peer));
    };
    const auto with_seed = [](const Number& a) { return dctidh_toy().encode(a) + little_endian(7, 8); };
    expect_ending(derive_from(with_seed(p)), 1, "not below p");
    expect_ending(derive_from(with_seed(2)), 1, "singular");
    expect_ending(derive_from(with_seed(p - 2)), 1, "singular");
    std::mt19937_64 random(2);
    for (const Number& a : {Number(3), Number(4), random_below(p, random), random_below(p, random)})
        expect_ending(derive_from(with_seed(a)), 1, "not a supersingular curve");
    expect_ending(derive_from(own.public_key(dctidh_toy().curve_of_the_other_class())), 1,
                  "three points of order 2");
    EXPECT_EQ(derive_from(own.public_key(0)).exit_code, 0);
}

INSTANTIATE_TEST_SUITE_P(Variants, Dctidh, ::testing::Values(plain_dctidh, hardened_dctidh));

TEST(DctidhKeys, OneOutsideTheSpaceIsRefusedByName) {
    const auto keygen_with = [](const DctidhVariant& own, std::size_t index, int exponent) {
        Key key = own.extreme_key(false, 1);
        key[index] = exponent;
        return run_scenario("dctidh-toy", {own.setting(), "workload.operation=keygen", key_setting(key)});
    };
    expect_ending(keygen_with(plain_dctidh, 2, -2), 1, "private_key[2] is -2, outside [-1, 1]");
    expect_ending(keygen_with(plain_dctidh, 12, -1), 1,
                  "private_key[7] to [12] are not 0 in 4 places, but this batch takes at most 3");
    expect_ending(keygen_with(hardened_dctidh, 0, 1), 1, "private_key[0] is 1, but must be 0");
    expect_ending(keygen_with(hardened_dctidh, 13, 0), 1,
                  "private_key[13] to [17] are not 0 in 2 places, but this batch takes exactly 3");
    expect_ending(keygen_with(hardened_dctidh, 17, 1), 1, "in 4 places, but this batch takes exactly 3");
    expect_bad_input(run_scenario("dctidh-toy", {"workload.bounds=1"}), "does not apply");
}

// The fault hits the multiples that only a larger degree needs. A key of each batch's first degrees has many.
TEST(DctidhFaults, OneInASpareMultipleShowsOnlyInTheHardenedVariant) {
    const Scratch scratch;
    for (const auto& [own, file] : {std::pair(plain_dctidh, "ctidh"), {hardened_dctidh, "dctidh"}}) {
        const std::string name = fmt::format("{}.routines", file);
        std::string routines = content_of(ISOVP_SOURCE "/sw/routines/" + name);
        routines.insert(routines.find("let multiple = "), "M = select(wanted, M, point(M.x + 1, M.z)); ");
        const Key key = own.extreme_key(false, 1);
        const Outcome outcome =
            run_scenario("dctidh-toy", own.deriving(key, own.public_key(0)) +
                                           Words{"workload.routines=" + scratch.write(name, routines)});
        ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_EQ(output(outcome, "shared_secret") == dctidh_toy().encode(dctidh_toy().action(0, key)),
                  own.has_dummies());
    }
}

void expect_right_and_clean(const Words& design) {
    std::mt19937_64 random(3);
    for (const DctidhVariant& own : {plain_dctidh, hardened_dctidh}) {
        const Key key = own.any_key(random);
        const Words settings = design + own.deriving(key, own.public_key(0));
        EXPECT_EQ(output(run_scenario("dctidh-toy", settings), "shared_secret"),
                  dctidh_toy().encode(dctidh_toy().action(0, key)));
        const Outcome leaks = isovp(Words{"leak", "dctidh-toy"} + set_options(settings));
        EXPECT_EQ(leaks.exit_code, 0) << leaks.err;
    }
}

class DctidhDesigns : public ::testing::TestWithParam<Words> {};

TEST_P(DctidhDesigns, GiveTheReferencesSecretAndLeakNothing) { expect_right_and_clean(GetParam()); }

INSTANTIATE_TEST_SUITE_P(Dctidh, DctidhDesigns,
                         ::testing::Values(Words{"workload.partition=curve", "cpu.core=ibex"},
                                           Words{"workload.partition=field"},
                                           Words{"workload.partition=software"}));

using DctidhOnArm = OnArmCore;

TEST_P(DctidhOnArm, GivesTheReferencesSecret) {
    for (const DctidhVariant& own : {plain_dctidh, hardened_dctidh}) {
        const Key key = own.extreme_key(true, -1);
        const Outcome outcome =
            run_scenario("dctidh-toy", Words{core_setting(), "workload.partition=software"} +
                                           own.deriving(key, own.public_key(0)));
        EXPECT_EQ(output(outcome, "shared_secret"), dctidh_toy().encode(dctidh_toy().action(0, key)));
    }
}

INSTANTIATE_TEST_SUITE_P(Dctidh, DctidhOnArm, ::testing::ValuesIn(arm_cores));

TEST_P(Dctidh, AWholeExchangeLeaksNothing) {
    const Outcome outcome = isovp({"leak", "dctidh-toy", "--set", GetParam().setting()});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
}

TEST(DctidhStudy, FindsADesignWithinItsArea) {
    const Scratch scratch;
    const Outcome outcome = isovp(
        Words{"sweep", "studies/dctidh2048-asic", "--out", scratch.path("out"), "--vary", "ram.count=1"} +
        set_options({"workload.protocol=dctidh-toy", "input.public_key=" + plain_dctidh.public_key(0),
                     "multiplier.kind=barrett"}));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.err + outcome.out, HasSubstr("Least energy within each budget"));
    EXPECT_THAT(outcome.err + outcome.out, ::testing::Not(HasSubstr("none fits")));
}

/// A set of known answers with one key, which leaves out the degrees that the variant does not use.
std::string toy_set(const DctidhVariant& own, const std::string& name, int seed_error = 0) {
    const Key key = own.extreme_key(true, 1);
    const Number a = dctidh_toy().action(0, key);
    const Number seed = from_little_endian(own.public_key(a).substr(dctidh_toy().encode(a).size()));
    return fmt::format(
        R"("{}": {{"p": "{}", "keys": [{{"exponents": [{}], "A": "{}", "seed": {}}}],
                   "shared": [{{"private": 0, "public": 0, "A": "{}"}}]}})",
        name, dctidh_toy().p.str(0, std::ios::hex),
        fmt::join(key.begin() + static_cast<int>(own.first_degree), key.end(), ","), a.str(0, std::ios::hex),
        Number(seed + seed_error).str(), dctidh_toy().action(a, key).str(0, std::ios::hex));
}

TEST(DctidhKnownAnswers, EachSetOnThePrimeRunsWithItsOwnAlgorithm) {
    const Scratch scratch;
    const auto kat = [&](const std::string& sets, const Words& settings = {}) {
        return isovp(Words{"kat", "dctidh-toy", scratch.write("a.json", "{" + sets + "}")} +
                     set_options(settings));
    };
    const std::string plain = toy_set(plain_dctidh, "plain");
    const std::string other = R"("other": {"p": "1a3", "keys": [{}]})";
    const std::string all = plain + "," + other + "," + toy_set(hardened_dctidh, "Hardened");
    EXPECT_THAT(kat(all).err, HasSubstr("4 of 4 known answers hold"));
    EXPECT_THAT(kat(all, {hardened_dctidh.setting()}).err, HasSubstr("Hardened shared 0: passed\n2 of 2"));
    EXPECT_THAT(kat(toy_set(plain_dctidh, "plain", 1)).err,
                HasSubstr("plain keys 0: failed: keygen: public_key differs"));
    expect_bad_input(kat(other), "no key on the prime of dctidh-toy");
    expect_bad_input(kat(plain, {hardened_dctidh.setting()}), "for which the file has no answer");
    std::string stray = plain;
    expect_bad_input(kat(stray.replace(stray.find(R"("public": 0)"), 11, R"("public": 1)")),
                     "plain shared 0: 'public' is 1, but the set has 1 keys");
}

class Dctidh2048 : public ::testing::TestWithParam<std::tuple<std::string, int, double>> {};

// The action on the starting curve gives a key pair's A, without the long search for its seed.
TEST_P(Dctidh2048, AnActionTakesFewerProductsThanTheLibrarysAndGivesItsPublicKey) {
    const auto& [variant, degrees, librarys_products] = GetParam();
    const bool hardened = variant == "hardened";
    Words settings = {
        (hardened ? hardened_dctidh : plain_dctidh).setting(), "workload.operation=derive",
        "input.public_key=" + little_endian(0, 256) + little_endian(degrees == 194 ? 4 : 15, 8)};
    std::string expected;
    if (const std::string file = vectors("csidh/dctidh2048.json"); std::filesystem::exists(file)) {
        const boost::json::value pair = boost::json::parse(content_of(file))
                                            .at_pointer(fmt::format("/{}-2048-{}/keys/0", variant, degrees));
        Key key = boost::json::value_to<Key>(pair.at("exponents"));
        if (hardened) key.insert(key.begin(), 0);
        settings.push_back(key_setting(key));
        expected = little_endian(Number("0x" + std::string(pair.at("A").as_string())), 256);
    }
    const Outcome outcome = run_scenario(fmt::format("dctidh2048-{}", degrees), settings);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_LT(number_at(outcome, "/regions/0/products") - number_at(outcome, "/regions/1/products"),
              librarys_products);
    EXPECT_LE(number_at(outcome, "/ram/slots_in_use"), 256);
    if (expected.empty()) GTEST_SKIP() << "there is no " << vectors("csidh/dctidh2048.json");
    EXPECT_EQ(output(outcome, "shared_secret"), expected);
}

INSTANTIATE_TEST_SUITE_P(Dctidh, Dctidh2048,
                         ::testing::Values(std::tuple("dctidh", 194, 317'359),
                                           std::tuple("hardened", 205, 357'132)));

}  // namespace
}  // namespace isovp::testing
