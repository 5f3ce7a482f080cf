// Users' text and files arrive as they were given, and no output is lost in silence.
#include <csignal>

#include "tests/support/outcome.h"
#include "tests/support/project.h"

namespace isovp::testing {
namespace {

using ::testing::StartsWith;

class Streams : public ::testing::Test {
protected:
    /// In the script, `isovp` is the program, and `$quick` a short run.
    Outcome shell(const std::string& script) const {
        const std::string programs = ISOVP_BUILD "/bin";
        return run_program(
            {"bash", "-c",
             R"(cd "$1"; PATH=$2:$PATH; quick='sike-toy -q --set workload.operation=keygen'; )" + script,
             "bash", scratch.path(), programs});
    }

    Scratch scratch;
};

TEST_F(Streams, AFullOrClosedStandardOutputIsAnError) {
    for (const char* command : {"run $quick", "list", "show sike-toy", "--version", "run --help"}) {
        for (const char* redirection : {">/dev/full", ">&-"})
            expect_bad_input(shell(fmt::format("isovp {} {}", command, redirection)),
                             "cannot write to standard output");
    }
    EXPECT_EQ(shell("isovp run sike-toy 2>/dev/full").exit_code, 2);
}

TEST_F(Streams, NoFileTakesThePlaceOfAClosedStream) {
    EXPECT_EQ(shell("isovp run sike-toy --json r.json <&- 2>&-").exit_code, 0);
    EXPECT_EQ(shell("isovp run sike-toy --json s.json >&- 2>&-").exit_code, 2);
    for (const char* name : {"r.json", "s.json"})
        EXPECT_EQ(boost::json::parse(content_of(scratch.path(name))).at("status"), "passed");
}

TEST_F(Streams, AReaderThatLeavesEndsTheProgramQuietly) {
    EXPECT_EQ(shell("isovp rom csidh512 | head -1").err, "");
    EXPECT_EQ(shell("isovp run csidh512 --set trace.detail=full --vcd - | head -1").err, "");
    const Project project("int main(void) { for (;;) puts(\"line\"); }");
    const Outcome endless = shell("isovp run " + project.build() + " | head -1; exit ${PIPESTATUS[0]}");
    EXPECT_EQ(endless.out + endless.err, "line\n");
    EXPECT_EQ(endless.exit_code, 128 + SIGPIPE);
    // With another file to write, it goes on.
    shell("isovp run " + project.build() + " --set simulation.max_time_s=0.02 --json r.json | head -1");
    EXPECT_THAT(content_of(scratch.path("r.json")), HasSubstr("time limit"));
}

TEST_F(Streams, AStreamsNameMeansThatStream) {
    EXPECT_EQ(shell("isovp run $quick --json /dev/stdout").json().at("status"), "passed");
    EXPECT_EQ(shell("isovp run $quick --json same >same; cat same").json().at("status"), "passed");
    EXPECT_THAT(shell("echo old >log; isovp run $quick --json /dev/fd/3 3>>log >/dev/null; cat log").out,
                StartsWith("old\n{"));
    expect_bad_input(shell("isovp run $quick --json - --vcd /dev/stdout"), "already reads or writes");
    expect_bad_input(shell("isovp run $quick --json r.json --html /dev/fd/3 3>&-"), "Bad file descriptor");
}

TEST_F(Streams, ALinkStaysALinkEvenIfItsTargetIsNew) {
    EXPECT_EQ(
        shell("mkdir d; ln -s d/new.json link; isovp run $quick --json link && test -L link -a -s d/new.json")
            .exit_code,
        0);
}

TEST_F(Streams, APipeServesEveryRunOfACommand) {
    const Outcome sweep = shell(
        "echo hi | isovp sweep $quick --vary falu.multipliers=1,2 --set uart.input_file=/dev/stdin --set "
        "power.technology=<(cat " ISOVP_SOURCE "/scenarios/technologies/asic180.toml)");
    EXPECT_EQ(sweep.exit_code, 0) << sweep.err;
    EXPECT_THAT(shell("isovp run <(cat " ISOVP_BUILD "/examples/hello.elf) -q").out, StartsWith("Hello"));
    EXPECT_THAT(shell("echo 'description = \"piped\"' | isovp show /dev/stdin").out, HasSubstr("piped"));
}

TEST_F(Streams, AKilledRunLeavesNoDraft) {
    const Outcome outcome = shell(
        "timeout -s KILL 0.5 isovp run csidh1024 -q --set workload.partition=software --json r.json --vcd "
        "t.vcd; "
        "isovp run $quick --json r.json >/dev/null; ls -A");
    EXPECT_EQ(outcome.out, "r.json\n");
}

TEST_F(Streams, TextKeepsItsSpacesAndVariablesTheirLetterCase) {
    const Project project(R"(
        ISOVP_INPUT uint8_t a, A, ab, AB, Key;
        int main(void) {
            printf("%d %d %d <", a, A, Key);
            for (int i = 0; i < 4; ++i) putchar(getchar());
        })");
    const std::string image = project.build();
    const std::string file =
        scratch.write("s.toml", "workload.elf = '" + image + "'\n[input]\na = [1]\nA = [2]\nKEY = [3]");
    EXPECT_EQ(isovp({"run", file, "-q", "--set", "input.key=[4]", "--set", "uart.input= b \n"}).out,
              "1 2 4 < b \n");
    EXPECT_EQ(isovp({"run", file, "-q", "--set", "uart.input = abcd"}).out, "1 2 3 <abcd");
    expect_bad_input(run_scenario(image, {"input.Ab=01"}), "could be AB or ab");
    expect_bad_input(run_scenario(scratch.write("t.toml", content_of(file) + "\nkey = [4]")),
                     "is already set at");
}

TEST_F(Streams, RegionsKeepTheirNamesApart) {
    const std::string long_name(64, 'x');
    std::string calls;
    for (const std::string& name : Words{"α", "β", long_name + "1", long_name + "2", "\\xe9", "\\xe8"})
        calls += "ISOVP_REGION_BEGIN(\"" + name + "\"); ISOVP_REGION_END();";
    const Project project("int main(void) {" + calls + "puts(\"größer\"); return 1; }");
    const Outcome outcome = run_scenario(project.build());
    const boost::json::value report = outcome.json();
    Words names;
    for (const auto& region : report.at("regions").as_array())
        names.emplace_back(region.at("name").as_string());
    EXPECT_EQ(names, (Words{"α", "β", long_name, long_name, "?", "?"}));
    EXPECT_THAT(text_at(outcome, "/message"), HasSubstr("größer"));
}

TEST_F(Streams, APathThatIsNotUtf8NeverSpoilsAnOutput) {
    const std::string image = scratch.write("caf\xe9.elf", content_of(ISOVP_BUILD "/examples/hello.elf"));
    EXPECT_THAT(text_at(run_scenario(image), "/config/workload/elf"), HasSubstr("caf?.elf"));
    expect_bad_input(isovp({"show", image}), "is not UTF-8");
}

}  // namespace
}  // namespace isovp::testing
