// What users stored with earlier releases keeps working. tests/released has those files.
#include <filesystem>

#include "platform/scenario/technology_file.h"
#include "platform/studies/sweep/point_result.h"
#include "platform/views/json_input.h"
#include "platform/views/stored_report.h"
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
    for (const std::string name : {"report.json", "965e1b7/report.json", "0.2.0/report.json"}) {
        const Outcome outcome = isovp({"compare", released + name, scratch.write("new.json", now.out)});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_THAT(outcome.out, ::testing::ContainsRegex("falu.multipliers +2 +1"));
    }
    const Outcome same = run_scenario("sike-toy", {"falu.multipliers=2"});
    const boost::json::value old = boost::json::parse(content_of(released + "965e1b7/report.json"));
    EXPECT_EQ(same.json().at("outputs"), old.at("outputs"));
    expect_fields_of(old, same.json(), "");
}

TEST(Released, AReportOfSchema1IsConvertedToWhatARunGivesToday) {
    const boost::json::value old = boost::json::parse(content_of(released + "0.2.0/report.json"));
    const boost::json::value converted = current_report(old);
    const auto stored = [&](const std::string& pointer) {
        return field_at<double>(converted, pointer).value_or(-1);
    };
    EXPECT_EQ(stored("/schema"), 2);
    EXPECT_EQ(converted.at("basis"), "rtl");
    EXPECT_EQ(current_report(converted), converted);
    EXPECT_DOUBLE_EQ(stored("/area/cell_mm2"), old.at_pointer("/area/mm2").as_double());
    EXPECT_EQ(stored("/area/by_module/rom/mm2"), stored("/area/by_module/rom/cell_mm2"));

    const Outcome now = run_scenario("sike-toy", {"workload.operation=decaps", "falu.multipliers=2"});
    expect_fields_of(old, now.json(), "");
    for (const char* figure : {"/area/gates", "/area/coprocessor/gates", "/area/by_module/cpu/mm2",
                               "/measured/time_s", "/measured/cycles"})
        EXPECT_NEAR(stored(figure) / number_at(now, figure), 1, 0.1) << figure;
}

TEST(Released, AReportOfMeasureComparesWithANewOne) {
    const Scratch scratch;
    const std::string now =
        scratch.write("new.json", isovp({"measure", "sike-toy", "-q", "--json", "-"}).out);
    for (const std::string name : {"0.2.0/measure.json", "0.3.0/measure.json"}) {
        const Outcome outcome = isovp({"compare", released + name, now, "--json", "-"});
        ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
        const boost::json::value differences = outcome.json().at("figures");
        for (const auto& figure : differences.as_array())
            EXPECT_NEAR(field_at<double>(figure, "/ratio").value_or(0), 1, 0.2) << figure;
    }
}

TEST(Released, AScenarioATechnologyAndAnImageOfVersion020Run) {
    const Outcome outcome = run_scenario(released + "0.2.0/scenario.toml");
    const Outcome built_in = run_scenario("sike-toy", {"power.technology=sky130"});
    EXPECT_EQ(output(outcome, "shared_secret"), output(built_in, "shared_secret"));
    for (const char* figure : {"/area/mm2", "/area/gates", "/max_frequency_mhz"})
        EXPECT_NEAR(number_at(outcome, figure) / number_at(built_in, figure), 1, 0.01) << figure;

    const Outcome decaps = run_scenario(released + "0.2.0/firmware.elf", {"workload.operation=decaps"});
    EXPECT_EQ(output(decaps, "shared_secret"), output(built_in, "shared_secret"));
    EXPECT_LT(number_at(decaps, "/measured/time_s"), number_at(decaps, "/time_s") / 2);
}

TEST(Released, AScenarioWithAUnitOfVersion030GivesAReportWithAllFieldsOfTheStoredOne) {
    const std::string report = released + "0.3.0/report.json";
    const boost::json::value old = boost::json::parse(content_of(report));
    const Outcome now = run_scenario(released + "0.3.0/scenario.toml");
    ASSERT_EQ(now.exit_code, 0) << now.err;
    expect_fields_of(old, now.json(), "");
    EXPECT_GT(number_at(now, "/coprocessor/unit_uses/fused"), 0);
    const Scratch scratch;
    EXPECT_THAT(isovp({"compare", report, scratch.write("new.json", now.out)}).out,
                HasSubstr("The results are the same"));
}

TEST(Released, ATechnologyOfVersion030KeepsItsLayout) {
    const Technology technology = load_technology(released + "0.3.0/technology.toml").technology;
    EXPECT_EQ(technology.nand2_um2, 3.754);
    EXPECT_EQ(technology.layout.utilisation, 0.65);
}

TEST(Released, AnImageOfVersion030TakesAnInputOfAnyLengthAndGivesItsVerdict) {
    const std::string image = released + "0.3.0/firmware.elf";
    EXPECT_EQ(output(run_scenario(image, {"input.text=0102"}), "is_odd"), "00");
    const Outcome failed = run_scenario(image, {"input.text=010203"});
    EXPECT_EQ(failed.exit_code, 1);
    EXPECT_EQ(text_at(failed, "/outputs/is_odd"), "01");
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
    for (const std::string stored : {"sweep", "0.2.0/sweep", "0.3.0/sweep"}) {
        const Scratch scratch;
        const std::string folder = copy_of(stored, scratch);
        const Outcome outcome = isovp(
            {"sweep", "sike-toy", "--vary", "falu.multipliers=1..3", "--out", folder, "-q", "--json", "-"});
        ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_EQ(outcome.json().at("rows").as_array().size(), 3U);
        for (const auto& point : std::filesystem::directory_iterator(released + stored + "/points")) {
            EXPECT_EQ(content_of(folder + "/points/" + point.path().filename().string()),
                      content_of(point.path()));
            const std::optional<PointResult> result = parse_point_file(content_of(point.path()));
            EXPECT_TRUE(result && result->figures && result->coprocessor_area) << point.path();
        }
    }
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

TEST(Released, AProjectOfVersion030BuildsWithItsOwnSdk) {
    const Scratch scratch;
    ASSERT_EQ(run_program({"tar", "-xJf", released + "0.3.0/project.tar.xz", "-C", scratch.path()}).exit_code,
              0);
    const std::string program = "ISOVP=" ISOVP_BUILD "/bin/isovp";
    const Outcome made = run_program({"make", "-s", "-C", scratch.path("project"), program});
    ASSERT_EQ(made.exit_code, 0) << made.err;
    EXPECT_EQ(output(run_scenario(scratch.path("project/scenario.toml")), "y"), thirty_one);
}

}  // namespace
}  // namespace isovp::testing
