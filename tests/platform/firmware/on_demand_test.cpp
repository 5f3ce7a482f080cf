// Firmware that is built on its first use, the cache that keeps it, and projects made from it.
#include <filesystem>
#include <future>

#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

const std::string build_notice = "Building the firmware sike-toy.rocket.curve-bus for its first use";

/// Each of `environment` is a word for `env`.
Outcome isovp_in(const Words& environment, const Words& arguments) {
    return run_program(Words{"env"} + environment + Words{ISOVP_BUILD "/bin/isovp"} + arguments);
}

class Cache : public ::testing::Test {
protected:
    static Outcome run_in(const Words& environment) {
        return isovp_in(environment, {"run", "sike-toy", "--set", "workload.partition=curve", "--json", "-"});
    }
    Outcome run() const { return run_in({"ISOVP_CACHE=" + folder}); }

    void expect_right(const Outcome& outcome, bool built) const {
        EXPECT_EQ(output(outcome, "shared_secret"), secret);
        EXPECT_EQ(outcome.err.find(build_notice) != std::string::npos, built) << outcome.err;
    }

    const Scratch scratch;
    const std::string folder = scratch.path("not yet/a cache");
    /// From the image that the program embeds.
    const std::string secret = output(run_scenario("sike-toy"), "shared_secret");
};

TEST_F(Cache, BuildsAnImageOnceAndAgainIfItIsDamaged) {
    const Outcome first = run();
    expect_right(first, true);
    expect_right(run(), false);
    const std::string entry = std::filesystem::directory_iterator(folder)->path();
    std::string bytes = content_of(entry);
    bytes[bytes.size() / 2] ^= 1;
    for (const std::string& damaged : {bytes, std::string()}) {
        std::ofstream(entry, std::ios::binary) << damaged;
        const Outcome again = run();
        expect_right(again, true);
        EXPECT_EQ(figures(again), figures(first));
    }
    expect_right(run(), false);
}

TEST_F(Cache, ThatCannotBeWrittenOrIsNotThereOnlyCostsTime) {
    // Not even root can make a folder inside a file.
    for (const Words& environment : {Words{"ISOVP_CACHE=" + scratch.write("file", "") + "/cache"},
                                     Words{"-u", "ISOVP_CACHE", "-u", "XDG_CACHE_HOME", "-u", "HOME"}}) {
        const Outcome outcome = run_in(environment);
        expect_right(outcome, true);
        EXPECT_THAT(outcome.err, HasSubstr("set ISOVP_CACHE"));
    }
}

TEST_F(Cache, LiesWhereTheManualSays) {
    run_in({"-u", "ISOVP_CACHE", "-u", "XDG_CACHE_HOME", "HOME=" + scratch.path("home")});
    EXPECT_FALSE(std::filesystem::is_empty(scratch.path("home/.cache/isovp")));
    expect_right(
        run_in({"-u", "ISOVP_CACHE", "XDG_CACHE_HOME=" + scratch.path("home/.cache"), "HOME=/nowhere"}),
        false);
}

TEST_F(Cache, ServesSeveralRunsAtOnceWithOneBuild) {
    std::array<std::future<Outcome>, 4> runs;
    for (std::future<Outcome>& one : runs) one = std::async(std::launch::async, [this] { return run(); });
    unsigned builds = 0;
    for (std::future<Outcome>& one : runs) {
        const Outcome outcome = one.get();
        EXPECT_EQ(output(outcome, "shared_secret"), secret);
        builds += outcome.err.find(build_notice) != std::string::npos ? 1 : 0;
    }
    EXPECT_EQ(builds, 1U);
}

TEST_F(Cache, IsFilledBeforeASweepsPointsRun) {
    const Outcome outcome = isovp_in({"ISOVP_CACHE=" + scratch.write("file", "")},
                                     {"sweep", "sike-toy", "--set", "workload.partition=curve", "--vary",
                                      "falu.multipliers=1..4", "--out", scratch.path("out")});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(build_notice));
    EXPECT_EQ(outcome.err.find(build_notice), outcome.err.rfind(build_notice));
}

TEST_F(Cache, WithoutTheCompilerOnlyDefaultImagesRun) {
    const Words bare = {"PATH=/nowhere", "ISOVP_CACHE=" + folder};
    expect_bad_input(run_in(bare), "install gcc-riscv64-unknown-elf and picolibc-riscv64-unknown-elf");
    EXPECT_EQ(isovp_in(bare, {"run", "sike-toy"}).exit_code, 0);
    // In this partition, only the image can tell how large the RAM must be.
    for (const std::string command : {"show", "measure"}) {
        const Words words = {command, "sike-toy", "--set", "workload.partition=curve"};
        expect_bad_input(isovp_in(bare, words), "install gcc-riscv64-unknown-elf");
        EXPECT_EQ(isovp_in(bare, words + Words{"--set", "ram.slots=256"}).exit_code, 0) << command;
    }
}

TEST(ProtocolProject, GivesTheBuiltInFirmwaresFigures) {
    const Words design = {"workload.partition=curve", "cpu.core=ibex", "falu.multipliers=2"};
    for (const std::string scenario : {"csidh-toy", "sike-toy"}) {
        const Scratch scratch;
        const Words command =
            Words{"sdk", scratch.path("my project"), "--from", scenario} + set_options(design);
        ASSERT_EQ(isovp(command).exit_code, 0);
        const Outcome made = run_program({"make", "-s", "-C", scratch.path("my project"), "run"});
        ASSERT_EQ(made.exit_code, 0) << made.err;
        EXPECT_EQ(figures(run_scenario(scratch.path("my project/scenario.toml"))),
                  figures(run_scenario(scenario, design)));
    }
}

TEST(ProtocolProject, NeedsAProtocol) {
    const Scratch scratch;
    expect_bad_input(isovp({"sdk", scratch.path("mine"), "--from", ISOVP_BUILD "/examples/hello.elf"}),
                     "runs no built-in protocol");
    EXPECT_FALSE(std::filesystem::exists(scratch.path("mine")));
}

TEST(BuiltIn, ATechnologyCanBeWrittenOutAndUsedAsAFile) {
    const Scratch scratch;
    const std::string file = scratch.path("mine.toml");
    ASSERT_EQ(
        isovp({"show", "sike-toy", "--set", "power.technology=asic180", "--technology", file}).exit_code, 0);
    EXPECT_EQ(content_of(file), content_of(ISOVP_SOURCE "/scenarios/technologies/asic180.toml"));
    EXPECT_EQ(run_scenario("sike-toy", {"power.technology=" + file}).json().at("energy_j"),
              run_scenario("sike-toy", {"power.technology=asic180"}).json().at("energy_j"));
}

}  // namespace
}  // namespace isovp::testing
