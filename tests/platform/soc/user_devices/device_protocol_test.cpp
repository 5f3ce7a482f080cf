// What TLM-2.0's base protocol allows a user's device to do, and what its DMA means to the CPU.
#include "tests/support/cores.h"
#include "tests/support/test_devices.h"

namespace isovp::testing {
namespace {

TEST(DeviceProtocol, ATargetMayBeNonBlockingAndUseExtensions) {
    const Scratch scratch;
    const std::string image =
        device_firmware(scratch, "li t0, 77\nsw t0, 0(s0)\nlw t1, 0(s0)\nbne t0, t1, fail");
    const Outcome outcome = run_scenario(image, with_device({"device.mine.kind=phased"}));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_EQ(number_at(outcome, "/cpu/stall_cycles"), 2 * 50 / 5);
}

TEST(DeviceProtocol, DmaMayStreamAndLeaveBytesOut) {
    const Scratch scratch;
    const auto move = [&](const std::string& firmware, const std::string& width, const std::string& enables) {
        return run_scenario(device_firmware(scratch, firmware),
                            with_device({"device.mine.kind=mover", "device.mine.streaming_width=" + width,
                                         "device.mine.enables=b" + enables}));
    };
    const std::string print_memory = R"(
        la s1, count
        li t0, 0x2e2e2e2e2e2e2e2e
        sd t0, 0(s1)
        sw s1, 0(s0)
        li t1, 0x10000000
        ld t0, 0(s1)
    1:  sb t0, 0(t1)
        srli t0, t0, 8
        bnez t0, 1b)";
    EXPECT_EQ(move(print_memory, "8", "").err, "abcdefgh");
    EXPECT_EQ(move(print_memory, "8", "110").err, "ab.de.gh");
    EXPECT_EQ(move(print_memory, "4", "").err, "efgh....");
    EXPECT_EQ(move(print_memory, "3", "11110000").err, "dbc.....");
    expect_ending(move(print_memory, "0", ""), 3, "access fault");

    const auto to = [](const std::string& address) { return "li t0, " + address + "\nsw t0, 0(s0)"; };
    EXPECT_EQ(move(to("0x10000000"), "1", "1101").err, "abdefh");  // the UART
    EXPECT_EQ(move(to("0x700000fc"), "4", "").err, "got 8 bytes, 4 at a time\n");
    expect_ending(move(to("0x700000fc"), "8", ""), 3, "access fault");
}

TEST(DeviceProtocol, DmaEndsAReservationOfWhatItWrites) {
    // DMA writes 8 bytes at `offset` from the reserved word. The exit code is the conditional store's status.
    const std::string source = R"c(#include <isovp.h>
        #include <stdint.h>
        ISOVP_INPUT uint8_t offset;
        static uint32_t words[32] __attribute__((aligned(64)));
        #if defined(__riscv)
        #define SEQUENCE "lr.w %0, (%1); sw %2, (%3); sc.w %0, %2, (%1)"
        #elif defined(__arm__)
        #define SEQUENCE "ldrex %0, [%1]; str %2, [%3]; strex %0, %2, [%1]"
        #else
        #define SEQUENCE "ldxr %w0, [%1]; str %w2, [%3]; stxr %w0, %w2, [%1]"
        #endif
        int main(void) {
            uint32_t status;
            __asm__ volatile(SEQUENCE : "=&r"(status)
                             : "r"(words), "r"((char*)words + offset), "r"((uintptr_t)0x70000000) : "memory");
            return status;
        })c";
    // For the offsets 0, 8 and 64.
    for (const auto& [core, statuses] :
         {std::pair(rocket_core, "100"), {cortex_a72, "110"}, {cortex_m4, "000"}}) {
        if (!installed(core.compiler)) continue;
        const CoreProject project(core, {{"main.c", source}});
        const std::string image = project.build();
        std::string found;
        for (const std::string offset : {"00", "08", "40"}) {
            const Words settings = with_device({"device.mine.kind=mover", "input.offset=" + offset});
            found += std::to_string(run_scenario(image, settings).exit_code);
        }
        EXPECT_EQ(found, statuses) << core;
    }
}

TEST(DeviceProtocol, ADeviceCannotChangeTheResolutionOfTime) {
    expect_bad_input(run_scenario("sike-toy", with_device({"device.mine.kind=coarse"})), "time resolution");
}

}  // namespace
}  // namespace isovp::testing
