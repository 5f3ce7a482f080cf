// Sweeps on a real Slurm of one node; and on stand-ins for its commands, for faults that one node cannot
// show.
#include <csignal>
#include <set>

#include "tests/support/sweep_outcome.h"

namespace isovp::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

class SweepOnSlurm : public SweepTest {
protected:
    void SetUp() override {
        constexpr int unavailable = 77;
        const Outcome started = run_program({script_, "start", cluster_, "MaxArraySize=3"});
        if (started.exit_code == unavailable) GTEST_SKIP() << started.err;
        ASSERT_EQ(started.exit_code, 0) << started.err;
    }

    void TearDown() override { EXPECT_EQ(run_program({script_, "stop", cluster_}).exit_code, 0); }

    /// With none of the user's own settings for Slurm.
    Outcome on_cluster(const Words& command, const std::function<void(int)>& while_running = {}) const {
        return run_program(
            Words{"env", "-i", "PATH=/usr/bin:/bin", "SLURM_CONF=" + cluster_ + "/slurm.conf"} + command,
            while_running);
    }

    Outcome slurm_sweep(const Words& arguments, const std::function<void(int)>& while_running = {}) const {
        return on_cluster(Words{built_program, "sweep", "--slurm", "--out", out} + arguments, while_running);
    }

    /// A field of each task in these states.
    std::set<std::string> queue(const std::string& field, const std::string& states) const {
        std::istringstream lines(
            on_cluster({"squeue", "--noheader", "--array", "--format=" + field, "--states=" + states}).out);
        return {std::istream_iterator<std::string>(lines), {}};
    }

    /// The array that runs now, once that is another than `former`.
    std::string await_running_job(const std::string& former = "") const {
        std::set<std::string> jobs;
        await([&] { return (jobs = queue("%F", "RUNNING")).size() == 1 && *jobs.begin() != former; });
        return jobs.empty() ? "none" : *jobs.begin();
    }

    void await_empty_queue() const {
        await([&] { return queue("%i", "PENDING,RUNNING,COMPLETING").empty(); });
    }

    std::string local_csv(const Words& arguments) const {
        isovp(Words{"sweep", "--out", scratch.path("local")} + arguments);
        return content_of(scratch.path("local/results.csv"));
    }

private:
    std::string script_ = ISOVP_SOURCE "/scripts/local-slurm";
    std::string cluster_ = scratch.path("cluster");
};

TEST_F(SweepOnSlurm, GivesTheSameTableAsALocalSweep) {
    out = scratch.path("it's \"100%j\", $(touch pwned)");
    const Words arguments = {"sike-toy",           "--vary", vary_awkward_texts,     "--vary",
                             "rom.words=32,65536", "--vary", "falu.multipliers=0..2"};
    const Outcome outcome = slurm_sweep(
        arguments + Words{"--points-per-task", "5", "--sbatch=--comment=passed-on", "--jobs", "2"});
    EXPECT_EQ(outcome.exit_code, 1) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("36 points: 12 passed, 24 invalid"));
    EXPECT_EQ(content_of(out + "/results.csv"), local_csv(arguments));
    // 24 points pass the first check. Their five tasks do not fit one array of three.
    EXPECT_THAT(queue("%K", "all"), ElementsAre("0", "1", "2"));
    EXPECT_GE(queue("%F", "all").size(), 2U);
    EXPECT_THAT(queue("%k", "all"), ElementsAre("passed-on"));

    const std::set<std::string> jobs = queue("%F", "all");
    EXPECT_THAT(slurm_sweep(arguments).err, HasSubstr("reused 24"));
    EXPECT_EQ(queue("%F", "all"), jobs);
}

TEST_F(SweepOnSlurm, SubmitsTheTaskAgainThatSomeoneCancelled) {
    const Words arguments = {"sike-toy", "--vary", "falu.multipliers=1,2"};
    const Outcome outcome =
        slurm_sweep(arguments + Words{"--points-per-task", "1", "--sbatch=--hold"}, [&](int) {
            std::set<std::string> held;
            await([&] { return (held = queue("%i", "PENDING")).size() == 2; });
            if (!held.empty()) on_cluster({"scancel", *held.begin()});
            await([&] {
                for (const std::string& task : queue("%i", "PENDING"))
                    on_cluster({"scontrol", "release", task});
                return std::filesystem::exists(out + "/results.csv");
            });
        });
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("1 point in 1 task"));
    EXPECT_EQ(content_of(out + "/results.csv"), local_csv(arguments));
}

TEST_F(SweepOnSlurm, KeepsWhatTasksFinishedAndLeavesNoJobBehind) {
    const Words arguments = {
        misbehaving_firmware, "--set", "simulation.max_time_s=1e6", "--vary", "input.mode=00,09",
        "--points-per-task",  "2"};
    std::string orphan;
    const Outcome killed = slurm_sweep(arguments, [&](int id) {
        await([&] { return !reports_in(out).empty(); });
        const std::string first = await_running_job();
        on_cluster({"scancel", first});
        orphan = await_running_job(first);
        kill(id, SIGKILL);
    });
    EXPECT_THAT(killed.err, HasSubstr("2 points in 1 task"));

    const Outcome interrupted = slurm_sweep(arguments, [&](int id) {
        await_running_job(orphan);
        kill(id, SIGINT);
    });
    EXPECT_EQ(interrupted.exit_code, 3) << interrupted.err;
    EXPECT_THAT(column(rows(), "status"), ElementsAre("passed", "stopped"));
    await_empty_queue();
}

TEST_F(SweepOnSlurm, CancelsAJobThatAsksForMoreTimeThanItsPartitionGives) {
    ASSERT_EQ(on_cluster({"scontrol", "update", "PartitionName=local", "MaxTime=5"}).exit_code, 0);
    const Outcome outcome = slurm_sweep(
        {"sike-toy", "--vary", "falu.multipliers=1,2", "--points-per-task", "1", "--sbatch=--time=10"});
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("can never start (PartitionTimeLimit)"));
    EXPECT_THAT(column(rows(), "status"), Each("stopped"));
    await_empty_queue();
}

class SweepOnStandIns : public SweepTest {
protected:
    void SetUp() override {
        stand_in("scontrol",
                 "echo 'MaxArraySize = 1001'; echo 'SchedulerParameters = defer,max_array_tasks=8'");
        stand_in("scancel", "");
        stand_in("squeue", "");
    }

    void stand_in(const std::string& name, const std::string& script) const {
        std::filesystem::permissions(scratch.write("bin/" + name, "#!/bin/sh\n" + script + "\n"),
                                     std::filesystem::perms::owner_all);
    }

    /// Runs all of an array's tasks before it answers, if there are at most `room`.
    void working_sbatch(int room) const {
        stand_in("sbatch",
                 fmt::format(R"(for word; do case $word in --array=0-*) last=${{word#*=0-}};; esac; done
echo $((last + 1)) >>"${{0%/*}}/sizes"
[ "$last" -lt {} ] || {{ echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2; exit 1; }}
while [ "$last" -ge 0 ]; do SLURM_ARRAY_TASK_ID=$last /bin/sh "$word"; last=$((last - 1)); done
echo 'sbatch: warning: 7 days to go'; echo '41;cluster')",
                             room));
    }

    Outcome slurm_sweep(const Words& arguments) const {
        return run_program(Words{"env", "PATH=" + scratch.path("bin"), built_program, "sweep",
                                 misbehaving_firmware, "--slurm", "--out", out} +
                           arguments);
    }
};

TEST_F(SweepOnStandIns, GroupsShortPoints) {
    working_sbatch(8);
    EXPECT_THAT(slurm_sweep({"--vary", "falu.adders=1..10"}).err,
                HasSubstr("Slurm job 41: 10 points in 1 task"));
    EXPECT_THAT(column(rows(), "status"), Each("passed"));
}

TEST_F(SweepOnStandIns, ATaskLoadsEachPointsOwnScenario) {
    working_sbatch(8);
    const std::string slow = scratch.write("slow.toml", "coprocessor.frequency_mhz = 10");
    const std::string fast = scratch.write("fast.toml", "coprocessor.frequency_mhz = 30");
    EXPECT_EQ(slurm_sweep({"--vary", fmt::format("extends={},{}", slow, fast)}).exit_code, 0);
    EXPECT_EQ(column(rows(), "clock_mhz"), (Words{"10", "30"}));
}

TEST_F(SweepOnStandIns, ANodeThatLacksADevicesLibraryTakesTheCopy) {
    const std::string library =
        scratch.write("local/mine.so", content_of(ISOVP_BUILD "/tests/test_devices.so"));
    working_sbatch(8);
    std::filesystem::rename(scratch.path("bin/sbatch"), scratch.path("bin/working"));
    stand_in("sbatch", fmt::format(R"(/bin/rm '{}'; exec "${{0%/*}}/working" "$@")", library));
    const Outcome outcome =
        slurm_sweep({"--set", "device.mine.library=" + library, "--set", "device.mine.address=0x70000000",
                     "--vary", "device.mine.size=256,512", "--points-per-task", "2"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_FALSE(std::filesystem::exists(library));
}

TEST_F(SweepOnStandIns, KeepsToTheLimitsOfTheClusterAndOfTheUser) {
    working_sbatch(5);
    EXPECT_EQ(slurm_sweep({"--vary", "falu.adders=1..10", "--points-per-task", "1"}).exit_code, 0);
    EXPECT_EQ(content_of(scratch.path("bin/sizes")), "8\n4\n6\n3\n3\n");
}

TEST_F(SweepOnStandIns, WaitsUntilASubmitLimitHasPassedAndThenGrowsItsArrays) {
    working_sbatch(8);
    std::filesystem::rename(scratch.path("bin/sbatch"), scratch.path("bin/working"));
    stand_in("sbatch", R"(calls=0; read -r calls <"${0%/*}/calls"; echo $((calls + 1)) >"${0%/*}/calls"
case $calls in
    0) echo 'sbatch: error: QOSGrpSubmitJobsLimit';;
    1) echo 'sbatch: error: Slurm temporarily unable to accept job, sleeping and retrying';;
    2) echo 'sbatch: error: AssocGrpSubmitJobsLimit';;
    *) exec "${0%/*}/working" "$@";;
esac; exit 1)");
    scratch.write("bin/calls", "0\n");
    const Outcome outcome = slurm_sweep({"--vary", "falu.adders=1..7", "--points-per-task", "1"});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("takes no more jobs now (sbatch: error: AssocGrpSubmitJobsLimit)"));
    EXPECT_EQ(content_of(scratch.path("bin/sizes")), "1\n2\n4\n");
}

TEST_F(SweepOnStandIns, KeepsAnArrayBelowMaxJobCount) {
    stand_in("scontrol", "echo 'MaxArraySize = 1001'; echo 'MaxJobCount = 4'");
    working_sbatch(8);
    EXPECT_EQ(slurm_sweep({"--vary", "falu.adders=1..5", "--points-per-task", "1"}).exit_code, 0);
    EXPECT_EQ(content_of(scratch.path("bin/sizes")), "3\n2\n");
}

TEST_F(SweepOnStandIns, SaysWhyTasksWait) {
    stand_in("sbatch", "echo 41");
    const auto said_for = [this](const std::string& task) {
        stand_in("squeue",
                 fmt::format("echo '41 0 {}'; echo '41 1 PENDING short QOSMaxCpuPerJobLimit'", task));
        return slurm_sweep({"--vary", "falu.adders=1,2", "--points-per-task", "1"}).err;
    };
    EXPECT_THAT(said_for("SPECIAL_EXIT short JobHeldUser"), HasSubstr("'scontrol release 41'"));
    EXPECT_THAT(said_for("REQUEUE_HOLD short None"), HasSubstr("held (REQUEUE_HOLD"));
    EXPECT_THAT(said_for("PENDING short launch failed requeued held"),
                HasSubstr("held (PENDING, launch failed requeued held)"));
    EXPECT_THAT(said_for("PENDING short,long PartitionTimeLimit"),
                HasSubstr("queued for this reason: PartitionTimeLimit"));
    const std::string ordinary = said_for("PENDING short Priority");
    EXPECT_THAT(ordinary, ::testing::Not(HasSubstr("Priority")));
    EXPECT_THAT(ordinary, HasSubstr("can never start (QOSMaxCpuPerJobLimit)"));
}

TEST_F(SweepOnStandIns, GivesUpOnTasksThatAreLostAgainAndAgain) {
    stand_in("sbatch", R"(echo submitted >>"${0%/*}/calls"; echo 41)");
    EXPECT_EQ(slurm_sweep({"--vary", "falu.adders=1..10"}).exit_code, 3);
    EXPECT_EQ(content_of(scratch.path("bin/calls")), "submitted\nsubmitted\nsubmitted\n");
    EXPECT_THAT(column(rows(), "status"), Each("stopped"));
    EXPECT_THAT(column(rows(), "message"), Each(HasSubstr("ended early (lost)")));
}

TEST_F(SweepOnStandIns, SaysWhyTheClusterTakesNoJob) {
    const Words arguments = {"--vary", "falu.adders=1,2"};
    expect_bad_input(slurm_sweep(arguments), "cannot run sbatch");
    stand_in("sbatch",
             "echo 'sbatch: error: invalid partition' >&2; echo 'sbatch: error: it failed' >&2; exit 1");
    expect_bad_input(slurm_sweep(arguments), "invalid partition");
    stand_in("scontrol", "echo 'MaxArraySize = 0'");
    expect_bad_input(slurm_sweep(arguments), "no job arrays");
}

}  // namespace
}  // namespace isovp::testing
