// What the SDK gives a program beside the coprocessor: C++, the C library and its arguments.
#include "tests/support/cores.h"

namespace isovp::testing {
namespace {

const std::string cxx_program = R"(#include <assert.h>
#include <errno.h>
#include <isovp.h>
#include <isovp/interrupts.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "routines.h"

struct Formula {
    virtual ~Formula() = default;
    virtual int at(uint8_t x) const = 0;
};
static fp operand ISOVP_SLOTS, result ISOVP_SLOTS;
struct Side : Formula {
    int at(uint8_t x) const override {
        slot_set(isovp_slot(&operand), &x, 1);
        curve_side(&result, &operand);
        slot_get(&x, 1, isovp_slot(&result));
        return x;
    }
};
static struct Global {
    Global() { puts("constructed"); }
    ~Global() { puts("destroyed"); }
} global;

int main(int argc, char** argv) {
    for (int i = 0; i < argc; ++i) printf("[%s]", argv[i]);
    assert(argv[argc] == nullptr && argc != 2);
    Formula* volatile formula = new Side;
    volatile double two = 2;
    static jmp_buf back;
    if (setjmp(back) == 0) longjmp(back, 1);
    strtol("99999999999999999999999", nullptr, 10);
    printf("\n%d %.4f %d\n", formula->at(3), sqrt(two), errno == ERANGE);
    delete formula;
    while (clock() < CLOCKS_PER_SEC / 50) {}
    return (int)time(nullptr);
})";

class Runtime : public ::testing::TestWithParam<TestedCore> {};

TEST_P(Runtime, TakesCxxAssertClockAndArguments) {
    if (!installed(GetParam().compiler)) GTEST_SKIP() << "needs " << GetParam().compiler;
    const CoreProject project(
        GetParam(),
        {{"main.cpp", cxx_program}, {"main.routines", content_of(ISOVP_SOURCE "/sw/project/main.routines")}});
    const std::string image = project.build(
        {GetParam().name == "ibex" ? "PARTITION=software" : "PARTITION=controller", "CPPFLAGS=-Werror"});
    const Outcome outcome = run_scenario(image, {R"(workload.arguments= -n  "two words" it"'"s '')"});
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_EQ(outcome.err, "constructed\n[firmware][-n][two words][it's][]\n31 1.4142 1\ndestroyed\n");
    EXPECT_NEAR(number_at(outcome, "/time_s"), 0.02, 1e-4);

    const Outcome failed = run_scenario(image, {"workload.arguments=one"});
    expect_ending(failed, 1, "exited with 134");
    EXPECT_THAT(failed.err, HasSubstr("argc != 2\" failed: file \"main.cpp\", line 33"));
    expect_bad_input(run_scenario(image, {"workload.arguments=" + std::string(256, 'x')}),
                     "ARGUMENT_BYTES=257");
}

INSTANTIATE_TEST_SUITE_P(Cores, Runtime,
                         ::testing::Values(TestedCore{"rocket", "riscv64-unknown-elf-g++"},
                                           TestedCore{"ibex", "riscv64-unknown-elf-g++"},
                                           TestedCore{"cortex-m4", "arm-none-eabi-g++"},
                                           TestedCore{"cortex-a72", "aarch64-linux-gnu-g++"}));

}  // namespace
}  // namespace isovp::testing
