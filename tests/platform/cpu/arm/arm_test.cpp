// What must hold on every Arm core.
#include <cstring>

#include "platform/soc/core_models.h"
#include "tests/platform/cpu/arm/random_program.h"
#include "tests/support/cores.h"

namespace isovp::testing {
namespace {

using Arm = OnArmCore;

TEST_P(Arm, RandomCGivesWhatQemuGives) {
    unsigned seed = 0;
    for (const std::string level : {"-O0", "-Os", "-O2", "-O3"}) {
        const CoreProject project(GetParam(), {{"main.c", RandomProgram(++seed).text(50)}});
        project.build({"PARTITION=software", "CFLAGS=-w -fwrapv " + level});
        const Outcome ours = project.run();
        EXPECT_EQ(ours.exit_code, 0) << level << ours.err;
        EXPECT_EQ(ours.out.size(), 50U * 9);
        EXPECT_EQ(ours.out, project.run_on_qemu().out) << level;
    }
}

/// Memory that repeats through the whole address space, so that random code gets far.
class RandomMemory : public Environment, public InstructionObserver {
public:
    RandomMemory(const CoreModel& model, unsigned seed)
        : core(model.architecture.make_core(model.profile, Engine::automatic, *this, 0)) {
        std::mt19937 random(seed);
        for (std::uint8_t& byte : bytes_) byte = random();
        core->set_direct_ranges({bytes_.data(), 0, size}, {bytes_.data(), 0, size});
        core->end_at(3000);
    }

    std::optional<std::uint16_t> fetch(std::uint64_t address) override {
        return bytes_[address % size] | bytes_[address % size + 1] << 8;
    }
    Cycles access(std::uint64_t address, void* data, unsigned length, bool write, Cycles /*now*/) override {
        std::memcpy(write ? &bytes_[address % size] : data, write ? data : &bytes_[address % size], length);
        return 0;
    }
    void before(const Instruction& /*instruction*/, Cycles /*now*/) override {
        EXPECT_LE(core->effects().result, no_register);
        EXPECT_FALSE(core->listing_line().empty());
    }

    std::unique_ptr<Core> core;

private:
    static constexpr std::size_t size = 4096;
    std::array<std::uint8_t, size + 8> bytes_{};
};

TEST(ArmCores, RandomBytesAsCodeEndAlikeWithAndWithoutAnObserver) {
    for (const TestedCore& arm : arm_cores) {
        for (unsigned seed = 0; seed < 1500; ++seed) {
            RandomMemory plain(core_model(arm.name), seed);
            RandomMemory observed(core_model(arm.name), seed);
            observed.core->add_observer(observed);
            plain.core->run(3000);
            observed.core->run(3000);
            ASSERT_EQ(plain.core->cycles(), observed.core->cycles()) << arm << " " << seed;
            ASSERT_EQ(plain.core->counters().by_class, observed.core->counters().by_class)
                << arm << " " << seed;
            ASSERT_EQ(plain.core->history(8), observed.core->history(8)) << arm << " " << seed;
        }
    }
}

TEST_P(Arm, EveryPartitionGivesTheSecretOfTheRiscVCore) {
    for (const std::string protocol : {"sike-toy", "csidh-toy"}) {
        const boost::json::value expected = run_scenario(protocol).json().at("outputs");
        for (const Words& variant : std::vector<Words>{
                 {"workload.partition=controller", "workload.driver=sleep"},
                 {protocol == "sike-toy" ? "workload.partition=curve" : "workload.partition=field",
                  "workload.driver=poll"},
                 {"workload.partition=software", protocol == "sike-toy"
                                                     ? "workload.arithmetic=montgomery-c"
                                                     : "workload.arithmetic=montgomery-asm"}}) {
            const Outcome outcome = run_scenario(protocol, {core_setting(), variant[0], variant[1]});
            ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
            EXPECT_EQ(outcome.json().at("outputs"), expected) << protocol << " " << variant[0];
        }
    }
}

TEST_P(Arm, NoFigureDependsOnHowTheRunIsSimulated) {
    const CoreProject project(
        GetParam(), {{"main.c", firmware_source("interrupted.c")}, {"ticks.h", firmware_source("ticks.h")}});
    const std::string image = project.build({});
    const std::string wait_states =
        GetParam().name == "cortex-m4" ? "memory.wait_states=5" : "memory.wait_states=0";
    const auto run = [&](const std::string& setting, const Words& more = {}) {
        return run_scenario(image, {"input.period=3101", wait_states, setting}, more);
    };
    const Outcome plain = run("simulation.dmi=true");
    EXPECT_EQ(output(plain, "sum"), output(run("input.period=0000"), "sum"));
    EXPECT_NE(output(plain, "ticks"), "00000000");
    for (const std::string setting :
         {"simulation.dmi=false", "simulation.quantum_us=0.01", "simulation.quantum_us=100000"})
        EXPECT_EQ(figures(run(setting)), figures(plain)) << setting;
    EXPECT_EQ(figures(run("trace.detail=full", {"--vcd", project.scratch.path("t.vcd")})), figures(plain));
}

TEST_P(Arm, AFaultNamesItsPlaceItsCallersAndItsInstruction) {
    const CoreProject project(GetParam(), {{"main.c", R"(#include <isovp.h>
        ISOVP_INPUT unsigned char mode;
        __attribute__((noipa)) int inner(int n) {
            if (mode == 0) *(volatile int*)0x90000000 = n;
            if (mode == 1) __builtin_trap();
            while (mode == 2) {}
            if (mode == 3) __asm__ volatile("wfi");
            return 3 * inner(n + 1) / (n | 1);
        }
        int main(void) { return 1 + inner(0); })"}});
    const std::string image = project.build();
    const Outcome store = isovp({"run", image});
    EXPECT_EQ(store.exit_code, 3);
    for (const char* part : {"store access fault", "0x90000000", "main.c:4", "main.c:10", "str", "<- fails"})
        EXPECT_THAT(store.err + store.out, HasSubstr(part));
    expect_ending(run_scenario(image, {"input.mode=01"}), 3, "unhandled trap");
    expect_ending(run_scenario(image, {"input.mode=02"}), 3, "jumps to itself");
    expect_ending(run_scenario(image, {"input.mode=03"}), 3, "waits in wfi");
    expect_ending(run_scenario(image, {"input.mode=04"}), 3, "stack overflow");
}

TEST_P(Arm, TheLeakCheckFindsEachPlantedLeakAndNoneInTheProtocols) {
    const CoreProject project(GetParam(), {{"leaky.c", firmware_source("leaky.c")},
                                           {"main.routines", firmware_source("leaky.routines")}});
    const std::string image = project.build({});
    for (int mode = 0; mode <= 10; ++mode) {
        const Outcome outcome = isovp({"leak", image, "--set", fmt::format("input.mode={:02x}", mode)});
        EXPECT_EQ(outcome.exit_code, mode == 0 ? 0 : 1) << mode << outcome.out << outcome.err;
    }
    for (const auto& [protocol, partition] :
         {std::pair("sike-toy", "controller"), {"csidh-toy", "software"}}) {
        const Outcome outcome = isovp({"leak", protocol, "--set", core_setting(), "--set",
                                       std::string("workload.partition=") + partition});
        EXPECT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
    }
}

TEST_P(Arm, WhatExistsOnlyForRiscVIsRefusedByName) {
    const auto refused = [](Words settings, const std::string& message) {
        settings.push_back(core_setting());
        expect_bad_input(run_scenario("sike-toy", settings), message + " " + GetParam().name);
    };
    refused({"workload.partition=ise"}, "workload.partition cannot be ise on");
    refused({"coprocessor.link=custom"}, "coprocessor.link cannot be custom on");
    refused({"workload.partition=software", "workload.arithmetic=radix-asm"},
            "workload.arithmetic cannot be radix-asm on");
    refused({"cpu.multiply_cycles=2"}, "cpu.multiply_cycles does not apply to");
}

INSTANTIATE_TEST_SUITE_P(Cores, Arm, ::testing::ValuesIn(arm_cores));

}  // namespace
}  // namespace isovp::testing
