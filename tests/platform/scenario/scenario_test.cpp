// Scenario files and the command line, right and wrong.
#include <fmt/ranges.h>

#include <random>

#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

Outcome shown(const std::string& scenario, Words more = {}) {
    more.insert(more.begin(), {"show", scenario, "--json", "-"});
    return isovp(more);
}

TEST(Scenarios, ShowPrintsTomlThatResolvesToTheSameSettings) {
    const Scratch scratch;
    const boost::json::value list = isovp({"list", "--json", "-"}).json();
    EXPECT_GE(list.at("scenarios").as_array().size(), 8U);
    for (const auto& entry : list.at("scenarios").as_array()) {
        const std::string name(entry.at("name").as_string());
        const std::string text = "description=a \"quote\", \\ and\ttab é";
        const std::string file = scratch.write("s.toml", isovp({"show", name, "--set", text}).out);
        EXPECT_EQ(shown(file).json(), shown(name, {"--set", text}).json()) << name;
    }
}

TEST(Scenarios, ExtendByPathsRelativeToEachFile) {
    const Scratch scratch;
    scratch.write("base dir/base.toml",
                  "extends = 'sike-toy'\n[multiplier]\nlatency = 7\nkind = 'generic'\n[falu]\nadders = 3");
    const std::string top =
        scratch.write("top/top.toml", "extends = '../base dir/base.toml'\n[falu]\nadders = 2\n[input]");
    const Outcome outcome = shown(top, {"--set", "ram.slots=500"});
    EXPECT_EQ(number_at(outcome, "/config/multiplier/latency"), 7);
    EXPECT_EQ(number_at(outcome, "/config/falu/adders"), 2);
    EXPECT_EQ(number_at(outcome, "/config/ram/slots"), 500);
    EXPECT_EQ(number_at(shown(top, {"--set", "multiplier.kind=generic"}), "/config/multiplier/latency"), 7);
    EXPECT_FALSE(shown(top, {"--set", "multiplier.kind=montgomery"})
                     .json()
                     .at_pointer("/config/multiplier")
                     .as_object()
                     .contains("latency"));
}

TEST(Scenarios, ASettingOfOneKindWaitsForThatKind) {
    const Scratch scratch;
    const std::string file =
        scratch.write("s.toml",
                      "extends = 'sike-toy'\n[multiplier.ffm2]\nstages = 5\n[multiplier.radix]\n"
                      "[multiplier]\nstages = 3\nbarrett.stages = 7\nmontgomery.rows = 1");
    const auto stages = [&](const Words& more) {
        return number_at(shown(file, more), "/config/multiplier/stages");
    };
    EXPECT_EQ(stages({}), 3);
    EXPECT_EQ(number_at(shown(file), "/config/multiplier/rows"), 1);
    EXPECT_EQ(stages({"--set", "multiplier.kind=ffm2"}), 5);
    EXPECT_EQ(stages({"--set", "multiplier.kind=barrett"}), 7);
    EXPECT_EQ(stages({"--set", "multiplier.stages=2", "--set", "multiplier.kind=ffm2"}), 2);
    EXPECT_EQ(stages({"--set", "multiplier.Montgomery.stages=4", "--set", "multiplier.stages=2"}), 4);
    EXPECT_EQ(stages({"--set", "multiplier.ffm2.stages=4", "--set", "multiplier.rtl.parameters.N=4"}), 3);

    expect_bad_input(shown(file, {"--set", "multiplier.systolic.ways=3"}), "must be an integer from 1 to 2");
    expect_bad_input(shown(file, {"--set", "multiplier.systolic.way=2"}),
                     "did you mean 'multiplier.systolic.ways'");
    expect_bad_input(shown(file, {"--set", "multiplier.sistolic.ways=2"}), "did you mean 'systolic'");
}

TEST(Scenarios, AnOverrideReplacesWhatAFileExtends) {
    const Scratch scratch;
    const Outcome outcome = shown(scratch.write("s.toml", "extends = 'koziel-sikep434'\n[falu]\nadders = 3"),
                                  {"--set", "extends=csidh-toy"});
    EXPECT_EQ(text_at(outcome, "/config/workload/protocol"), "csidh-toy");
    EXPECT_EQ(number_at(outcome, "/config/falu/multipliers"), 1);
    EXPECT_EQ(number_at(outcome, "/config/falu/adders"), 3);
}

TEST(Scenarios, WorkAsPeopleTypeThem) {
    const Scratch scratch;
    const std::string typed =
        "Extends = \"SIKE-Toy\"  \r\n\r\n[ Workload ]\r\n\tPartition=\"CURVE\"\r\n[falu]\r\nadders = 2.0";
    const boost::json::value expected =
        shown("sike-toy", {"--set", "workload.partition=curve", "--set", "falu.adders=2"}).json();
    EXPECT_EQ(shown(scratch.write("s.toml", typed)).json(), expected);
}

TEST(Scenarios, ValuesTakeThreeForms) {
    const auto y = [](const std::string& x) {
        return output(run_scenario(ISOVP_BUILD "/examples/polynomial.elf", {"input.x=" + x}), "y");
    };
    const std::string zeros(28, '0');
    const std::string expected = "e110" + zeros;  // 4321
    EXPECT_EQ(y("0xa"), expected);
    EXPECT_EQ(y("0x" + zeros + zeros + "A"), expected);
    EXPECT_EQ(y("0A00" + zeros), expected);
    EXPECT_EQ(y("[10,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]"), expected);
    EXPECT_EQ(y("12e4" + zeros), y("0xe412"));
    const Words run = {"input.x=0xa", "expect.y=0x10e2"};
    expect_ending(run_scenario(ISOVP_BUILD "/examples/polynomial.elf", run), 1,
                  "y differs from the expected value at byte 0: it is e1, not e2");
}

TEST(BadInput, InAScenarioFileIsNamedWithItsLine) {
    const Scratch scratch;
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"[falu]\nmultiplers = 2",
         "s.toml:3: unknown setting 'falu.multiplers'; did you mean 'falu.multipliers'?"},
        {"[fallu]\nadders = 2", "s.toml:3: unknown setting 'fallu.adders'; did you mean 'falu.adders'?"},
        {"[fallu]", "s.toml:2: unknown section 'fallu'; did you mean 'falu'?"},
        {"[cpu]\nfrequency = 2", "did you mean 'cpu.frequency_mhz'?"},
        {"[falu]\nadders = 'two'", "s.toml:3: falu.adders must be an integer from 1 to 256"},
        {"[falu]\nadders = 1.5", "s.toml:3: falu.adders must be an integer"},
        {"[ram]\ncount = 3", "s.toml:3: ram.count must be an integer from 1 to 2, but is '3'"},
        {"[cpu]\nfrequency_mhz = nan", "s.toml:3: cpu.frequency_mhz must be a number"},
        {"[coprocessor]\noverlap = 1", "must be true or false"},
        {"[multiplier]\nkind = 'montgomry'",
         "s.toml:3: multiplier.kind cannot be 'montgomry'; did you mean 'montgomery'?"},
        {"[multiplier]\nlatency = 3", "unknown setting 'multiplier.latency' for the kind 'montgomery'"},
        {"[workload]\noperation = 'decap'",
         "s.toml:3: workload.operation cannot be 'decap' for sike-toy; did you mean 'decaps'?"},
        {"[workload]\nbounds = 3", "s.toml:3: workload.bounds does not apply to sike-toy"},
        {"[workload]\noperation = 'decaps'\n[input]\nciphertext = 'abcd'",
         "s.toml:5: input.ciphertext: expected 94 bytes, but found 2"},
        {"[workload]\noperation = 'encaps'\n[input]\nmesage = 'ab'", "did you mean 'message'?"},
        {"[input]\nmessage = 'ab'", "s.toml:3: input.message is no input of exchange"},
        {"[expect]\nshared_secret = '0x1" + std::string(32, '0') + "'", "the integer needs 17 bytes"},
        {"[expect]\nshared_secret = [300]", "a signed byte is from -128 to 127"},
        {"[field]\nprime = '2^61+1'", "is not an odd prime"},
        {"[field]\nprime = '2^61-1'",
         "s.toml:3: field.prime differs from the prime that the firmware's routines define"},
        {"[power]\ntechnology = 'asic54'", "'asic45'"},
        {"[ram]\nslots = 20", "ram.slots is 20; raise it to"},
        {"[ram]\ncount = 1\nCOUNT = 2", "s.toml:4: 'ram.count' is already set at"},
        {"[ram\n", "s.toml:2:5: this is not valid TOML"},
        {"x = " + std::string(1000, '['), "not valid TOML"},
        {"a" + fmt::to_string(fmt::join(Words(100000, ".a"), "")) + " = 1", "at most 16 parts"},
    };
    for (const auto& [text, message] : cases) {
        expect_bad_input(isovp({"run", scratch.write("s.toml", "extends = 'sike-toy'\n" + text)}), message);
    }
    expect_bad_input(isovp({"run", scratch.write("s.toml", "")}), "s.toml: the scenario names no firmware");
    expect_bad_input(
        isovp({"run", scratch.write("s.toml", "\nextends = 'sikep43'")}),
        "s.toml:2: 'sikep43' is neither a file nor a built-in scenario; did you mean 'sikep434'?");
    scratch.write("b.toml", "extends = './a.toml'");
    expect_bad_input(isovp({"run", scratch.write("a.toml", "extends = 'b.toml'")}),
                     "b.toml:1: 'extends' makes a cycle");
}

TEST(BadInput, OnTheCommandLineGetsTheNearestName) {
    expect_bad_input(isovp({"rnu", "sike-toy"}), "unknown command 'rnu'; did you mean 'run'?");
    expect_bad_input(isovp({"run", "sike-toy", "--jsn", "x"}),
                     "unknown option '--jsn'; did you mean '--json'?");
    expect_bad_input(isovp({"run"}), "SCENARIO is required");
    expect_bad_input(isovp({"run", "csidh521"}), "did you mean 'csidh512'?");
    expect_bad_input(isovp({"run", "sike-toy", "--set", "ram.count"}), "write KEY=VALUE");
    expect_bad_input(isovp({"run", "sike-toy", "--set", "ram.count=x"}),
                     "--set: ram.count must be an integer");
    expect_bad_input(isovp({"run", "sike-toy", "--set", "description=\xff"}), "description must be text");
    expect_bad_input(isovp({"run", "/dev/zero"}), "larger than the limit");
    expect_bad_input(isovp({"run", "/"}), "Is a directory");
    // With a scenario that is not there, a command that took the empty name would still write nothing.
    for (const Words& command : {Words{"rtl", "none", "--out"},
                                 {"rom", "none", "--hex"},
                                 {"sweep", "none", "--out"},
                                 {"compile", "none", "--out"},
                                 {"sdk", "--from", "none"}})
        expect_bad_input(isovp(command + Words{""}), "the folder's name is empty");
}

TEST(BadInput, DamagedScenariosAreTakenOrRefusedButNeverCrash) {
    const Scratch scratch;
    const std::string whole =
        isovp({"show", "csidh-toy", "--set", "workload.operation=keygen", "--set", "expect.public_key=0x5"})
            .out;
    std::mt19937 random(12);
    for (int i = 0; i < 250; ++i) {
        std::string damaged = whole;
        for (int k = 0; k < 3; ++k) damaged[random() % damaged.size()] = "[]{}\"'=.,\n\\0-e#"[random() % 15];
        const Outcome outcome = isovp({"show", scratch.write("s.toml", damaged)});
        ASSERT_THAT(outcome.exit_code, ::testing::AnyOf(0, 2)) << damaged << outcome.err;
    }
}

TEST(Outputs, ThatCannotBeWrittenAreRefusedAndSpoilNoEarlierFile) {
    const Scratch scratch;
    const std::string earlier = scratch.write("report.json", "earlier");
    const std::string scenario = scratch.write("s.toml", "extends = 'sike-toy'");
    expect_bad_input(isovp({"run", scenario, "--json", earlier, "--vcd", scratch.path("no/t.vcd")}),
                     "cannot write");
    expect_bad_input(isovp({"run", scenario, "--json", scratch.path()}), "Is a directory");
    expect_bad_input(isovp({"run", scenario, "--json", earlier, "--vcd", earlier}),
                     "already reads or writes");
    expect_bad_input(isovp({"run", scenario, "--json", scenario}), "already reads or writes");
    expect_bad_input(isovp({"run", scenario, "--json", earlier, "--set", "rom.words=32"}), "rom.words is 32");
    EXPECT_EQ(content_of(earlier), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 2);

    const Outcome full = isovp({"run", scenario, "--json", earlier, "--vcd", "/dev/full"});
    EXPECT_EQ(full.exit_code, 2);
    EXPECT_THAT(full.err, HasSubstr("No space left"));
    EXPECT_THAT(content_of(earlier), HasSubstr("the trace could not be written"));
}

TEST(Outputs, TheConsoleGoesToStandardOutputAndTheSummaryToStandardError) {
    const Outcome outcome = isovp({"run", "SIKE-TOY", "--verbose"});
    EXPECT_THAT(outcome.out, ::testing::MatchesRegex("SIKE shared secret: [0-9a-f]{32}\n"));
    for (const char* part :
         {"sike-toy exchange: passed", "decaps", "multiplier0", "waits for a multiplier"}) {
        EXPECT_THAT(outcome.err, HasSubstr(part));
    }
    EXPECT_EQ(isovp({"run", "sike-toy", "--quiet"}).err, "");
}

TEST(Technologies, AFileOfOnesOwnPricesTheRun) {
    const Scratch scratch;
    std::string text = content_of(ISOVP_SOURCE "/tests/released/technology.toml");
    const auto cpu_energy = [&] {
        return number_at(run_scenario("sike-toy", {"power.technology=" + scratch.write("t.toml", text)}),
                         "/energy_j/by_module/cpu");
    };
    const double before = cpu_energy();
    text.replace(text.find("pj = 1120"), 9, "pj = 1121");
    EXPECT_NEAR(cpu_energy() - before,
                layout_energy * 1e-12 * number_at(run_scenario("sike-toy"), "/cpu/instructions"), 1e-15);
    text.replace(text.find("pj = 1121"), 9, "nj = 1121");
    expect_bad_input(run_scenario("sike-toy", {"power.technology=" + scratch.write("t.toml", text)}),
                     "did you mean 'energy.instruction.pj'?");
}

}  // namespace
}  // namespace isovp::testing
