// What GDB's users know from a debug probe or from QEMU; and residues without a coprocessor.
#include "tests/support/cores.h"
#include "tests/support/debugger.h"
#include "tests/support/project.h"

namespace isovp::testing {
namespace {

class AsWithAProbe : public ::testing::TestWithParam<TestedCore> {
protected:
    void SetUp() override {
        if (!installed("gdb-multiarch") || !installed(GetParam().compiler))
            GTEST_SKIP() << "needs gdb-multiarch and " << GetParam().compiler;
    }
};

INSTANTIATE_TEST_SUITE_P(Cores, AsWithAProbe, ::testing::Values(rocket_core, cortex_m4, cortex_a72));

TEST_P(AsWithAProbe, LoadsHaltsAtABreakpointInstructionWatchesWhileSteppingAndStopsAtAnAssertion) {
    const std::string breakpoint = GetParam().name == "rocket"      ? "ebreak"
                                   : GetParam().name == "cortex-m4" ? "bkpt 1"
                                                                    : "brk 1";
    const CoreProject project(GetParam(), {{"main.c", R"(#include <assert.h>
        volatile unsigned limb = 1;
        static void check(int x) { assert(x == LIMB); }
        int main(void) {
            __asm__ volatile(")" + breakpoint + R"(");
            limb = 2;
            check(limb);
            return 0;
        })"}});
    const std::string old_image = project.scratch.path("old.elf");
    std::filesystem::rename(project.build({"PARTITION=software", "CFLAGS=-O0 -g -DLIMB=2"}), old_image);
    const std::string image = project.build({"PARTITION=software", "CFLAGS=-O0 -g -DLIMB=3"});
    const auto [run, said] = run_gdb_script(
        old_image, image, "load\ncontinue\nnext\nwatch limb\nnext\ndelete\ncontinue\nbacktrace\ncontinue\n");
    expect_in_order(said, {"Transfer rate", "SIGTRAP", "main.c:5", "limb = 2", "Old value = 1\nNew value = 2",
                           "SIGABRT", "in check (x=2)", "in main ()", "exited with code"});
    expect_ending(run, 1, "an assertion failed in check (main.c:3)");
}

TEST(AsWithQemu, AVectorRegisterShowsItsLanes) {
    if (!installed("gdb-multiarch") || !installed(cortex_a72.compiler))
        GTEST_SKIP() << "needs gdb-multiarch and a compiler";
    const CoreProject project(cortex_a72, {{"main.c", "int main(void) { return 0; }"}});
    const std::string image = project.build();
    // 0x3fc00000 is 1.5.
    expect_in_order(
        run_gdb_script(
            image, image,
            "set $v3.d.u = {0x3fc00000, 0x1ff}\nmaintenance flush register-cache\nprint $v3.s.f[0]\n"
            "print $v3.h.u[4]\nprint $v3.b.s[8] + 0\nprint $ESR_EL1\nkill\n")
            .said,
        {"$1 = 1.5", "$2 = 511", "$3 = -1", "$4 = 0"});
}

// 3^100 comes from Python.
TEST(Residues, AreShownWrittenAndWatchedInEveryArithmeticOfTheCpu) {
    if (!installed("gdb-multiarch")) GTEST_SKIP() << "there is no gdb-multiarch";
    const Project project(
        R"(static fp2 z ISOVP_SLOTS;
        __attribute__((noipa)) void look(const fp* on_stack) { (void)on_stack; }
        int main(void) {
            fp local;
            slot_set(isovp_slot(&local), (const uint8_t[]){3}, 1);
            raise_to_100(&z, &local);
            look(&local);
            slot_mul(isovp_slot(&z.im), isovp_slot(&z.im), isovp_slot(&z.im));
            uint8_t low;
            slot_get(&low, 1, isovp_slot(&z.im));
            return low;
        })",
        "const p = 2^216 * 3^137 - 1\nstep raise_to_100(out z: fp2, x: fp) {\nz.re = x^100\nz.im = x\n}\n");
    for (const Words& options : {Words{"PARTITION=software", "ARITHMETIC=montgomery-c"},
                                 {"PARTITION=software", "ARITHMETIC=radix-c"},
                                 {"PARTITION=software", "ARITHMETIC=radix-asm", "CORE=ibex"},
                                 {"PARTITION=vector"}}) {
        const std::string image = project.build(options);
        const auto [run, said] = run_gdb_script(image, image, R"(break look
            continue
            print residues.z
            monitor slot z
            eval "monitor slot %p", on_stack
            set var residues.z.im = 11
            watch residues.z.im
            continue
            delete
            continue)");
        expect_in_order(said,
                        {"{re = 515377520732011331036461129765621272702107522001, im = 3}", "Old value = 11",
                         "z.re: slot 0x", " = 0x5a4653ca673768565b41f775d6947d55cf3813d1\nz.im: slot 0x",
                         " = 0x3\nslot 0x", " = 0x3\n"});
        expect_ending(run, 1, "exited with 121");
    }
}

}  // namespace
}  // namespace isovp::testing
