// Counting an FPGA's resources in the hierarchy that Yosys lists.
#include "platform/synthesis/fpga_statistics.h"

#include <gtest/gtest.h>

#include "ip/core/error.h"

namespace isovp::testing {
namespace {

TEST(FpgaStatistics, AModuleCountsOnceForEachOfItsInstancesAtAnyDepth) {
    const auto used = read_fpga_statistics(
        "=== top ===\nmiddle 2\nleaf 1\nFDRE 7\n=== middle ===\n3 leaf\n=== leaf ===\nLUT6 5\nRAMB18E1 1\n",
        "top");
    EXPECT_EQ(used.at("top").flip_flops, 7);
    EXPECT_EQ(used.at("middle").luts, 0);
    EXPECT_EQ(used.at("leaf").luts, (2 * 3 + 1) * 5);
    EXPECT_EQ(used.at("leaf").bram36, 3.5);
}

TEST(FpgaStatistics, AHierarchyWithoutEndIsRefused) {
    for (const char* text : {"=== top ===\ntop 1\n", "=== top ===\na 3\n=== a ===\ntop 3\n",
                             "=== top ===\na 4000000000\n=== a ===\nLUT1 4000000000\n"})
        EXPECT_THROW(read_fpga_statistics(text, "top"), InputError) << text;
}

}  // namespace
}  // namespace isovp::testing
