// Faults and misuse name their place in the source; and the profile and the two traces.
#include "tests/support/cross.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

using ::testing::ContainsRegex;

std::string line_of(const std::string& comment) { return place_of("misbehave.c", comment); }

class Diagnosis : public ::testing::TestWithParam<std::tuple<std::string, std::string>> {
protected:
    static Outcome run(int mode) {
        const auto& [image, engine] = GetParam();
        return run_scenario(ISOVP_BUILD "/tests/" + image,
                            {fmt::format("input.mode=[{}]", mode), "cpu.engine=" + engine});
    }

    static Outcome expect_fault(int mode, const std::string& cause, const std::string& function,
                                const std::string& comment) {
        Outcome outcome = run(mode);
        expect_ending(outcome, 3, cause);
        EXPECT_THAT(text_at(outcome, "/message"),
                    HasSubstr(fmt::format("in {} ({})", function, line_of(comment))));
        EXPECT_THAT(outcome.err, HasSubstr("Call stack"));
        return outcome;
    }
};

INSTANTIATE_TEST_SUITE_P(Firmware, Diagnosis,
                         ::testing::Combine(::testing::Values("misbehave.elf", "misbehave.ibex.elf"),
                                            ::testing::Values("interpreter", "translator")));

TEST_P(Diagnosis, AFaultHasItsCauseLineCallersAndLastInstructions) {
    EXPECT_THAT(expect_fault(1, "illegal instruction", "main", "illegal").err,
                ContainsRegex("ffffffff +illegal +<- fails"));
    const Outcome unmapped =
        expect_fault(2, "load access fault (mcause 5, mtval 0x3000)", "peek", "unmapped");
    EXPECT_EQ(text_at(unmapped, "/fault/call_stack/1/location"), line_of("calls peek"));
    EXPECT_EQ(text_at(unmapped, "/fault/call_stack/2/function"), "_start");
    EXPECT_THAT(unmapped.err, ContainsRegex("jal +ra, 0x[0-9a-f]+\n[^\n]*lw +a0, 0\\(a0\\) +<- fails"));
    EXPECT_THAT(text_at(expect_fault(3, "waits in wfi", "main", "sleeps"), "/fault/last_instructions/7"),
                HasSubstr("wfi"));
    const Outcome overflow = expect_fault(10, "but has 65536; raise __stack_size", "recurse", "overflow");
    EXPECT_EQ(text_at(overflow, "/fault/call_stack/20/function"), "recurse");
    EXPECT_NEAR(number_at(overflow, "/firmware/stack_bytes"), 65536, 600);
    expect_fault(11, "pc 0x40: instruction access fault", "main", "calls nowhere");
}

TEST_P(Diagnosis, MisuseHasItsKindAndLine) {
    struct Case {
        int mode;
        std::string kind, comment, message;
    };
    for (const Case& planted : std::vector<Case>{
             {21, "never_written", "never_written", "3 times: add uses slot 1, which was never written"},
             {22, "not_reduced", "not_reduced", "the operand of enter in slot 1 is not below p"},
             {23, "not_reduced", "raw operand", "the operand of mul in slot 1 is not below p"},
             {27, "never_written", "bad copy", "mul uses slot 1, which was never written, or is a copy"},
             {28, "not_reduced", "bad copy", "the operand of mul in slot 1 is not below p"},
             {24, "unknown_command", "unknown_command", "command 99 was refused"},
             {25, "queue_overflow", "queue_overflow", "the queue was full"}}) {
        const Outcome outcome = run(planted.mode);
        ASSERT_EQ(outcome.json().at("misuse").as_array().size(), 1U) << outcome.err;
        EXPECT_EQ(text_at(outcome, "/misuse/0/kind"), planted.kind);
        EXPECT_EQ(text_at(outcome, "/misuse/0/location"), line_of(planted.comment));
        EXPECT_THAT(outcome.err, HasSubstr(planted.message));
        const bool gives_wrong_value = planted.kind == "never_written" || planted.kind == "not_reduced";
        expect_ending(outcome, 1,
                      gives_wrong_value ? text_at(outcome, "/misuse/0/message") : "has stopped at an error");
    }
    EXPECT_EQ(run(26).exit_code, 0) << "a reset has cleared the error";
    EXPECT_EQ(run(30).err, ".");
}

TEST(Images, LoadAndExplainThemselvesWithLessDebugData) {
    const Scratch scratch;
    const std::string source = "int answer = 42; int main(void) { return *(volatile int*)(long)answer; }";
    const auto fault_with = [&](const std::string& flag) {
        Words flags = with_semihosting;
        flags.push_back(flag);
        return run_scenario(cross_compile(scratch, "main.c", source, 32, flags));
    };
    // Its data is loaded in one place and runs in another, far away. Its own handler ends the run.
    for (const char* flag : {"-g", "-g0", "-s"})
        EXPECT_THAT(fault_with(flag).err, HasSubstr("0x0000002a")) << flag;
    const std::string wild = ".global _start\n_start: nop; ecall";
    expect_ending(run_scenario(cross_compile(scratch, "a.S", wild, 64, bare)), 3,
                  "environment call (mcause 11, mtval 0x0); in _start");
    Words stripped = bare;
    stripped.emplace_back("-s");
    EXPECT_EQ(
        text_at(run_scenario(cross_compile(scratch, "a.S", wild, 64, stripped)), "/fault/call_stack/0/pc"),
        "0x80000002");
}

/// The sums of a callgrind file's own costs, and each call's count and cycles by "caller>callee".
struct Callgrind {
    explicit Callgrind(const std::string& text) {
        std::istringstream lines(text);
        std::string caller;
        std::string call;
        for (std::string line; std::getline(lines, line);) {
            if (line.rfind("fn=", 0) == 0) caller = line.substr(3);
            if (line.rfind("cfn=", 0) == 0) call = caller + ">" + line.substr(4);
            if (line.rfind("calls=", 0) == 0) calls[call] += std::stod(line.substr(6));
            if (line.empty() || line[0] != '0') continue;
            std::istringstream fields(line);
            std::string position;
            fields >> position >> position;
            double value = 0;
            for (std::size_t i = 0; call.empty() && fields >> value; ++i) own.at(i) += value;
            if (!call.empty() && fields >> value) cycles[std::exchange(call, "")] += value;
        }
    }

    std::array<double, 4> own{};
    std::map<std::string, double> calls;
    std::map<std::string, double> cycles;
};

TEST(Profile, SumsToTheReportAndChangesNoFigure) {
    const Scratch scratch;
    for (const std::string scenario :
         {ISOVP_BUILD "/tests/devices.rocket.elf", "sike-toy", ISOVP_BUILD "/tests/debuggee.ibex.elf"}) {
        const Outcome outcome = run_scenario(scenario, {},
                                             {"--profile", scratch.path("p"), "--instruction-trace",
                                              "/dev/null", "--bus-trace", scratch.path("b")});
        boost::json::object report = figures(outcome);
        report.erase("profile");
        EXPECT_EQ(report, figures(run_scenario(scenario)));
        const Callgrind profile(content_of(scratch.path("p")));
        EXPECT_EQ(profile.own[0], number_at(outcome, "/cpu/cycles"));
        EXPECT_EQ(profile.own[1], number_at(outcome, "/cpu/instructions"));
        EXPECT_NEAR(profile.own[2] * 1e-15, number_at(outcome, "/energy_j/total"), 1e-11);
        if (scenario != "sike-toy") continue;
        EXPECT_EQ(profile.own[3], number_at(outcome, "/coprocessor/cycles"));
        EXPECT_GT(profile.cycles.at("_start>main"), 0.99 * profile.own[0]);
    }
    const Callgrind last(content_of(scratch.path("p")));
    EXPECT_EQ(last.calls.at("main>square"), 1000);
    EXPECT_EQ(last.calls.at("queued>isovp_wait"), 1);  // a tail call
    EXPECT_THAT(isovp({"run", "sike-toy", "--profile", "/dev/null"}).err,
                ContainsRegex("Profile .*\n  chain2 +coprocessor +3 "));
}

TEST(Traces, ShowInstructionsAndAccessesInTheWindowOnly) {
    const Scratch scratch;
    const std::string source = ".global _start\n_start: li a0, 0x100000; li a1, 0x5555; sw a1, 0(a0)";
    const auto trace = [&](const std::string& image, const char* option, const Words& settings = {}) {
        run_scenario(image, settings, {option, scratch.path("t")});
        return content_of(scratch.path("t"));
    };
    const std::string image = cross_compile(scratch, "a.S", source, 64, bare);
    EXPECT_EQ(trace(image, "--instruction-trace", {"trace.start_s=5e-9", "trace.stop_s=1.5e-8"}),
              "         1  _start:\n"
              "         1    0x80000004      6595  lui      a1, 0x5                 a1 = 0x5000\n"
              "         2    0x80000006  5555859b  addiw    a1, a1, 1365            a1 = 0x5555\n");
    EXPECT_EQ(trace(image, "--bus-trace"), "         3  write  0x00100000  finisher+0x0      0x00005555\n");
    EXPECT_THAT(trace(ISOVP_BUILD "/examples/polled.elf", "--bus-trace"),
                ContainsRegex("write +0x04000020 +COMMAND +0x00000006 +stalls 5\n"));
}

}  // namespace
}  // namespace isovp::testing
