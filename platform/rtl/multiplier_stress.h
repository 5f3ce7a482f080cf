// Drives a user's multiplier in all ways that its handshake allows, most of which no firmware comes to.
#pragma once

#include <random>

#include "ip/multiplier/multiplier.h"
#include "platform/rtl/multiplier_driver.h"
#include "platform/rtl/operand_stream.h"

namespace isovp {

/// Both tests throw RtlMistake. What they do follows from the design's seed alone.
class MultiplierStress {
public:
    /// All three must outlive it, and the driver must have no product in flight.
    MultiplierStress(const MultiplierRtl& design, const Multiplier& model, MultiplierDriver& driver);

    /// A few random products after each of several power-ups, and in each kind of traffic.
    void test_handshake();

    /// The kinds of traffic take turns.
    void test_operands(const OperandStream& operands);

    /// Such as "with products back to back": what was going on last.
    const std::string& circumstances() const { return circumstances_; }

private:
    struct Traffic {
        const char* description;
        Cycles longest_rest;   ///< before the first product; the rest is at least half of it
        Cycles longest_gap;    ///< by which an offer comes later than it could
        Cycles longest_stall;  ///< of `out_ready`
    };

    std::vector<Traffic> kinds_of_traffic() const;
    void burst(const Traffic& traffic, OperandStream& operands);
    void offer(const std::pair<Element, Element>& operands, Cycles gap);
    Cycles up_to(Cycles most) { return random_() % (most + 1); }

    const MultiplierRtl& design_;
    const Multiplier& model_;
    MultiplierDriver& driver_;
    std::mt19937_64 random_;
    std::string circumstances_;
    Cycles free_at_ = 0;  ///< the first cycle in which the handshake allows an offer
};

}  // namespace isovp
