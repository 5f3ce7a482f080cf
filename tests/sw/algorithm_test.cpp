// The CSIDH algorithms: one result, their key spaces, their costs, and what their time depends on.
#include <numeric>

#include "platform/views/text_table.h"
#include "tests/support/agreement.h"
#include "tests/support/manual.h"

namespace isovp::testing {
namespace {

const Words algorithms = {"original", "bagheri", "jalali",     "jalali-fast-ladder",
                          "mcr",      "oayt",    "dummy-free", "ctidh"};

Outcome keygen(const std::string& set, const std::string& algorithm, const Key& key, Words settings = {}) {
    settings.insert(settings.begin(), {"workload.operation=keygen", "workload.algorithm=" + algorithm});
    if (!key.empty()) settings.push_back(key_setting(key));
    return run_scenario(set, settings);
}

class Algorithms : public ::testing::TestWithParam<std::string> {};

TEST_P(Algorithms, GiveTheReferencesResultInEveryPartition) {
    const Csidh csidh("csidh-toy");
    const Key shared = {2, 0, 0, 2, 2, 0, 0, 2, 0, 2, 0, 0, 2, 0, 2, 2, 2};
    for (const std::string partition : {"controller", "curve", "field", "ise", "software"}) {
        const std::string cut = "workload.partition=" + partition;
        EXPECT_EQ(output(keygen("csidh-toy", GetParam(), shared, {cut, "workload.bounds=4"}), "public_key"),
                  csidh.encode(csidh.action(0, shared)))
            << partition;
    }
}

TEST_P(Algorithms, DrawKeysThatTheyTakeAndActByThem) {
    const Csidh csidh("csidh-toy");
    for (int seed = 1; seed <= 4; ++seed) {
        Words settings = {fmt::format("workload.seed={}", seed)};
        if (seed == 4 &&
            std::find(algorithms.begin(), algorithms.end(), GetParam()) - algorithms.begin() >= 4)
            settings.emplace_back("workload.randomise=true");
        const Outcome outcome = keygen("csidh-toy", GetParam(), {}, settings);
        const Key key = drawn_key(outcome, csidh.degrees.size());
        EXPECT_EQ(output(outcome, "public_key"), csidh.encode(csidh.action(0, key)));
    }
}

INSTANTIATE_TEST_SUITE_P(Csidh, Algorithms, ::testing::ValuesIn(algorithms));

// With baby and giant steps of every size that the sets use.
TEST(Ctidh, AgreesWithOaytOnEveryDegreeOfTheRealSets) {
    for (const auto& [set, size] : {std::pair("csidh512", 74), {"csidh1024", 130}}) {
        Key key(size);
        for (int i = 0; i < size; ++i) key[i] = i % 3 == 0 ? -1 : 1;
        EXPECT_EQ(output(keygen(set, "ctidh", key, {"workload.bounds=10"}), "public_key"),
                  output(keygen(set, "oayt", key, {"workload.bounds=1"}), "public_key"));
    }
}

TEST(Csidh, EachAlgorithmRefusesAKeyOutsideItsSpace) {
    const auto with = [](int first, int second) {
        Key key(17);
        key[0] = first;
        key[1] = second;
        return key;
    };
    expect_ending(keygen("csidh-toy", "mcr", with(0, -1)), 1, "private_key[1] is -1, outside [0, 6]");
    expect_ending(keygen("csidh-toy", "dummy-free", with(2, 3)), 1,
                  "private_key[1] is 3, but must have the parity of its bound, 6");
    expect_ending(keygen("csidh-toy", "ctidh", with(2, -3)), 1,
                  "private_key[0] to [1] sum to 5, above their bound of 4");
    expect_ending(keygen("csidh-toy", "original", with(4, 0)), 1, "outside [-3, 3]");
    expect_ending(keygen("csidh-toy", "jalali", with(40, 0), {"workload.bounds=40"}), 1,
                  "51 rounds left isogenies over");
    expect_ending(keygen("csidh-toy", "bagheri", {}, {"workload.randomise=true"}), 1, "cannot randomise");
    expect_bad_input(run_scenario("sike-toy", {"workload.randomise=true"}), "does not apply");
}

/// Welch's t between the times for two keys, each over seeds of its own.
double t_between(const std::string& algorithm, const std::array<Key, 2>& keys) {
    constexpr int runs = 40;
    std::array<double, 2> means{};
    double spread = 0;
    for (const int which : {0, 1}) {
        std::vector<double> times(runs);
        for (int i = 0; i < runs; ++i)
            times[i] =
                number_at(keygen("csidh-toy", algorithm, keys[which],
                                 {fmt::format("workload.seed={}", which * runs + i), "workload.bounds=4"}),
                          "/regions/0/time_s");
        means[which] = std::accumulate(times.begin(), times.end(), 0.0) / runs;
        for (const double time : times)
            spread += (time - means[which]) * (time - means[which]) / (runs - 1) / runs;
    }
    return std::abs(means[0] - means[1]) / std::sqrt(spread);
}

TEST(Csidh, TheDistributionOfTheTimeDoesNotDependOnTheKey) {
    const Key least(17);
    const Key most = {0, 4, 0, 0, 4, 0, 0, 0, 4, 0, 0, 0, 4, 0, 0, 4, 4};
    for (const char* algorithm : {"mcr", "oayt", "dummy-free", "ctidh"})
        EXPECT_LT(t_between(algorithm, {least, most}), 3) << algorithm;
    EXPECT_GT(t_between("original", {least, most}), 10);
    EXPECT_EQ(number_at(keygen("csidh-toy", "jalali", least), "/regions/0/time_s"),
              number_at(keygen("csidh-toy", "jalali", most, {"workload.bounds=4"}), "/regions/0/time_s"));
}

TEST(Sike, TakesTheSameTimeForEveryKeyAndForAForgedCiphertext) {
    const Sike sike("sike-toy");
    for (const std::string partition : {"controller", "field", "software"}) {
        std::set<double> times;
        for (const char digit : {'0', '7', 'f'}) {
            const std::string key = sike.keygen(std::string(2 * sike.seed_bytes, digit));
            const std::string valid =
                sike.encaps(sike.public_key_in(key), std::string(2 * sike.message_bytes, digit)).first;
            for (const std::string& ciphertext : {valid, std::string(valid.size(), digit)}) {
                const Outcome outcome =
                    run_scenario("sike-toy", {"workload.partition=" + partition, "workload.operation=decaps",
                                              "input.private_key=" + key, "input.ciphertext=" + ciphertext});
                times.insert(number_at(outcome, "/regions/1/time_s"));
            }
        }
        EXPECT_EQ(times.size(), 1U) << partition;
    }
}

TEST(Manual, ComparesTheAlgorithmsAndCtidhIsTheFastestInConstantTime) {
    std::string text =
        "| algorithm | products | additions | million cycles | energy, mJ |\n|---|--:|--:|--:|--:|\n";
    std::map<std::string, double> cycles;
    const auto add_row = [&](const std::string& algorithm, bool randomise) {
        const int keys = algorithm.rfind("jalali", 0) == 0 ? 1 : 4;
        std::map<std::string, double> mean;
        for (int seed = 1; seed <= keys; ++seed) {
            const Outcome outcome = keygen(
                "csidh512", algorithm, {},
                {fmt::format("workload.seed={}", seed), fmt::format("workload.randomise={}", randomise)});
            for (const char* figure : {"/coprocessor/operations/mul", "/coprocessor/operations/add",
                                       "/coprocessor/operations/sub", "/cpu/cycles", "/energy_j/total"})
                mean[std::strrchr(figure, '/') + 1] += number_at(outcome, figure) / keys;
        }
        const auto thousands = [](double value) { return with_commas(1000 * std::llround(value / 1000)); };
        text += fmt::format("| `{}`{} | {} | {} | {:.1f} | {:.1f} |\n", algorithm,
                            randomise ? ", randomised" : "", thousands(mean["mul"]),
                            thousands(mean["add"] + mean["sub"]), 1e-6 * mean["cycles"], 1e3 * mean["total"]);
        cycles.emplace(algorithm, mean["cycles"]);
    };
    for (const std::string& algorithm : algorithms) add_row(algorithm, false);
    for (const char* algorithm : {"oayt", "ctidh"}) add_row(algorithm, true);
    expect_figures_in_manual("evidence/workloads.md", "costs", text);
    for (const char* other : {"jalali", "mcr", "oayt", "dummy-free"})
        EXPECT_LT(cycles.at("ctidh"), cycles.at(other));
}

}  // namespace
}  // namespace isovp::testing
