// What a sweep runs, and what it makes of the results.
#include <cmath>

#include "tests/support/sweep_outcome.h"

namespace isovp::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Not;
using Sweep = SweepTest;

/// Every digit of the first number after these keys.
double exact_number(const std::string& report, const Words& keys) {
    std::size_t place = 0;
    for (const std::string& key : keys) place = report.find('"' + key + "\": ", place) + key.size() + 4;
    return std::stod(report.substr(place));
}

std::string without_host(const std::string& report) { return report.substr(0, report.find("\"host\"")); }

double number(const Row& row, const std::string& name) { return std::stod(row.at(name)); }

TEST_F(Sweep, EachRowEqualsASingleRun) {
    const Outcome outcome = sweep({"sike-toy", "--set", "coprocessor.frequency_mhz=max", "--vary",
                                   "multiplier.kind=systolic,ffm2", "--vary", "falu.multipliers=1..3"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(column(rows(), "multiplier.kind"),
                ElementsAre("systolic", "systolic", "systolic", "ffm2", "ffm2", "ffm2"));
    EXPECT_THAT(column(rows(), "falu.multipliers"), ElementsAre("1", "2", "3", "1", "2", "3"));
    for (const Row& row : rows()) {
        const std::string single =
            run_scenario("sike-toy",
                         {"coprocessor.frequency_mhz=max", "multiplier.kind=" + row.at("multiplier.kind"),
                          "falu.multipliers=" + row.at("falu.multipliers")})
                .out;
        EXPECT_EQ(without_host(content_of(out + "/" + row.at("report"))), without_host(single));
        EXPECT_EQ(without_host(reproduce(row).out), without_host(single));
        EXPECT_EQ(number(row, "time_s"), exact_number(single, {"measured", "time_s"}));
        EXPECT_EQ(number(row, "energy_j"), exact_number(single, {"measured", "energy_j"}));
        EXPECT_EQ(number(row, "clock_mhz"), exact_number(single, {"coprocessor", "frequency_mhz"}));
        for (const char* area : {"dsp", "flip_flops", "luts", "memory_bits", "gates", "mm2", "bram36"})
            EXPECT_EQ(number(row, area), exact_number(single, {"area", area}));
    }
}

TEST_F(Sweep, MarksTheFrontAndTheBestWithinEachBudget) {
    const Outcome outcome =
        sweep({"sike-toy", "--vary", "multiplier.kind=montgomery,systolic,ffm2", "--vary",
               "falu.multipliers=1,2,4", "--area", "dsp", "--limit", "dsp<=1,40", "--minimize", "energy_j"});
    const Rows all = rows();
    const Row* best = nullptr;
    for (const Row& row : all) {
        const bool beaten = std::any_of(all.begin(), all.end(), [&](const Row& other) {
            const auto no_worse = [&](const char* name) { return number(other, name) <= number(row, name); };
            return &other != &row && no_worse("time_s") && no_worse("energy_j") && no_worse("dsp");
        });
        EXPECT_EQ(row.at("pareto"), beaten ? "false" : "true");
        if (number(row, "dsp") <= 40 &&
            (best == nullptr || number(row, "energy_j") < number(*best, "energy_j")))
            best = &row;
        EXPECT_DOUBLE_EQ(number(row, "area_time"), number(row, "dsp") * number(row, "time_s"));
    }
    for (const Row& row : all) EXPECT_EQ(row.at("best"), &row == best ? "dsp<=40" : "");
    const Words marks = column(all, "pareto");
    const auto on_front = std::count(marks.begin(), marks.end(), "true");
    EXPECT_LT(on_front, 9);
    EXPECT_THAT(outcome.out, HasSubstr(fmt::format("{} of 9 designs", on_front)));
    EXPECT_THAT(outcome.out, HasSubstr("none fits"));
    EXPECT_THAT(content_of(out + "/report.html"), HasSubstr("No design fits dsp&lt;=1."));
}

TEST_F(Sweep, SeedsGiveAMeanAndASpread) {
    const Outcome outcome = sweep({"csidh-toy", "--vary", "falu.adders=1,2", "--vary", "workload.seed=1..3",
                                   "--vary", "falu.multipliers=1,2"});
    EXPECT_THAT(outcome.out, HasSubstr("of 4 designs"));
    const Rows all = rows();
    ASSERT_EQ(all.size(), 12U);
    for (const Row& row : all) {
        std::vector<double> times;
        for (const Row& other : all) {
            if (other.at("falu.adders") == row.at("falu.adders") &&
                other.at("falu.multipliers") == row.at("falu.multipliers"))
                times.push_back(number(other, "time_s"));
        }
        const double mean = (times[0] + times[1] + times[2]) / 3;
        const double deviation = std::hypot(times[0] - mean, times[1] - mean, times[2] - mean) / std::sqrt(2);
        EXPECT_GT(deviation, 0);
        EXPECT_NEAR(number(row, "time_s_mean"), mean, 1e-12);
        EXPECT_NEAR(number(row, "time_s_stddev"), deviation, 1e-12);
    }
}

TEST_F(Sweep, APointThatGoesWrongBecomesARowWithItsReason) {
    const Outcome outcome = sweep({misbehaving_firmware, "--vary", "input.mode=[8],[1],[0],zz", "--vary",
                                   "falu.adders=1,0", "--json", "-"});
    EXPECT_EQ(outcome.exit_code, 1);
    const Rows all = rows();
    ASSERT_THAT(column(all, "status"), ElementsAre("failed", "invalid", "stopped", "invalid", "passed",
                                                   "invalid", "invalid", "invalid"));
    EXPECT_THAT(all[0].at("message"), HasSubstr("exited with 42"));
    EXPECT_THAT(all[1].at("message"), HasSubstr("falu.adders must be an integer from 1"));
    EXPECT_EQ(all[2].at("message"), text_at(reproduce(all[2]), "/message"));
    EXPECT_THAT(all[6].at("message"), HasSubstr("input.mode"));
    EXPECT_EQ(all[6].at("time_s"), "");
    EXPECT_THAT(column(all, "pareto"),
                ElementsAre("false", "false", "false", "false", "true", "false", "false", "false"));
    EXPECT_EQ(text_at(outcome, "/status"), "failed");
    EXPECT_EQ(text_at(outcome, "/rows/2/status"), "stopped");
    EXPECT_EQ(number_at(outcome, "/front/0"), 4);
}

TEST_F(Sweep, AParameterNeedsToSuitOnlyOneKind) {
    sweep({"sike-toy", "--vary", "multiplier.ways=2", "--vary", "multiplier.kind=montgomery,systolic"});
    EXPECT_THAT(column(rows(), "status"), ElementsAre("invalid", "passed"));
}

TEST_F(Sweep, ATableIsInheritedAndOptionsReplaceItsLines) {
    scratch.write("parts/node.toml", content_of(ISOVP_SOURCE "/scenarios/technologies/asic180.toml"));
    scratch.write("parts/base.toml", R"(extends = "sike-toy"
[sweep]
power.technology = ["asic45", "node.toml"]
ram.count = [1, 2]
falu.adders = "1..4"
falu.multipliers = "1..4"
coprocessor.overlap = [true, false]
limit.dsp = 1
)");
    const std::string study = scratch.write("study.toml", R"(extends = "parts/base.toml"
ram.count = 1
[sweep]
coprocessor.overlap = false
coprocessor.frequency_mhz = [12.5, "max"]
)");
    const Outcome outcome =
        sweep({study, "--set", "falu.adders=2", "--vary", "falu.multipliers=1..6:3", "--limit", "dsp=1e6"});
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const Rows all = rows();
    ASSERT_EQ(all.size(), 8U);
    EXPECT_THAT(
        content_of(out + "/results.csv"),
        ::testing::StartsWith(
            "power.technology,coprocessor.overlap,coprocessor.frequency_mhz,falu.multipliers,status,"));
    EXPECT_THAT(column(all, "best"), ::testing::Contains("dsp<=1000000"));
    EXPECT_EQ(all[5].at("power.technology"), "node.toml");
    const Outcome single = reproduce(all[5]);
    EXPECT_THAT(text_at(single, "/config/power/technology"), ::testing::EndsWith("/parts/node.toml"));
    EXPECT_EQ(number_at(single, "/config/coprocessor/frequency_mhz"), 12.5);
    EXPECT_EQ(number_at(single, "/config/falu/multipliers"), 4);
    EXPECT_EQ(number_at(single, "/config/falu/adders"), 2);
    EXPECT_EQ(number_at(single, "/config/ram/count"), 1);
}

TEST_F(Sweep, AwkwardValuesStayText) {
    ASSERT_EQ(sweep({misbehaving_firmware, "--vary", vary_awkward_texts}).exit_code, 0);
    const Rows all = rows();
    ASSERT_EQ(all.size(), awkward_texts.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        EXPECT_EQ(all[i].at("description"), (awkward_texts[i][0] == '=' ? "'" : "") + awkward_texts[i]);
        EXPECT_EQ(text_at(reproduce(all[i], scratch.path()), "/config/description"), awkward_texts[i]);
    }
    EXPECT_FALSE(std::filesystem::exists(scratch.path("pwned")));
    for (const char* file : {"/report.html", "/plot.svg"}) {
        EXPECT_THAT(content_of(out + file), HasSubstr("&lt;script&gt;alert(1)&lt;/script&gt;"));
        EXPECT_THAT(content_of(out + file), Not(HasSubstr("<script>alert")));
    }
}

TEST_F(Sweep, RefusesBadInputBeforeItMakesAFolder) {
    const std::vector<std::pair<Words, std::string>> cases = {
        {{}, "nothing to vary"},
        {{"--vary", "falu.adders"}, "write KEY=A,B"},
        {{"--vary", "falu.adder=1,2"}, "did you mean 'falu.adders'"},
        {{"--vary", "multiplier.ways=1,2"}, "for the kind 'montgomery'"},
        {{"--vary", "falu.adders=1,,2"}, "a value is missing"},
        {{"--vary", "falu.adders=8..1"}, "'8..1' is not a range"},
        {{"--vary", "falu.adders=1..8:0"}, "is not a range"},
        {{"--vary", "falu.adders=1..3,2"}, "'2' is there twice"},
        {{"--vary", "description=\"a,b"}, "leaves a quote open"},
        {{"--vary", "description=\xff"}, "not UTF-8"},
        {{"--vary", "ram.count=1", "--vary", "ram.count=2"}, "varied twice"},
        {{"--vary", "ram.count=1", "--set", "ram.count=2"}, "--set also sets it"},
        {{"--vary", "ram.count=1", "--set", "falu.adders=0"}, "falu.adders must be"},
        {{"--vary", "workload.seed=-9223372036854775808..9223372036854775807"}, "limit of 1,000,000"},
        {{"--vary", "workload.seed=1..1000", "--vary", "ram.slots=1..1001"}, "1,001,000 points"},
        {{"--vary", "ram.count=1", "--limit", "dps=600"}, "did you mean 'dsp'"},
        {{"--vary", "ram.count=1", "--limit", "time_s=5ms"}, "'5ms' is not a limit"},
        {{"--vary", "ram.count=1", "--area", "time_s"}, "not a measure of area"},
        {{"--vary", "ram.count=1", "--jobs", "0"}, "--jobs"},
        {{"--vary", "ram.count=1", "--timeout", "nan"}, "--timeout"},
        {{"--vary", "ram.count=1", "--sbatch=--time=5"}, "--slurm"},
        {{"--vary", "ram.count=1", "--slurm", "--sbatch=short"}, "not an option"},
        {{"--vary", "ram.count=1", "--slurm", "--sbatch=--array=1-2"}, "cannot pass this on"},
    };
    for (const auto& [arguments, message] : cases)
        expect_bad_input(sweep(Words{"sike-toy"} + arguments), message);
    for (const char* line : {"falu.adder = [1]", "falu.adders = []", "falu.adders = [1979-05-27]",
                             "limit = 600", "area = 3", "limit.dsp = [-1]"})
        expect_bad_input(
            sweep({scratch.write("bad.toml", fmt::format("[sweep]\nram.count = 1\n{}\n", line))}),
            "bad.toml:3: ");
    EXPECT_FALSE(std::filesystem::exists(out));
}

TEST_F(Sweep, TheWorkedStudiesEachHaveOneBudget) {
    for (const char* study :
         {"sikep434-fpga", "sikep434-asic", "ctidh512-fpga", "ctidh512-asic", "sqisign1-fpga"}) {
        const Outcome outcome = sweep({fmt::format("studies/{}", study), "--set", "workload.seed=1", "--set",
                                       "multiplier.kind=barrett", "--set", "power.voltage=0.9", "--vary",
                                       "falu.multipliers=1", "--json", "-"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_EQ(outcome.json().at("budgets").as_array().size(), 1U) << study;
    }
}

TEST_F(Sweep, TheStudiesOfMultipliersHaveBudgetsOfDspBlocks) {
    for (const char* study : {"sikep751", "csidh512"}) {
        const Outcome outcome = sweep({fmt::format("studies/{}", study), "--set", "workload.seed=1", "--set",
                                       "workload.partition=controller", "--set", "multiplier.kind=systolic",
                                       "--vary", "falu.multipliers=4"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        EXPECT_THAT(rows().at(0).at("best"), HasSubstr("dsp<=600"));
    }
}

}  // namespace
}  // namespace isovp::testing
