// `leak`: secrets followed through the SoC, and power traces compared.
#include "platform/instruments/leak/welch.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

using Pair = std::tuple<std::string, std::string>;

Outcome leak(const std::string& scenario, const Words& settings, const Words& more = {}) {
    return isovp(Words{"leak", scenario, "--quiet", "--json", "-"} + more + set_options(settings));
}

/// "kind location" of each.
Words listed(const Outcome& outcome, const char* list = "leaks") {
    Words all;
    const boost::json::value report = outcome.json();
    for (const auto& entry : report.at(list).as_array())
        all.push_back(fmt::format("{} {}", entry.at("kind").as_string().c_str(),
                                  entry.at("location").as_string().c_str()));
    return all;
}

class PlantedLeaks : public ::testing::TestWithParam<Pair> {};

TEST_P(PlantedLeaks, AreEachFoundAtTheirLine) {
    const auto run = [](int mode) {
        return leak(fmt::format(ISOVP_BUILD "/tests/leaky.{}.{}.elf", std::get<0>(GetParam()),
                                std::get<1>(GetParam())),
                    {fmt::format("input.mode=[{}]", mode)});
    };
    int mode = 0;
    for (const auto& [kind, comment] : std::vector<Pair>{{"branch", "branch"},
                                                         {"address", "address"},
                                                         {"variable_time", "divide"},
                                                         {"branch", "through memory"},
                                                         {"branch", "through a result"},
                                                         {"address", "through a product"},
                                                         {"command", "command"},
                                                         {"slot_index", "slot"},
                                                         {"branch", "in the ROM"},
                                                         {"branch", "in the library"}}) {
        const Outcome outcome = run(++mode);
        EXPECT_EQ(outcome.exit_code, 1);
        EXPECT_THAT(listed(outcome), ::testing::Contains(kind + " " + place_of("leaky.c", comment)))
            << comment;
    }
    const Outcome clean = run(0);
    EXPECT_EQ(clean.exit_code, 0) << clean.err;
    EXPECT_EQ(listed(clean, "declassifications"),
              Words{"declassification " + place_of("leaky.c", "declassified")});
}

INSTANTIATE_TEST_SUITE_P(Leak, PlantedLeaks,
                         ::testing::Combine(::testing::ValuesIn(cores), ::testing::Values("bus", "custom")));

class ConstantTime : public ::testing::TestWithParam<Pair> {};

TEST_P(ConstantTime, HoldsAsCompiledAndOnlyWhereItIsClaimed) {
    const auto& [core, design] = GetParam();
    Words settings = {"cpu.core=" + core, "workload.partition=software", "workload." + design};
    if (design == "partition=curve") settings.emplace_back("coprocessor.link=custom");
    const auto run = [&](const std::string& scenario, const Words& more) {
        return leak(scenario, settings + more);
    };
    const Outcome sike = run("sike-toy", {"workload.operation=decaps"});
    EXPECT_EQ(sike.exit_code, 0) << sike.err;
    EXPECT_GT(number_at(sike, "/secret_bytes"), 0);
    if (design.find("radix") != std::string::npos) return;
    for (const std::string algorithm :
         {"oayt", "mcr", "dummy-free", "ctidh", "jalali", "original", "bagheri", "jalali-fast-ladder"}) {
        const bool leaks =
            algorithm == "original" || algorithm == "bagheri" || algorithm == "jalali-fast-ladder";
        // Jalali's rounds are all alike, and its last check is the test of a run that ends.
        const bool cut = algorithm.rfind("jalali", 0) == 0 && design != "partition=controller";
        const Outcome outcome = run(
            "csidh-toy", {"workload.operation=keygen", "workload.algorithm=" + algorithm, "workload.bounds=2",
                          cut ? "simulation.max_time_s=0.1" : "simulation.max_time_s=100"});
        EXPECT_EQ(listed(outcome).empty(), !leaks) << algorithm << outcome.err;
        EXPECT_EQ(outcome.exit_code, leaks ? 1 : cut ? 3 : 0) << algorithm << outcome.err;
    }
}

TEST(EarlyEndingMultiplier, TheCpuOfACoprocessorMultipliesNoSecret) {
    for (const auto& [scenario, setting] : {std::pair("sike-toy", "workload.operation=exchange"),
                                            {"csidh-toy", "workload.algorithm=oayt"},
                                            {"csidh-toy", "workload.algorithm=ctidh"}}) {
        const Outcome outcome = leak(scenario, {setting}, {"--variable-multiply"});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    }
}

INSTANTIATE_TEST_SUITE_P(Leak, ConstantTime,
                         ::testing::Combine(::testing::ValuesIn(cores),
                                            ::testing::Values("partition=controller", "partition=curve",
                                                              "partition=field", "partition=ise",
                                                              "arithmetic=montgomery-asm",
                                                              "arithmetic=montgomery-c",
                                                              "arithmetic=radix-asm", "arithmetic=radix-c")));

TEST(Leak, AnExchangeDeclassifiesOnlyWhereACommentSaysWhy) {
    for (const Outcome& outcome :
         {leak("sike-toy", {}), leak("csidh-toy", {"workload.randomise=true"}),
          leak("csidh-toy", {"workload.algorithm=ctidh"}), leak("csidh-toy", {"workload.partition=field"})}) {
        EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
        for (const std::string& entry : listed(outcome, "declassifications")) {
            const std::string place = entry.substr(entry.find(' ') + 1);
            const std::string file = place.substr(0, place.find(':'));
            const bool routine = file.find(".routines") != std::string::npos;
            std::istringstream source(
                content_of(ISOVP_SOURCE "/" + (routine ? "sw/routines/" + file : file)));
            Words lines;
            for (std::string line;
                 lines.size() < std::stoul(place.substr(file.size() + 1)) && std::getline(source, line);)
                lines.push_back(line);
            ASSERT_GT(lines.size(), 3U) << place;
            EXPECT_THAT(lines.end()[-1] + lines.end()[-2] + lines.end()[-3],
                        HasSubstr(routine ? "# " : "// "))
                << place;
        }
    }
}

TEST(Leak, SaysSoIfNothingIsSecretAndSeesAVariableTimeAdder) {
    EXPECT_THAT(isovp({"leak", ISOVP_BUILD "/examples/hello.elf"}).err, HasSubstr("marks no secret"));
    expect_bad_input(leak(ISOVP_BUILD "/examples/hello.elf", {}, {"--tvla", "20"}), "no secret was marked");
    expect_bad_input(leak("csidh-toy", {}, {"--tvla", "20", "--from", "swap_point"}), "swap_points");
    EXPECT_EQ(text_at(leak("sike-toy", {"falu.correction_extra=4"}), "/leaks/0/kind"), "variable_time");
}

TEST(Welch, AgreesWithAHandWorkedCase) {
    WelchTest test(1);
    for (const std::uint16_t value : {10, 12, 14}) test.add(0, {value});
    for (const std::uint16_t value : {1, 5}) test.add(1, {value});
    EXPECT_DOUBLE_EQ(test.t(0), (12 - 3) / std::sqrt((4.0 + 1) / 3 + (8.0 + 1) / 2));
}

double t_of(const Outcome& outcome, const std::string& function, const char* unit) {
    const boost::json::value report = outcome.json();
    for (const auto& place : report.at_pointer("/tvla/routines").as_array()) {
        if (place.at("function").as_string() == function && place.at("unit") == unit)
            return place.at("t").to_number<double>();
    }
    throw std::runtime_error(function + " did not run in the window");
}

TEST(Tvla, FlagsASecretSwapAndIsQuietOnFixedAgainstFixed) {
    const Scratch scratch;
    const std::string image = ISOVP_BUILD "/tests/leaky.rocket.bus.elf";
    const Outcome outcome =
        leak(image, {}, {"--tvla", "200", "--cycles", "1000", "--plot", scratch.path("t.svg")});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_GT(t_of(outcome, "swap_words", "cpu"), 4.5);
    EXPECT_GT(t_of(outcome, "exchange", "coprocessor"), 4.5);
    EXPECT_THAT(content_of(scratch.path("t.svg")), HasSubstr("200 simulated traces"));
    EXPECT_EQ(leak("csidh-toy", {"workload.operation=keygen"},
                   {"--tvla", "60", "--from", "swap_points", "--fixed-only"})
                  .exit_code,
              0);
}

TEST(Tvla, RandomisedCoordinatesQuietTheSwap) {
    const auto t_in = [](const std::string& routine, const std::string& randomise) {
        return t_of(leak("csidh-toy", {"workload.operation=keygen", "workload.randomise=" + randomise},
                         {"--tvla", "240", "--from", routine, "--cycles", "500"}),
                    routine, "coprocessor");
    };
    EXPECT_GT(t_in("swap_points", "false"), 4.5);
    EXPECT_LT(t_in("swap_disguised", "true"), 4.5);
}

}  // namespace
}  // namespace isovp::testing
