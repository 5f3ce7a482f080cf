// The partitions on both cores, with every link, driver and kind of software arithmetic.
#include <fmt/ranges.h>

#include "tests/support/cores.h"
#include "tests/support/manual.h"
#include "tests/support/number.h"
#include "tests/support/outcome.h"
#include "tests/support/reference.h"

namespace isovp::testing {
namespace {

using Pair = std::tuple<std::string, std::string>;

/// Edges of the field, of its words and of any radix, each beside itself and beside the others.
std::vector<Number> awkward_operands(const Number& p) {
    std::mt19937_64 random(9);
    std::vector<Number> operands = {0, 0, 1, p - 1, p - 1, 0, p - 1, p / 2, p / 2 + 1, p / 2 + 1, 2};
    while (operands.size() < 401) {
        const Number power = pow(Number(2), random() % 256) * pow(Number(3), random() % 2 * (random() % 138));
        const std::array<Number, 6> choices = {
            power, power - 1, p - power, -operands.back(), random_below(p, random), random_below(p, random)};
        operands.push_back(reduced(choices[random() % choices.size()], p));
    }
    return operands;
}

/// By the names of their routine files in tests/firmware.
const std::map<std::string, Number> test_primes = {{"smooth", (Number(1) << 216) * pow(Number(3), 137) - 1},
                                                   {"full", (Number(1) << 256) - 189}};

/// The image is that of arithmetic.c.
void expect_exact_arithmetic(const std::string& image, const Number& p) {
    const unsigned bytes = msb(p) / 8 + 1;
    const std::vector<Number> operands = awkward_operands(p);
    std::string input = little_endian(operands[0], bytes);
    std::string results;
    std::string equal;
    for (std::size_t i = 1; i < operands.size(); ++i) {
        const Number& a = operands[i - 1];
        const Number& b = operands[i];
        input += little_endian(b, bytes);
        for (const Number& result : {a * b, a + b, a - b})
            results += little_endian(reduced(result, p), bytes);
        equal += a == b ? "01" : "00";
    }
    const Scratch scratch;
    const std::string values = fmt::format(
        "input.operands = '{}'\nexpect.results = '{}'\nexpect.equal = '{}'\n", input, results, equal);
    const Outcome outcome = run_scenario(scratch.write("s.toml", values), {"workload.elf=" + image});
    EXPECT_EQ(outcome.exit_code, 0) << p << outcome.err;
}

class SoftwareArithmetic : public ::testing::TestWithParam<Pair> {};

TEST_P(SoftwareArithmetic, AgreesWithUnboundedIntegers) {
    const auto& [core, kind] = GetParam();
    for (const auto& [name, p] : test_primes) {
        if (kind.rfind("radix", 0) == 0 && name != "smooth") continue;
        expect_exact_arithmetic(fmt::format(ISOVP_BUILD "/tests/{}.{}.{}.elf", name, core, kind), p);
    }
}

INSTANTIATE_TEST_SUITE_P(Partitions, SoftwareArithmetic,
                         ::testing::Combine(::testing::ValuesIn(cores),
                                            ::testing::Values("ise", "montgomery-asm", "montgomery-c",
                                                              "radix-asm", "radix-c")));

using SoftwareArithmeticOnArm = OnArmCore;

TEST_P(SoftwareArithmeticOnArm, AgreesWithUnboundedIntegers) {
    for (const auto& [name, p] : test_primes) {
        const CoreProject project(GetParam(), {{"main.c", firmware_source("arithmetic.c")},
                                               {"main.routines", firmware_source(name + ".routines")}});
        expect_exact_arithmetic(project.build({"PARTITION=software", "STACK=4096"}), p);
    }
}

INSTANTIATE_TEST_SUITE_P(Cores, SoftwareArithmeticOnArm, ::testing::ValuesIn(arm_cores));

// The default design's secret is checked against the host's reference in protocol_test.cpp.
class EveryVariant : public ::testing::TestWithParam<Pair> {
protected:
    static Outcome run(Words settings) {
        const auto& [core, scenario] = GetParam();
        static const std::string secret = output(run_scenario(scenario), "shared_secret");
        settings.push_back("cpu.core=" + core);
        Outcome outcome = run_scenario(scenario, settings);
        EXPECT_EQ(output(outcome, "shared_secret"), secret) << fmt::format("{}", fmt::join(settings, " "));
        EXPECT_EQ(outcome.json().at("misuse"), boost::json::array());
        return outcome;
    }
};

TEST_P(EveryVariant, OnTheCpuGivesTheSameSecretAndOneReportOnBothEngines) {
    Words variants = {"workload.partition=ise", "workload.arithmetic=montgomery-asm",
                      "workload.arithmetic=montgomery-c"};
    if (std::get<1>(GetParam()) == "sike-toy")
        variants.insert(variants.end(), {"workload.arithmetic=radix-c", "workload.arithmetic=radix-asm"});
    for (const std::string& variant : variants) {
        const Outcome outcome = run({"workload.partition=software", variant, "cpu.engine=interpreter"});
        EXPECT_EQ(figures(run({"workload.partition=software", variant, "cpu.engine=translator"})),
                  figures(outcome));
        EXPECT_EQ(number_at(outcome, "/area/dsp"), 0);
        double classes = 0;
        const boost::json::value report = outcome.json();
        for (const auto& kind : report.at_pointer("/cpu/by_class").as_object())
            classes += kind.value().at("instructions").to_number<double>();
        EXPECT_EQ(classes, number_at(outcome, "/cpu/instructions"));
    }
}

TEST_P(EveryVariant, WithTheCoprocessorGivesTheSameSecretOnEachLinkAndDriver) {
    for (const std::string& partition : partitions) {
        const std::string cut = "workload.partition=" + partition;
        const Outcome bus = run({cut});
        const Outcome custom = run({cut, "coprocessor.link=custom"});
        EXPECT_GT(number_at(custom, "/cpu/by_class/command/instructions"), 0);
        EXPECT_LT(number_at(custom, "/communication/time_s"), number_at(bus, "/communication/time_s"));
        const Outcome polling = run({cut, "workload.driver=poll"});
        EXPECT_GT(number_at(polling, "/cpu/instructions"), number_at(bus, "/cpu/instructions"));
        EXPECT_GT(
            number_at(run({cut, "coprocessor.link=custom", "workload.driver=sleep"}), "/cpu/sleep_cycles"),
            0);
    }
}

INSTANTIATE_TEST_SUITE_P(Partitions, EveryVariant,
                         ::testing::Combine(::testing::ValuesIn(cores),
                                            ::testing::Values("csidh-toy", "sike-toy")));

TEST(Manual, ComparesThePartitions) {
    const std::vector<Pair> designs = {{"software", "montgomery-c"},
                                       {"software", "montgomery-asm"},
                                       {"software", "radix-c"},
                                       {"software", "radix-asm"},
                                       {"ise", ""},
                                       {"vector", ""},
                                       {"field", ""},
                                       {"curve", ""},
                                       {"controller", ""}};
    const auto time_and_energy = [](const Outcome& run) {
        return fmt::format(" {:.1f} | {:.2f} |", 1e3 * number_at(run, "/time_s"),
                           1e3 * number_at(run, "/energy_j/total"));
    };
    std::string text =
        "| partition | SIKE, ms | mJ | code, kB | communication | `ibex`, ms | mJ | CSIDH, ms | mJ |\n"
        "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n";
    for (const auto& [partition, arithmetic] : designs) {
        Words settings = {"workload.partition=" + partition};
        if (!arithmetic.empty()) settings.push_back("workload.arithmetic=" + arithmetic);
        const Outcome sike = run_scenario("sikep434", settings);
        const double communication = 100 * number_at(sike, "/communication/share");
        text +=
            fmt::format("| `{}`{} |{} {:.0f} | {} |", partition, arithmetic.empty() ? "" : ", " + arithmetic,
                        time_and_energy(sike), number_at(sike, "/firmware/code_bytes") / 1e3,
                        communication == 0 ? "" : fmt::format("{:.2f}%", communication));
        const std::string impossible = " | |";
        text += partition == "vector"
                    ? impossible
                    : time_and_energy(run_scenario("sikep434", settings + Words{"cpu.core=ibex"}));
        text +=
            arithmetic.rfind("radix", 0) == 0
                ? impossible
                : time_and_energy(run_scenario("csidh512", settings + Words{"workload.operation=keygen"}));
        text += "\n";
    }
    expect_figures_in_manual("evidence/workloads.md", "partitions", text);
}

TEST(Partitions, WhatDoesNotGoTogetherIsRefused) {
    expect_bad_input(
        run_scenario("csidh-toy", {"workload.partition=software", "workload.arithmetic=radix-c"}),
        "cannot be radix-c for csidh-toy");
    expect_bad_input(run_scenario(ISOVP_BUILD "/tests/misbehave.elf", {"cpu.core=ibex"}),
                     "was built for 'rocket'");
}

}  // namespace
}  // namespace isovp::testing
