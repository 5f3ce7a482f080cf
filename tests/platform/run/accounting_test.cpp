// What a run's figures count beside the obvious: the commands that outlast a region, and the heap.
#include "tests/support/cores.h"

namespace isovp::testing {
namespace {

TEST(Regions, OneHasTheCommandsThatItSentWhetherOrNotItWaitsForThem) {
    const CoreProject project(rocket_core, {{"main.routines", R"(
        const p = 2^255 - 19
        step power(inout y: fp) { y = y^(2^100) })"},
                                            {"main.c", R"(
        #include <isovp.h>
        #include "routines.h"
        ISOVP_INPUT uint8_t waits;
        static fp y ISOVP_SLOTS;
        static void powers(const char* region, int count) {
            ISOVP_REGION_BEGIN(region);
            while (count-- > 0) power(&y);
            if (waits) isovp_wait();
            ISOVP_REGION_END();
        }
        int main(void) {
            slot_set(isovp_slot(&y), (const uint8_t[]){3}, 1);
            isovp_wait();
            powers("setup", 3);
            powers("none", 0);
            powers("one", 1);
            isovp_wait();
            return 0;
        })"}});
    const std::string image = project.build({});
    const Outcome waiting = run_scenario(image, {"input.waits=01"});
    const Outcome hasty = run_scenario(image);
    ASSERT_EQ(hasty.exit_code, 0) << hasty.err;
    EXPECT_EQ(number_at(hasty, "/regions/0/products"), 300);
    EXPECT_EQ(number_at(hasty, "/regions/1/products"), 0);
    EXPECT_EQ(number_at(hasty, "/regions/2/products"), 100);
    EXPECT_EQ(number_at(hasty, "/regions/1/coprocessor_cycles"), 0);
    EXPECT_GT(number_at(hasty, "/regions/1/time_s"), 0);
    for (const char* figure : {"/regions/0/time_s", "/regions/0/energy_j", "/regions/0/coprocessor_cycles",
                               "/regions/2/time_s", "/regions/2/energy_j", "/measured/time_s"})
        EXPECT_NEAR(number_at(hasty, figure) / number_at(waiting, figure), 1, 0.05) << figure;
}

TEST(MainMemory, HoldsTheHeapThatTheFirmwareHasTaken) {
    const CoreProject project(rocket_core, {{"main.c", R"(
        #include <isovp.h>
        #include <stdint.h>
        #include <stdlib.h>
        ISOVP_INPUT uint8_t kib;
        void* volatile block;
        int main(void) { return kib != 0 && (block = malloc(1024 * kib)) == NULL; })"}});
    const std::string image = project.build();
    const auto memory_kib = [&](int heap_kib) {
        return number_at(run_scenario(image, {fmt::format("input.kib=[{}]", heap_kib)}),
                         "/area/memory_bits") /
               8192;
    };
    EXPECT_NEAR(memory_kib(100) - memory_kib(0), 100, 2);
}

}  // namespace
}  // namespace isovp::testing
