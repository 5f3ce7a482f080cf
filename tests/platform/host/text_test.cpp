// Numbers, identifiers and digests of text.
#include <gtest/gtest.h>

#include "platform/host/digest.h"
#include "platform/host/text/scan.h"

namespace isovp::testing {
namespace {

TEST(Scan, TakesOnlyAWholeNumberThatFits) {
    EXPECT_EQ(number_in<int>("-12"), -12);
    EXPECT_EQ(number_in<unsigned>("fF", 16), 255U);
    EXPECT_EQ(number_in<double>("2.5e-1"), 0.25);
    for (const char* text : {"", "1 ", "1.0", "-1", "256"})
        EXPECT_FALSE(number_in<std::uint8_t>(text)) << text;
}

TEST(Scan, KnowsAnIdentifier) {
    EXPECT_TRUE(is_identifier("_a1"));
    for (const char* text : {"", "1a", "a-b", "é"}) EXPECT_FALSE(is_identifier(text)) << text;
}

// The example of FIPS 180-2.
TEST(Digest, IsSha256) {
    EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace isovp::testing
