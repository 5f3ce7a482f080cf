// GDB going back in time.
#include <csignal>
#include <random>
#include <regex>

#include "tests/support/cores.h"
#include "tests/support/debugger.h"
#include "tests/support/planted_bug.h"
#include "tests/support/project.h"
#include "tests/support/test_devices.h"

namespace isovp::testing {
namespace {

class Reverse : public ::testing::Test {
protected:
    void SetUp() override {
        if (!installed("gdb-multiarch")) GTEST_SKIP() << "there is no gdb-multiarch";
    }
};

std::size_t occurrences(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

/// It prints <0> to <3>, and takes long enough for several checkpoints. Then it faults, if the sum is right.
const std::string rounds_firmware = R"(#include <stdio.h>
    volatile unsigned sum, noise;
    __attribute__((noipa)) void round_of(int n) {
        for (int i = 0; i < 3000000; ++i) noise += i;
        printf("<%d>\n", n);
        sum += n + 1;
    }
    int main(void) {
        for (int n = 0; n < 4; ++n) round_of(n);
        return sum == 10 ? *(volatile int*)0x70000000 : 0;
    })";

TEST_F(Reverse, OneWatchAndOneReverseContinueFindAStrayWriteInAKeyExchange) {
    const Scratch scratch;
    const std::string image = build_sike_with_stray_write(scratch.path(), "sike-toy");
    const auto [run, said] =
        run_gdb_script(image, image,
                       "break require_agreement\ncontinue\nwatch "
                       "residues.work.j\nreverse-continue\nbacktrace\ndelete\ncontinue\n");
    expect_in_order(said, {"Old value", "New value", "stray_write", "in isoex", "sike_decaps"});
    EXPECT_EQ(run.exit_code, 1);
    EXPECT_EQ(figures(run), figures(run_scenario(image)));
}

TEST_F(Reverse, GoesBackFromAFaultOnEveryCoreAndRepeatsNoOutput) {
    for (const TestedCore& core : {rocket_core, ibex_core, cortex_m4, cortex_a72}) {
        if (!installed(core.compiler)) continue;
        SCOPED_TRACE(core.name);
        const CoreProject project(core, {{"main.c", rounds_firmware}});
        const std::string image = project.build();
        const auto [run, said] = run_gdb_script(image, image, R"(continue
            watch sum
            reverse-continue
            reverse-continue
            delete
            break round_of
            reverse-continue
            reverse-continue
            delete
            reverse-continue
            print sum
            continue
            continue)");
        expect_in_order(said, {"SIGSEGV", "Old value = 10\nNew value = 6", "sum += n + 1",
                               "Old value = 6\nNew value = 3", "round_of (n=n@entry=2)",
                               "round_of (n=n@entry=1)", " history", "_start ()", "$1 = 0", "SIGSEGV"});
        for (const char* line : {"<0>", "<1>", "<2>", "<3>"})
            EXPECT_EQ(occurrences(run.err, line), 1U) << run.err;
        EXPECT_EQ(figures(run), figures(run_scenario(image)));
    }
}

// The firmware takes interrupts, and a trap in each round.
TEST_F(Reverse, StepsBackThroughTheStatesThatItSawOnTheWayThere) {
    const Project project(R"(#include <isovp/interrupts.h>
        volatile unsigned state = 1;
        ISOVP_HANDLER void handler(void) {
            if ((long)ISOVP_CSR_READ(mcause) < 0) isovp_set_timer(isovp_time() + 17);
            else ISOVP_CSR_WRITE(mepc, ISOVP_CSR_READ(mepc) + 4);
        }
        __attribute__((noipa)) void advance(void) { state = state * 69069 + 1; __asm__ volatile("ecall"); }
        int main(void) {
            ISOVP_CSR_WRITE(mtvec, handler);
            ISOVP_CSR_SET(mie, ISOVP_TIMER_INTERRUPT);
            ISOVP_CSR_SET(mstatus, ISOVP_MSTATUS_MIE);
            for (;;) advance();
        })");
    const std::string image = project.build();
    const std::string show = "printf \"state %x %x %x %x %d\\n\", $pc, $a4, $a5, state, $mcycle\n";
    std::mt19937 random(1);
    std::string forward;
    std::string backward;
    constexpr int strides = 30;
    for (int i = 0; i < strides; ++i) {
        const unsigned steps = 1 + random() % 4;
        forward += show + fmt::format("stepi {}\n", steps);
        backward.insert(0, fmt::format("reverse-stepi {}\n", steps) + show);
    }
    const std::string said =
        run_gdb_script(image, image, forward + backward + "kill\n", {}, {"--gdb-at", "0.002"}).said;
    const std::regex line("state [0-9a-f ]+\n");
    const Words states(std::sregex_token_iterator(said.begin(), said.end(), line), {});
    ASSERT_EQ(states.size(), 2U * strides) << said;
    EXPECT_EQ(states, Words(states.rbegin(), states.rend()));
    EXPECT_NEAR(std::stod(states[0].substr(states[0].rfind(' '))), 0.002 * 200e6, 50);
}

TEST_F(Reverse, RepeatsTheDebuggersWritesAndAWriteInThePastChangesTheFuture) {
    const Project project(rounds_firmware);
    const std::string image = project.build();
    const Scratch scratch;
    const auto [run, said] = run_gdb_script(image, image, R"(break round_of if n == 1
        continue
        set var sum = 100
        delete
        break exit
        continue
        delete
        reverse-continue
        break round_of if n == 3
        continue
        print sum
        set var n = 7
        delete
        break exit
        continue
        print sum
        reverse-stepi
        detach)",
                                            {}, {"--bus-trace", scratch.path("bus")});
    expect_in_order(said, {"$1 = 105", "$2 = 113"});
    EXPECT_THAT(run.err, HasSubstr("\n<0>\n<1>\n<2>\n<3>\n<7>\n"));
    EXPECT_EQ(run.exit_code, 0);
    // A file has only the course that the run has taken in the end.
    EXPECT_EQ(occurrences(content_of(scratch.path("bus")), fmt::format("{:#x}\n", '<')), 4U);
}

TEST_F(Reverse, ADeviceReadsTheSameInputAndWritesNothingTwice) {
    const Scratch scratch;
    const std::string image =
        device_firmware(scratch, "lbu a0, (s0); second: lbu a1, (s0); lbu a2, (s0); last: lbu a3, (s0)");
    const auto [run, said] = run_gdb_script(
        image, image,
        "break *last\ncontinue\nreverse-stepi 2\nprint $a1\ncontinue\nprintf \"%c%c%c\\n\", $a0, $a1, "
        "$a2\ncontinue\n",
        with_device({"device.mine.kind=player", "device.mine.input=" + scratch.write("input", "abcdefgh"),
                     "device.mine.log=" + scratch.path("log")}));
    expect_in_order(said, {"$1 = 0", "abc\n", "exited normally"});
    EXPECT_THAT(run.err, HasSubstr("\n<a><b><c><d>"));
    EXPECT_EQ(content_of(scratch.path("log")), "abcd");
}

TEST_F(Reverse, FindsADevicesWriteAndSaysWhenADevicesThreadPreventsIt) {
    const Scratch scratch;
    const std::string image = device_firmware(
        scratch, "la a0, count; sw a0, (s0); li a2, 5; 1: lw a1, (a0); bne a1, a2, 1b; last: nop");
    const std::string script =
        "break *last\ncontinue\nwatch *(int*)&count\nreverse-continue\nreverse-continue\nkill\n";
    expect_in_order(run_gdb_script(image, image, script, with_device()).said,
                    {"Old value = 5\nNew value = 4", "Old value = 4\nNew value = 3"});
    EXPECT_THAT(run_gdb_script(image, image, script, with_device({"device.mine.kind=threaded"})).said,
                HasSubstr("cannot go back, since a device or RTL has started a thread"));
}

TEST_F(Reverse, GoesBackThroughTheCoprocessorsRoutinesAlsoInRtl) {
    const Project project(
        R"(static fp x ISOVP_SLOTS, y ISOVP_SLOTS;
        int main(void) {
            slot_set(isovp_slot(&x), (const uint8_t[]){3}, 1);
            powers(&y, &x);
            isovp_wait();
            return 0;
        })",
        "const p = 2^61 - 1\ntask powers(out y: fp, x: fp) {\ny = x\nfor i in 0..4 {\ny = y * x\n}\n}\n");
    const std::string image = project.build();
    for (const Words& settings : {Words(), {"coprocessor.rtl=reference"}}) {
        if (!settings.empty() && !installed("verilator")) continue;
        const Outcome free = run_scenario(image, settings);  // it builds the RTL
        const auto [run, said] = run_gdb_script(image, image, R"(break exit
            continue
            watch residues.y
            reverse-continue
            delete
            break main.routines:5
            reverse-continue
            print i
            delete
            set $here = $pc
            reverse-stepi
            print $pc != $here
            stepi
            print $pc == $here
            continue)",
                                                settings);
        expect_in_order(said, {"Thread 2 hit", "Old value = 243\nNew value = 81", "powers (y=27, x=3)",
                               "$1 = 2", "$2 = 1", "$3 = 1", "exited normally"});
        EXPECT_EQ(figures(run), figures(free));
    }
}

TEST_F(Reverse, NoProcessOutlivesTheRunHoweverItEnds) {
    const std::string image = ISOVP_BUILD "/tests/debuggee.rocket.elf";
    const auto is_alive = [](int process) {
        const std::string status = content_of(fmt::format("/proc/{}/status", process));
        return !status.empty() && status.find("(zombie)") == std::string::npos;
    };
    for (const auto& [signal, exit_code] : {std::pair(0, 0), {SIGTERM, 3}, {SIGKILL, 128 + SIGKILL}}) {
        const Scratch scratch;
        int id = 0;
        const auto debug = [&, signal = signal](int port) {
            run_program({"gdb-multiarch", "-nx", "-batch", image, "-ex",
                         fmt::format("target remote 127.0.0.1:{}", port), "-ex", "stepi 5", "-ex",
                         "reverse-stepi 2", "-ex",
                         fmt::format("shell cat /proc/{0}/task/{0}/children >{1}; kill -{2} {0}; sleep 0.3",
                                     id, scratch.path("copies"), signal)});
        };
        EXPECT_EQ(with_debugger(image, {}, debug, &id).exit_code, exit_code);
        std::istringstream list(content_of(scratch.path("copies")));
        const std::vector<int> copies(std::istream_iterator<int>(list), {});
        EXPECT_GE(copies.size(), 2U);
        for (const int copy : copies) {
            for (int i = 0; i < 5000 && signal == SIGKILL && is_alive(copy); ++i)
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            EXPECT_FALSE(is_alive(copy)) << signal;
        }
    }
}

TEST_F(Reverse, GdbAtWaitsAtAnEarlierFaultAndNotForARunThatHasPassed) {
    const Project project(rounds_firmware);
    const std::string image = project.build();
    expect_in_order(
        run_gdb_script(image, image, "break round_of\nreverse-continue\nkill\n", {}, {"--gdb-at", "100"})
            .said,
        {"main ()", "round_of (n=n@entry=3)"});
    const Outcome passed = run_scenario("sike-toy", {}, {"--gdb", "0", "--gdb-at", "100"});
    EXPECT_EQ(passed.exit_code, 0);
    EXPECT_THAT(passed.err, HasSubstr("before the time of --gdb-at"));
    expect_bad_input(isovp({"run", "sike-toy", "--gdb-at", "1"}), "--gdb");
    for (const char* time : {"-1", "nan", "1e30"})
        expect_bad_input(isovp({"run", "sike-toy", "--gdb", "0", "--gdb-at", time}), "--gdb-at");
}

}  // namespace
}  // namespace isovp::testing
