#include <fmt/ranges.h>

#include "tests/support/cores.h"
#include "tests/support/outcome.h"
#include "tests/support/reference.h"
#include "tests/support/vectors.h"

namespace isovp::testing {
namespace {

struct VectorFile {
    std::string scenario;
    std::string file;
    int entries;
};

using ArmVectors = OnArmCore;

TEST_P(ArmVectors, Hold) {
    for (const auto& [scenario, file, partition] : {std::tuple("sikep434", "sike/SIKEp434.rsp", "software"),
                                                    {"csidh512", "csidh/csidh512.json", "controller"}}) {
        if (!std::filesystem::exists(vectors(file))) GTEST_SKIP() << "there is no " << vectors(file);
        const Outcome outcome =
            isovp({"kat", scenario, vectors(file), "--json", "-", "--limit", "1", "--set", core_setting(),
                   "--set", std::string("workload.partition=") + partition});
        ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_EQ(number_at(outcome, "/passed"), 1);
    }
}

INSTANTIATE_TEST_SUITE_P(KnownAnswers, ArmVectors, ::testing::ValuesIn(arm_cores));

class PublicVectors : public ::testing::TestWithParam<std::tuple<VectorFile, std::string>> {};

TEST_P(PublicVectors, Hold) {
    const auto& [set, partition] = GetParam();
    if (!std::filesystem::exists(vectors(set.file))) GTEST_SKIP() << "there is no " << vectors(set.file);
    const int limit = partition == "controller" ? set.entries : 1;
    const Outcome outcome = isovp({"kat", set.scenario, vectors(set.file), "--json", "-", "--limit",
                                   std::to_string(limit), "--set", "workload.partition=" + partition});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(number_at(outcome, "/passed"), limit);
}

INSTANTIATE_TEST_SUITE_P(
    KnownAnswers, PublicVectors,
    ::testing::Combine(::testing::Values(VectorFile{"csidh512", "csidh/csidh512.json", 18},
                                         VectorFile{"csidh1024", "csidh/csidh1024.json", 2},
                                         VectorFile{"sikep434", "sike/SIKEp434.rsp", 5},
                                         VectorFile{"sikep503", "sike/SIKEp503.rsp", 5},
                                         VectorFile{"sikep610", "sike/SIKEp610.rsp", 5},
                                         VectorFile{"sikep751", "sike/SIKEp751.rsp", 5}),
                       ::testing::ValuesIn(partitions)),
    [](const auto& test) { return std::get<0>(test.param).scenario + "_" + std::get<1>(test.param); });

INSTANTIATE_TEST_SUITE_P(
    CompressedKnownAnswers, PublicVectors,
    ::testing::Combine(::testing::Values(VectorFile{"sikep434-compressed", "sike/SIKEp434_compressed.rsp", 5},
                                         VectorFile{"sikep503-compressed", "sike/SIKEp503_compressed.rsp", 5},
                                         VectorFile{"sikep610-compressed", "sike/SIKEp610_compressed.rsp", 5},
                                         VectorFile{"sikep751-compressed", "sike/SIKEp751_compressed.rsp",
                                                    5}),
                       ::testing::Values("controller")),
    [](const auto& test) { return std::get<0>(test.param).scenario.substr(0, 8); });

INSTANTIATE_TEST_SUITE_P(KnownAnswersOnTheCpu, PublicVectors,
                         ::testing::Combine(::testing::Values(VectorFile{"sikep434", "sike/SIKEp434.rsp", 5},
                                                              VectorFile{"sikep751", "sike/SIKEp751.rsp", 5}),
                                            ::testing::Values("software", "ise")),
                         [](const auto& test) {
                             return std::get<0>(test.param).scenario + "_" + std::get<1>(test.param);
                         });

class SikeVectors : public ::testing::TestWithParam<std::string> {};

TEST_P(SikeVectors, HoldOnEveryKindThatTakesThePrime) {
    for (const std::string bits : {"434", "503", "610", "751"}) {
        const std::string file = vectors("sike/SIKEp" + bits + ".rsp");
        if (!std::filesystem::exists(file)) GTEST_SKIP() << "there is no " << file;
        const Outcome outcome =
            isovp({"kat", "sikep" + bits, file, "--set", "multiplier.kind=" + GetParam()});
        const bool takes_prime = bits == "610" || (GetParam() != "effm" && GetParam() != "ffm1");
        EXPECT_THAT(outcome.err,
                    HasSubstr(takes_prime ? "5 of 5 known answers hold" : "needs a prime of the form"));
    }
}

INSTANTIATE_TEST_SUITE_P(KnownAnswers, SikeVectors, ::testing::ValuesIn(kinds),
                         [](const auto& test) { return test.param; });

std::string rsp_entry(int count, bool spoil = false) {
    const Sike sike("sike-toy");
    const std::string sk = sike.keygen(std::string(2 * sike.seed_bytes, static_cast<char>('1' + count)));
    auto [ct, ss] = sike.encaps(sike.public_key_in(sk), std::string(2 * sike.message_bytes, 'a'));
    if (spoil) ss[0] = ss[0] == '0' ? '1' : '0';
    return fmt::format("count = {}\r\nseed = 00\r\nPK={}\r\n sk = {} \r\nct = {}\r\nss = {}\r\n\r\n", count,
                       sike.public_key_in(sk), sk, ct, ss);
}

TEST(KnownAnswers, AWrongEntryOfAnRspFileFailsAndTheOthersStillRun) {
    const Scratch scratch;
    const std::string file = scratch.write(
        "a.rsp", "\xEF\xBB\xBF# toy\r\n\r\n" + rsp_entry(0) + rsp_entry(1, true) + rsp_entry(2));
    const Outcome outcome = isovp({"kat", "sike-toy", file, "--json", "-"});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_EQ(number_at(outcome, "/passed"), 2);
    EXPECT_THAT(outcome.err, HasSubstr("count 1: failed: decaps: shared_secret differs"));
    EXPECT_EQ(isovp({"kat", "sike-toy", file, "--limit", "1"}).exit_code, 0);
    EXPECT_EQ(isovp({"kat", "sike-toy", file, "--set", "simulation.max_time_s=1e-6"}).exit_code, 3);
}

TEST(KnownAnswers, RunOnAMultiplierInVerilog) {
    const Scratch scratch;
    const std::string file = scratch.write("a.rsp", rsp_entry(0));
    const std::string scenario = ISOVP_SOURCE "/examples/rtl_multiplier/scenario.toml";
    const auto run_with = [&](const std::string& r_bits) {
        return isovp({"kat", scenario, file, "--set", "workload.protocol=sike-toy", "--set",
                      "multiplier.r_bits=" + r_bits});
    };
    EXPECT_THAT(run_with("448").err, HasSubstr("1 of 1 known answers hold"));
    EXPECT_THAT(run_with("128").err, HasSubstr("failed: keygen: the multiplier's RTL gives"));
}

TEST(KnownAnswers, NegativeEntriesFailIfTheFirmwareAgreesWithThem) {
    const Scratch scratch;
    const std::vector<int> key(17, 1);
    const std::string curve = Csidh("csidh-toy").action(0, key).str(0, std::ios::hex);
    const std::string file = scratch.write("a.json", fmt::format(R"({{
        "valid": [{{"private_key": [{0}], "public_key": "{1}", "peer_public_key": "0", "shared_secret": "{1}"}}],
        "invalid_peer_public_key": [{{"peer_public_key": "02"}}, {{"peer_public_key": "{1}"}}],
        "mismatched_public_key": [{{"private_key": [{0}], "wrong_public_key": "{1}"}}]}})",
                                                                 fmt::join(key, ","), curve));
    EXPECT_EQ(
        isovp({"kat", "csidh-toy", file}).err,
        "valid 0: passed\n"
        "invalid_peer_public_key 0: passed\n"
        "invalid_peer_public_key 1: failed: derive: the firmware accepted an invalid input\n"
        "mismatched_public_key 0: failed: keygen: public_key equals the value that the file lists as wrong\n"
        "2 of 4 known answers hold on csidh-toy\n");
}

TEST(KnownAnswers, ABadFileIsRefusedBeforeAnythingRuns) {
    const Scratch scratch;
    const auto kat = [&](const std::string& scenario, const std::string& text) {
        return isovp({"kat", scenario, scratch.write("k", text)});
    };
    const std::string good = rsp_entry(0);
    expect_bad_input(kat("sike-toy", ""), "holds no known answer");
    expect_bad_input(kat("csidh-toy", "{\n/y"), "k:2: this is not valid JSON");
    expect_bad_input(kat("sike-toy", good + "count = 1\n"), "k:8: the entry has no line 'pk = ...'");
    expect_bad_input(kat("sike-toy", good + "count = 1\npk = 0g\n"),
                     "k:9: pk for sike-toy: expected hex digits");
    expect_bad_input(kat("sikep434", good), "k:3: pk for sikep434: expected 330 bytes, but found 78");
    expect_bad_input(kat("csidh-toy", good), "choose the scenario of the file's protocol");
    expect_bad_input(kat("csidh-toy", "{\n\"valid\": [\n{"), "k:3: this is not valid JSON");
    expect_bad_input(kat("csidh-toy", R"({"vallid": []})"), "did you mean 'valid'?");
    expect_bad_input(kat("csidh-toy", R"({"valid": [{"id": 4}]})"), "valid 4: 'private_key' is missing");
    expect_bad_input(kat("csidh-toy", "{\"valid\": " + std::string(100000, '[')), "not valid JSON");
}

}  // namespace
}  // namespace isovp::testing
