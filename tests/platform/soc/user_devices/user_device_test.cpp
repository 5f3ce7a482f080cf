// Users' devices on the bus, and the memory map.
#include "tests/support/cores.h"
#include "tests/support/debugger.h"
#include "tests/support/project.h"
#include "tests/support/test_devices.h"
#include "tests/support/waveform.h"

namespace isovp::testing {
namespace {

using ::testing::ContainsRegex;

Outcome show(const Words& settings) {
    return isovp(Words{"show", "sike-toy", "--json", "-"} + set_options(settings));
}

/// The project of `isovp sdk --device`, with the engine that this build has compiled from the same source.
class DmaProject {
public:
    explicit DmaProject(const std::string& core = "rocket") {
        isovp({"sdk", scratch.path(), "--device"});
        std::filesystem::copy(ISOVP_BUILD "/tests/dma_engine.so", scratch.path("dma.so"));
        const Outcome made =
            run_program({"make", "-s", "-C", scratch.path(), "-o", "dma.so", "CORE=" + core});
        EXPECT_EQ(made.exit_code, 0) << made.err;
    }

    Scratch scratch;
    const std::string scenario = scratch.path("scenario.toml");
};

// The scenario expects 1496, which is 16·17·33/6.
void expect_one_report(const std::string& scenario) {
    const Outcome fine = run_scenario(scenario, {"simulation.quantum_us=1"});
    EXPECT_EQ(fine.exit_code, 0) << fine.err;
    EXPECT_EQ(figures(fine), figures(run_scenario(scenario, {"simulation.quantum_us=5000"})));
    EXPECT_EQ(figures(fine),
              figures(run_scenario(scenario, {"simulation.dmi=false", "cpu.engine=interpreter"})));
}

TEST(UserDevice, TheProjectBuildsFromTheInstalledProgramAndGivesOneReport) {
    const Scratch scratch;
    ASSERT_EQ(run_program({ISOVP_CMAKE, "--install", ISOVP_BUILD, "--prefix", scratch.path("usr")}).exit_code,
              0);
    run_program({scratch.path("usr/bin/isovp"), "sdk", scratch.path("mine"), "--device"});
    EXPECT_EQ(content_of(scratch.path("usr/include/isovp/device.h")),
              content_of(scratch.path("mine/sdk/host/isovp/device.h")));
    const Outcome made = run_program({"make", "-s", "-C", scratch.path("mine"), "HOST_CXXFLAGS=-O0", "run"});
    ASSERT_EQ(made.exit_code, 0) << made.err;
    EXPECT_THAT(made.out, HasSubstr("The sum is 1496."));
    expect_one_report(scratch.path("mine/scenario.toml"));
}

using ArmUserDevice = OnArmCore;

TEST_P(ArmUserDevice, TheProjectRunsOnThisBoardToo) {
    expect_one_report(DmaProject(GetParam().name).scenario);
}

INSTANTIATE_TEST_SUITE_P(Cores, ArmUserDevice, ::testing::ValuesIn(arm_cores));

TEST(UserDevice, ShowsInReportsTracesSweepsAndGdb) {
    const DmaProject project("ibex");
    const Scratch& scratch = project.scratch;
    const Outcome plain = run_scenario(project.scenario);
    constexpr double bytes = 16 * 32;
    EXPECT_NEAR(number_at(plain, "/energy_j/by_module/dma"), layout_energy * bytes * 0.5e-12, 1e-18);
    EXPECT_EQ(number_at(plain, "/area/by_module/dma/cell_mm2"), 0.01);
    EXPECT_EQ(number_at(plain, "/config/device/dma/interrupt"), 12);

    const Outcome traced =
        run_scenario(project.scenario, {"trace.detail=full"},
                     {"--vcd", scratch.path("t.vcd"), "--bus-trace", scratch.path("bus.txt")});
    EXPECT_EQ(figures(traced), figures(plain));
    const Waveform waveform(content_of(scratch.path("t.vcd")));
    // For each element, 8 cycles of 5 ns read it, and 8 words go to the window in 4 cycles each.
    EXPECT_EQ(waveform.time_high("soc.dma.busy"), 16U * (8 + 8 * 4) * 5000);
    EXPECT_GT(waveform.time_high("soc.dma.interrupt"), 0U);
    EXPECT_NEAR(waveform.integral("soc.power.dma_w"), layout_energy * bytes * 0.5e-12, 1e-15);
    EXPECT_THAT(content_of(scratch.path("bus.txt")), HasSubstr("dma+0x14"));

    // An FPGA adds one more module, beyond those that the page has colours for.
    EXPECT_EQ(run_scenario(project.scenario, {"power.technology=fpga7"}, {"--html", scratch.path("r.html")})
                  .exit_code,
              0);
    EXPECT_THAT(content_of(scratch.path("r.html")), HasSubstr(">dma</text>"));  // its box in the diagram

    const Outcome swept = isovp({"sweep", project.scenario, "--vary", "device.dma.bytes_per_cycle=4,32",
                                 "--out", scratch.path("sweep"), "--json", "-"});
    ASSERT_EQ(swept.exit_code, 0) << swept.err;
    EXPECT_THAT(content_of(scratch.path("sweep/results.csv")), HasSubstr("device.dma.bytes_per_cycle"));
    // Seven cycles less for each element.
    EXPECT_NEAR(number_at(plain, "/time_s") -
                    number_at(run_scenario(project.scenario, {"device.dma.bytes_per_cycle=32"}), "/time_s"),
                16 * 7 * 5e-9, 1e-12);

    // What `show` prints is a scenario again.
    EXPECT_EQ(figures(run_scenario(scratch.write("shown.toml", isovp({"show", project.scenario}).out))),
              figures(plain));
    expect_bad_input(isovp({"leak", project.scenario}), "cannot follow secrets through a device");

    if (!installed("gdb-multiarch")) return;
    const std::string image = scratch.path("firmware.elf");
    const auto [run, said] =
        run_gdb_script(project.scenario, image,
                       "watch operands[2]\ncontinue\nprint/x *(int*)0x70000010\ndelete\ncontinue\n");
    expect_in_order(said, {"New value = {bytes = \"\\003", "$1 = 0x10", "exited normally"});
    EXPECT_EQ(figures(run), figures(plain));
    EXPECT_EQ(run_gdb_script(project.scenario, image,
                             "break dma_finish\ncontinue\nmonitor reset\n"
                             "maintenance flush register-cache\ndelete\ncontinue\n")
                  .run.exit_code,
              0);
}

TEST(UserDevice, APlainTargetThatWaitsSeesTheCpusOwnTime) {
    const Scratch scratch;
    // A cycle takes 5 ns. The read comes one cycle after the counter's, and the write waits for 200 cycles.
    const std::string image = device_firmware(scratch, R"(
        li t0, 30000
    1:  addi t0, t0, -1
        bnez t0, 1b
        csrr t1, mcycle
        lw t2, 0(s0)
        addi t1, t1, 1
        li t3, 5
        mul t1, t1, t3
        bne t1, t2, fail
        li t0, 1000
        sw t0, 0(s0))");
    const auto run = [&](const std::string& quantum) {
        return run_scenario(image,
                            with_device({"device.mine.kind=stopwatch", "simulation.quantum_us=" + quantum}));
    };
    const Outcome outcome = run("5000");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(number_at(outcome, "/cpu/stall_cycles"), 200);
    EXPECT_THAT(outcome.err, HasSubstr("stopwatch: accessed"));
    EXPECT_EQ(figures(outcome), figures(run("1")));
}

TEST(UserDevice, TheCpuSeesEachDmaWriteAtItsTime) {
    const Scratch scratch;
    // The count is the number of whole periods of 20 cycles since the store. Each load checks that.
    const std::string image = device_firmware(scratch, R"(
        la s1, count
        li s2, 20
        li s3, 500
        csrr s4, mcycle
        sw s1, 0(s0)
    1:  csrr t0, mcycle
        lw t1, 0(s1)
        sub t0, t0, s4
        divu t0, t0, s2
        bne t0, t1, fail
        bltu t1, s3, 1b)");
    for (const std::string setting : {"simulation.quantum_us=5000", "simulation.quantum_us=0.013",
                                      "cpu.engine=translator", "simulation.dmi=false"}) {
        const Outcome outcome = run_scenario(image, with_device({setting, "device.mine.takes_power=true"}));
        ASSERT_EQ(outcome.exit_code, 0) << setting << outcome.err;
        EXPECT_NEAR(number_at(outcome, "/energy_j/by_module/mine"),
                    layout_energy * 1e-3 * number_at(outcome, "/time_s"), 1e-15);
    }
}

TEST(UserDevice, ItsInterruptReachesAHandlerOnEachBoardAndIsNamedInAStorm) {
    const std::string source = R"(#include <isovp/interrupts.h>
        #define DEVICE ((volatile uint32_t*)0x70000000)
        #define LINE ISOVP_DEVICE_LINE(12)
        static volatile uint32_t count, seen;
        static void serve(void) { seen = count; if (count == 7) DEVICE[1] = 0; }
        #if defined(__riscv)
        ISOVP_HANDLER void handler(void) { unsigned line = isovp_claim(); serve(); isovp_complete(line); }
        #elif defined(__arm__)
        void IRQ12_Handler(void) { serve(); }
        #else
        void IRQ_Handler(void) { unsigned line = isovp_claim(); serve(); isovp_complete(line); }
        #endif
        int main(void) {
            isovp_enable_line(LINE);
        #if defined(__riscv)
            ISOVP_CSR_WRITE(mtvec, handler);
            ISOVP_CSR_SET(mie, ISOVP_EXTERNAL_INTERRUPT);
            ISOVP_CSR_SET(mstatus, ISOVP_MSTATUS_MIE);
        #else
            isovp_unmask_interrupts();
        #endif
            DEVICE[0] = (uint32_t)(uintptr_t)&count;
            while (!seen) {}
            return seen != 7;
        })";
    for (const TestedCore& core : {rocket_core, cortex_m4, cortex_a72}) {
        if (!installed(core.compiler)) continue;
        const CoreProject project(core, {{"main.c", source}});
        const std::string image = project.build();
        const auto run = [&](const std::string& alarm) {
            return run_scenario(image,
                                with_device({"device.mine.interrupt=12", "device.mine.period_ns=10000",
                                             "device.mine.alarm=" + alarm, "simulation.max_time_s=0.001"}));
        };
        EXPECT_EQ(run("7").exit_code, 0) << core;
        const Outcome storm = run("8");
        expect_ending(storm, 3, "the line of mine is high");
        EXPECT_EQ(text_at(storm, "/stopped_at/kind"), "interrupt_storm");
    }
}

TEST(UserDevice, EachMistakeInItsTableOrLibraryGetsOneMessage) {
    const Scratch scratch;
    const auto library = [&](const std::string& name, const std::string& source) {
        run_program({ISOVP_CXX, "-x", "c", "-shared", "-fPIC", scratch.write(name + ".c", source), "-o",
                     scratch.path(name)});
        return "device.mine.library=" + scratch.path(name);
    };
    const std::vector<std::pair<Words, std::string>> cases = {
        {{"device.mine.address=0x10000080"},
         "device.mine.address: 0x10000080-0x1000017f overlaps uart at 0x10000000-0x100000ff"},
        {{"device.mine.address=0x88000000", "memory.size_mb=256"},
         "overlaps memory at 0x80000000-0x8fffffff"},
        {{"device.mine.address=0xffffff80"}, "would end beyond 0xffffffff"},
        {{"device.mine.interrupt=64"}, "interrupt 64 is taken by coprocessor"},
        {{"device.mine.interrupt=96"}, "must be from 1 to 95 on this board"},
        {{"device.mine.interrupt=5", "device.more.library=" + test_devices, "device.more.address=0",
          "device.more.size=4", "device.more.interrupt=5"},
         "interrupt 5 is taken by mine"},
        {{"device.more.size=4"}, "the device more has no library; set device.more.library"},
        {{"device.cpu.size=4"}, "the SoC has a cpu already"},
        {{"device.size=4"}, "write a table [device.NAME]"},
        {{"device.mine.alram=1"}, "device.mine.alram is no setting of this device; did you mean 'alarm'"},
        {{"device.mine.alarm=soon"}, "device.mine.alarm must be an integer"},
        {{"device.mine.alarm=1001"}, "from 0 to 1000, but is 1001"},
        {{"device.mine.kind=stopwatch", "device.mine.interrupt=5"}, "the device has no interrupt"},
        {{"device.mine.mistake=throws at once"}, "could not be built: no licence"},
        {{"device.mine.mistake=has no target"}, "has no target socket"},
        {{"device.mine.mistake=leaves a port open"}, "ticker.irq"},
        {{"device.mine.library=" + scratch.write("text.so", std::string(100, 'x'))},
         "'text.so' does not load"},
        {{"device.mine.library=" + scratch.write("cut.so", content_of(test_devices).substr(0, 5000))},
         "is cut short"},
        {{library("empty.so", "int nothing;")}, "defines no device"},
        {{library("later.so", "const unsigned isovp_device_entry[4] = {99};")},
         "was built for version 99 of <isovp/device.h>"},
        {{library("old.so", "const unsigned isovp_device_entry[4] = {1, 20201};")},
         "was built for SystemC 2.2.1"},
    };
    for (const auto& [settings, message] : cases)
        expect_bad_input(run_scenario("sike-toy", with_device(settings)), message);
    expect_bad_input(show(with_device({"cpu.core=cortex-m4", "device.mine.address=0xe000e000"})),
                     "overlaps system control");
    expect_bad_input(show(with_device({"cpu.core=cortex-a72", "device.mine.interrupt=112"})),
                     "taken by coprocessor");
}

TEST(UserDevice, OneThatFailsStopsTheRunWithItsName) {
    const Scratch scratch;
    const std::string image = device_firmware(scratch, "la s1, count\nsw s1, 0(s0)\nwfi");
    for (const auto& [mistake, message] :
         {std::pair("throws in an access", "the device mine threw: no such register"),
          {"throws in a thread", "the device mine threw: out of ticks"},
          {"asserts", "the device mine threw: assertion failed: count == 0"},
          {"stops", "a device called sc_stop"},
          {"never answers", "the device mine never answers"}})
        expect_ending(run_scenario(image, with_device({std::string("device.mine.mistake=") + mistake})), 3,
                      message);
}

TEST(MemoryMap, ShowListsWhatIsOnTheBus) {
    const std::string text = isovp({"show", "sike-toy"}).out;
    EXPECT_THAT(text, ContainsRegex("# +0x04000000 +0x043fffff +coprocessor +64\n"));
    EXPECT_THAT(text, ContainsRegex("# +0x80000000 +0x87ffffff +memory\n"));
    const auto entry = [](const Words& settings, const std::string& name) {
        const boost::json::value map = show(settings).json().at("memory_map");
        for (const boost::json::value& target : map.as_array()) {
            if (target.at("name").as_string() == name) return boost::json::serialize(target);
        }
        return std::string();
    };
    EXPECT_EQ(entry({"workload.partition=software"}, "coprocessor"), "");
    EXPECT_EQ(entry({"cpu.core=cortex-m4", "memory.size_mb=2"}, "sram"),
              R"({"name":"sram","address":536870912,"size":2097152})");
    EXPECT_EQ(entry(with_device({"device.mine.interrupt=9"}), "mine"),
              R"({"name":"mine","address":1879048192,"size":256,"interrupt":9})");
}

TEST(MemoryMap, MainMemoryHasTheSizeThatIsSet) {
    const Project project(R"(#include <stdlib.h>
        int main(void) { volatile char* big = malloc(4 << 20); char here; printf("%p %d\n", &here, big != 0); return 0; })");
    const std::string small = project.build({"MEMORY_MB=2"});
    EXPECT_THAT(run_scenario(small, {"memory.size_mb=2"}).err, ContainsRegex("0x801ff[0-9a-f]{3} 0"));
    const std::string large = project.build({"MEMORY_MB=1024"});
    EXPECT_THAT(run_scenario(large, {"memory.size_mb=1024"}).err, ContainsRegex("0xbffff[0-9a-f]{3} 1"));
    expect_bad_input(run_scenario("sike-toy", {"memory.size_mb=8"}), "is linked for 64 MiB");
    expect_bad_input(run_scenario("sike-toy", {"memory.size_mb=2049"}), "can be at most 2048 on rocket");
}

}  // namespace
}  // namespace isovp::testing
