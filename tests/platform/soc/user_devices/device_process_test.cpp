// A user's device runs inside isovp's process, but owns neither its exit code, its output nor its signals.
#include <csignal>
#include <thread>

#include "tests/support/outcome.h"
#include "tests/support/test_devices.h"

namespace isovp::testing {
namespace {

class DeviceInProcess : public ::testing::Test {
protected:
    static Words making(const std::string& mistake) {
        return with_device({"device.mine.mistake=" + mistake});
    }

    /// Sends one signal, once the device has said that it is in its loop.
    Outcome interrupt(const std::string& mistake) const {
        const std::string log = scratch.write("log", "");
        const Words command = Words{"sh",
                                    "-c",
                                    R"(exec "$@" 2>"$0")",
                                    log,
                                    std::string(ISOVP_BUILD "/bin/isovp"),
                                    "run",
                                    image,
                                    "--json",
                                    "-"} +
                              set_options(making(mistake));
        Outcome outcome = run_program(command, [&](int process) {
            for (int i = 0; i < 3000 && content_of(log).empty(); ++i)
                std::this_thread::sleep_for(std::chrono::milliseconds(10));
            kill(process, SIGTERM);
        });
        outcome.err = content_of(log);
        return outcome;
    }

    Scratch scratch;
    /// It passes after the device's first tick.
    const std::string image =
        device_firmware(scratch, "la s1, count\nsw s1, 0(s0)\n1: lw t0, 0(s1)\nbeqz t0, 1b");
};

TEST_F(DeviceInProcess, NoKindOfExitPassesARun) {
    for (const char* call : {"exit", "quick_exit", "_exit", "_Exit"}) {
        const Outcome outcome = run_scenario(image, making(call));
        EXPECT_EQ(outcome.exit_code, 3) << call;
        EXPECT_THAT(outcome.err, HasSubstr("only the firmware may end a run")) << call;
    }
    isovp(Words{"sweep", image, "--vary", "device.mine.mistake=exit,_exit", "--out", scratch.path("sweep")} +
          set_options(with_device()));
    const std::string results = content_of(scratch.path("sweep/results.csv"));
    EXPECT_THAT(results, HasSubstr("only the firmware may end a run"));
    EXPECT_THAT(results, ::testing::Not(HasSubstr("passed")));
}

TEST_F(DeviceInProcess, WhatItPrintsStaysOutOfTheReport) {
    const Outcome outcome = run_scenario(image, making("prints"));
    EXPECT_EQ(text_at(outcome, "/status"), "passed");
    EXPECT_EQ(outcome.err, "printf cout descriptor\n");
}

TEST_F(DeviceInProcess, OneSignalEndsAnEndlessLoop) {
    for (const char* mistake : {"loops on the host", "loops in delta cycles"}) {
        const Outcome outcome = interrupt(mistake);
        EXPECT_EQ(outcome.exit_code, 3) << mistake;
        EXPECT_THAT(outcome.err, HasSubstr("stopped by a signal")) << mistake;
    }
}

}  // namespace
}  // namespace isovp::testing
