// GDB inside the coprocessor's routines.
#include "tests/support/cores.h"
#include "tests/support/debugger.h"

namespace isovp::testing {
namespace {

/// Line 7 should add. With x = 3, the polynomial is then 1 + 2·3 + 3·9 = 34.
const std::string buggy_routines = R"(const p = 2^127 - 1
record point { x: fp, z: fp }

step multiply_add(inout y: fp, x: fp, c: fp) {
    let product = y * x
    y = product
    y = y - c
}

task evaluate(out y: fp, c: fp[3], x: fp) {
    y = c[2]
    for i in reverse 0..2 {
        multiply_add(y, x, c[i])
    }
}

step reuse(inout P: point, k: scalar, n: int) {
    let t = P.x + P.z
    let u = t * t
    t = u * P.x
    P = point(P.z, t * u)
}
)";

const std::string buggy_main = R"(#include <isovp.h>
#include "routines.h"
static fp c[3] ISOVP_SLOTS, argument ISOVP_SLOTS, value ISOVP_SLOTS;
static point Q ISOVP_SLOTS;
static scalar key ISOVP_SLOTS;
__attribute__((noipa)) static void set(fp* element, uint8_t n) { slot_set(isovp_slot(element), &n, 1); }
__attribute__((noipa)) static int low_byte(fp* element) { uint8_t n; slot_get(&n, 1, isovp_slot(element)); return n; }
int main(void) {
    for (int i = 0; i < 3; ++i) set(&c[i], i + 1);
    set(&argument, 3);
    set(&Q.x, 2);
    set(&Q.z, 5);
    isovp_write_slot(isovp_slot(&key), (const uint8_t[]){77}, 1);
    reuse(&Q, &key, 9);
    evaluate(&value, c, &argument);
    return low_byte(&value);
})";

class RoutineGdb : public ::testing::Test {
protected:
    void SetUp() override {
        if (!installed("gdb-multiarch")) GTEST_SKIP() << "there is no gdb-multiarch";
    }

    /// Returns whether the core's compiler is there.
    bool build(const TestedCore& core = rocket_core) {
        if (!installed(core.compiler)) return false;
        image = project
                    .emplace(core,
                             std::vector<std::pair<std::string, std::string>>{
                                 {"main.c", buggy_main}, {"main.routines", buggy_routines}})
                    .build({"PARTITION=controller"});
        return true;
    }

    /// The session must change no figure.
    std::string debug(const std::string& script) const {
        const auto [run, said] = run_gdb_script(image, image, script + "delete\ncontinue\n");
        EXPECT_EQ(figures(run), figures(run_scenario(image))) << said;
        return said;
    }

    std::optional<CoreProject> project;
    std::string image;
};

TEST_F(RoutineGdb, FindsAPlantedBugByABreakpointOnItsLineAndAWatchpoint) {
    for (const TestedCore& core : {rocket_core, cortex_m4, cortex_a72}) {
        if (!build(core)) continue;
        // 3·3 − 2 = 7, and 7·3 − 1 = 20.
        expect_in_order(debug("break main.routines:7\ncontinue\nbacktrace\nprint product\ndelete\n"
                              "watch residues.value\ncontinue\ncontinue\n"),
                        {"multiply_add (y=9, x=3, c=2) at main.routines:7", "y = y - c", "#1  evaluate (",
                         "c=...", "main.routines:13", "$1 = 9", "Old value = 3", "New value = 7",
                         "Old value = 7", "New value = 20", "exited with code 024"});
    }
}

TEST_F(RoutineGdb, StepsByLineAndByMicroOperationAndShowsVariablesAsTheSourceHasThem) {
    build();
    // t = 7, u = 49, t = 98, and P.z = 4802. The second t takes the slot of the first.
    expect_in_order(
        debug("break main.routines:18\ncontinue\nmonitor controller\nprint controller.r[3]\nprint k\n"
              "stepi\nprint t\nnext\nprint u\nprint t\nnext\nprint t\nprint P\nmonitor slot u\n"),
        {"let t = P.x + P.z", "$1 = 9", "$2 = 77", "let u = t * t", "$3 = 7", "t = u * P.x", "$4 = 49",
         "$5 = 7", "P = point(", "$6 = 98", "$7 = {x = 2, z = 5}", "command  reuse", "add [",
         "main.routines:18: let t", "u: slot ", " = 0x31"});
    expect_in_order(debug("break main.routines:11\ncontinue\nset can-use-hw-watchpoints 0\nwatch "
                          "y\ncontinue\ncontinue\ncontinue\n"),
                    {"New value = 3", "New value = 9", "New value = 7"});
    expect_in_order(debug("break multiply_add\ncontinue\nup\nprint i\nprint c\ncontinue\nup\nprint i\n"),
                    {"$1 = 1", "$2 = {1, 2, 3}", "$3 = 0"});
}

TEST_F(RoutineGdb, PrintsAndWatchesTheFirmwaresVariablesInSlots) {
    build();
    expect_in_order(debug("watch value\ncontinue\ndelete\nbreak exit\ncontinue\nprint key\nprint residues.Q\n"
                          "print residues.key\nmonitor slot Q\nmonitor slot c[1]\nmonitor slot valeu\n"),
                    {"Old value = {bytes", "evaluate (", "$1 = {bytes = \"M", "$2 = {x = 5, z = 4802}",
                     "$3 = 77", "Q.x: slot ", " = 0x5\nQ.z: slot ", " = 0x12c2\n", "c[1]: slot ", " = 0x2\n",
                     "did you mean 'value'"});
}

TEST_F(RoutineGdb, TakesBreakpointsInBothThreadsAndANewValue) {
    build();
    const std::string said = debug(
        "break low_byte\nbreak isovp_wait\nbreak main.routines:19\nbreak main.routines:5\n"
        "continue\ncontinue\ncontinue\ncontinue\ncontinue\n");
    expect_in_order(said,
                    {"Thread 2 hit Breakpoint 3", "Thread 1 hit Breakpoint 1", "Thread 1 hit Breakpoint 2",
                     "multiply_add (y=3, x=3, c=2)", "multiply_add (y=7, x=3, c=1)"});
    // With x = 4, it is (3·4 − 2)·4 − 1.
    const auto [run, changed] =
        run_gdb_script(image, image, "break main.routines:11\ncontinue\nset var x = 4\ncontinue\n");
    expect_ending(run, 1, "exited with 39");
}

TEST_F(RoutineGdb, BreaksAtAStepThatABuiltInTaskInlines) {
    const Scratch scratch;
    const std::string elf = scratch.path("sike.elf");
    isovp({"show", "sike-toy", "--elf", elf});
    const auto [run, said] = run_gdb_script(
        "sike-toy", elf, "break ladder_step\ncontinue\nbacktrace\nstepi 20\ninfo locals\ndelete\ncontinue\n");
    expect_in_order(said, {"#0  ladder_step (", ".routines:", "#1  ", "exited normally"});
    EXPECT_EQ(figures(run), figures(run_scenario("sike-toy")));
}

}  // namespace
}  // namespace isovp::testing
