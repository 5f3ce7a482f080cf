// What users stored with earlier releases keeps working. tests/released has those files.
#include <filesystem>

#include "platform/scenario/technology_file.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

const std::string released = ISOVP_SOURCE "/tests/released/";

/// x^3 + x + 1 for x = 3, in 32 bytes.
const std::string thirty_one = "1f" + std::string(62, '0');

std::string copy_of(const std::string& folder, const Scratch& scratch) {
    std::filesystem::copy(released + folder, scratch.path("copy"), std::filesystem::copy_options::recursive);
    return scratch.path("copy");
}

void expect_fields_of(const boost::json::value& old, const boost::json::value& now, const std::string& path) {
    if (!old.is_object()) {
        EXPECT_TRUE(old.kind() == now.kind() || (old.is_number() && now.is_number())) << path;
        return;
    }
    for (const auto& field : old.as_object()) {
        const std::string inner = path + "/" + std::string(field.key());
        ASSERT_TRUE(now.as_object().contains(field.key())) << inner;
        expect_fields_of(field.value(), now.at(field.key()), inner);
    }
}

TEST(Released, AScenarioAndItsTechnologyGiveTheSameBytesInAboutTheSameTime) {
    const boost::json::value old = boost::json::parse(content_of(released + "report.json"));
    const Outcome outcome = run_scenario(released + "scenario.toml");
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(outcome.json().at("outputs"), old.at("outputs"));
    EXPECT_LE(number_at(outcome, "/time_s"), 1.05 * old.at("time_s").as_double());
    expect_fields_of(old, outcome.json(), "");
}

TEST(Released, AnImageRuns) { EXPECT_EQ(output(run_scenario(released + "firmware.elf"), "y"), thirty_one); }

TEST(Released, AReportComparesWithANewOneThatHasAllOfItsFields) {
    const Scratch scratch;
    const Outcome now = run_scenario("sike-toy");
    for (const std::string name : {"report.json", "965e1b7/report.json"}) {
        const Outcome outcome = isovp({"compare", released + name, scratch.write("new.json", now.out)});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_THAT(outcome.out, ::testing::ContainsRegex("falu.multipliers +2 +1"));
    }
    const Outcome same = run_scenario("sike-toy", {"falu.multipliers=2"});
    const boost::json::value old = boost::json::parse(content_of(released + "965e1b7/report.json"));
    EXPECT_EQ(same.json().at("outputs"), old.at("outputs"));
    expect_fields_of(old, same.json(), "");
}

TEST(Released, ACharacterisedTechnologyKeepsItsFigures) {
    const std::string file = released + "965e1b7/technology.toml";
    const Technology technology = load_technology(file).technology;
    EXPECT_EQ(technology.word_product_pj, 315.4);
    EXPECT_EQ(technology.flip_flop_um2, 164.3);
    EXPECT_EQ(technology.default_v, 1.5);
    EXPECT_GT(number_at(run_scenario("sike-toy", {"power.technology=" + file}), "/area/mm2"), 0);
}

TEST(Released, ADeviceThatWasBuiltWithItsOwnHeaderServesItsImage) {
    const Scratch scratch;
    const std::string folder = copy_of("965e1b7/device", scratch);
    std::filesystem::copy(ISOVP_BUILD "/tests/released_device.so", folder + "/dma.so");
    // 1^2 + 2^2 + ... + 16^2 = 0x5d8
    EXPECT_EQ(output(run_scenario(folder + "/scenario.toml"), "y"), "d805" + std::string(60, '0'));
}

TEST(Released, ASweepFolderTakesMorePointsAndLosesNone) {
    const Scratch scratch;
    const std::string folder = copy_of("sweep", scratch);
    const Outcome outcome =
        isovp({"sweep", "sike-toy", "--vary", "falu.multipliers=1..3", "--out", folder, "-q", "--json", "-"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(outcome.json().at("rows").as_array().size(), 3U);
    for (const auto& point : std::filesystem::directory_iterator(released + "sweep/points"))
        EXPECT_EQ(content_of(folder + "/points/" + point.path().filename().string()),
                  content_of(point.path()));
}

TEST(Released, AProjectBuildsWithItsOwnSdkInEveryPartition) {
    const Scratch scratch;
    const std::string folder = copy_of("project", scratch);
    const std::string program = "ISOVP=" ISOVP_BUILD "/bin/isovp";
    for (const std::string partition : {"controller", "curve", "field", "ise", "software"}) {
        const Outcome made = run_program({"make", "-s", "-C", folder, program, "PARTITION=" + partition});
        ASSERT_EQ(made.exit_code, 0) << made.err;
        EXPECT_EQ(output(run_scenario(folder + "/scenario.toml"), "y"), thirty_one) << partition;
    }
}

}  // namespace
}  // namespace isovp::testing
