// The cycles of the field ALU's operations, worked out by hand from the manual's table.
#include "ip/falu/falu.h"

#include <gtest/gtest.h>

namespace isovp::testing {
namespace {

using Span = std::pair<Cycles, Cycles>;

class LoneFalu final : public sc_core::sc_module {
public:
    LoneFalu(const sc_core::sc_module_name& name, const FaluConfig& config, const BigInt& prime)
        : sc_module(name), falu_("falu", clock_, config, prime), port_("port", clock_, words()) {
        port_.bind(falu_.socket);
    }

    /// The cycles of the start and of the result, for operands that are there from `earliest` on.
    Span run(FieldOperation operation, Cycles earliest, std::uint32_t argument = 0) {
        Element result{};
        const Element operand{1};
        const Reservation reservation =
            port_.execute(operation, argument, result.data(), operand.data(), operand.data(), earliest);
        return {reservation.start, reservation.done};
    }

private:
    unsigned words() const { return falu_.multiplier().representation().words(); }

    Clock clock_{1000};
    Falu falu_;
    ArithmeticPort<Falu> port_;
};

const BigInt mersenne_61 = (BigInt(1) << 61) - 1;

FaluConfig falu_with(const MultiplierConfig& multiplier) {
    FaluConfig config;
    config.add_latency = 3;
    config.multiplier = multiplier;
    return config;
}

const MultiplierConfig ten_cycles = {"generic", {{"latency", 10}, {"interval", 1}}};

TEST(Falu, AProductWithAnIntegerTakes64PassesWhateverTheFactor) {
    LoneFalu falu("lone", falu_with(ten_cycles), mersenne_61);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    EXPECT_EQ(falu.run(FieldOperation::scale, 0, 0), Span(0, 192));
    EXPECT_EQ(falu.run(FieldOperation::mul, 1), Span(1, 11));
    // The last pass starts in 189.
    EXPECT_EQ(falu.run(FieldOperation::copy, 2), Span(190, 193));
    EXPECT_EQ(falu.run(FieldOperation::scale, 200, 0x80000001), Span(200, 392));
}

TEST(Falu, ALongerScaleLatencyIsRoundedUpToWholePasses) {
    FaluConfig config = falu_with(ten_cycles);
    config.scale_latency = 200;
    LoneFalu falu("lone", config, mersenne_61);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    EXPECT_EQ(falu.run(FieldOperation::scale, 0, 5), Span(0, 201));
}

// With p = 2^64 + 13 and a radix of 2^8, M = 59p, since 13 × 59 = 3 × 256 − 1. Elements are below 118p, so
// their quotient by p has 7 bits. Nine digits hold 4M, and a product takes 3 × 9 + 4 cycles.
TEST(Falu, UnreducedElementsTakeAPassForEachBitOfTheirQuotient) {
    FaluConfig config = falu_with({"systolic", {{"digit_bits", 8}, {"ways", 2}}});
    LoneFalu falu("lone", config, (BigInt(1) << 64) + 13);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    EXPECT_EQ(falu.run(FieldOperation::is_zero, 0), Span(0, 7 * 3));
    EXPECT_EQ(falu.run(FieldOperation::leave, 100), Span(100, 100 + 31 + 7 * 3));
    // The other way is free, but the adder is held until the last pass has started in 149.
    EXPECT_EQ(falu.run(FieldOperation::enter, 101), Span(150, 150 + 31 + 7 * 3));
    EXPECT_EQ(falu.run(FieldOperation::mul, 151), Span(151, 151 + 31));
    EXPECT_EQ(falu.run(FieldOperation::add, 152), Span(200, 203));
}

}  // namespace
}  // namespace isovp::testing
