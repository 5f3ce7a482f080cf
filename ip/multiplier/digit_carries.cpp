#include "ip/multiplier/digit_carries.h"

namespace isovp {
namespace {

/// The operands of an estimate are this much longer than the quotient. What is cut off each of them then
/// changes it by less than a quarter.
constexpr unsigned guard_bits = 3;

/// In the module's parameter QuotientBits.
constexpr unsigned bits_of_a_length = 16;

}  // namespace

PipelinedCircuit digit_settle(const Radix& radix, unsigned stages) {
    const double bits = bit_length(radix.radix);
    const double digits = radix.digits;
    const Structure comparison = constant_adder(bits) + multiplexers(bits) + gates(bits);
    const Structure carry = with_luts(incrementer(bits) + multiplexers(bits) + gates(bits), bits);
    const LogicPath choice = fanning_out(bits) + through_gates(1);
    return PipelinedCircuit(comparison.times(digits), through_comparator(bits) + choice)
        .then_registers(digits * (bits + 2), stages - 1)
        .then({carry.times(digits) + adders(2 * digits), through_adder(digits) + through_gates(3) + choice})
        .then_registers(digits * bits);
}

bool has_room_for_carries(const Radix& radix) { return radix.radix > 2 && radix.top > 1; }

DigitCarries::Division::Division(const BigInt& base, unsigned quotient_bits)
    : shift(mpz_scan1(base.get_mpz_t(), 0)),
      odd(base >> shift),
      odd_bits(bit_length(odd - 1)),
      quotient_bits(quotient_bits),
      reciprocal((BigInt(1) << (quotient_bits + odd_bits + guard_bits - 1)) / odd) {}

BigInt DigitCarries::Division::estimate(const BigInt& column) const {
    const BigInt top = column >> shift << guard_bits >> odd_bits;
    return top * reciprocal >> (quotient_bits + 2 * guard_bits - 1);
}

// Nothing is cut off the column if the odd part is short, and nothing off the reciprocal if it is 1.
BigInt DigitCarries::Division::largest_remainder() const {
    const BigInt multiples = odd == 1 ? BigInt(0) : odd + odd / (odd_bits <= guard_bits ? 4 : 2);
    return ((multiples + 1) << shift) - 1;
}

DigitCarries::DigitCarries(const Radix& radix, Digits::Unpacked largest, unsigned levels,
                           std::optional<unsigned> stages)
    : radix_(radix),
      passes_(passes_for(radix, std::move(largest))),
      estimate_(longest_quotient() + guard_bits, levels, stages),
      remainder_(passes_[0][0].odd_bits + 1, levels, stages) {}

std::vector<DigitCarries::Pass> DigitCarries::passes_for(const Radix& radix, Digits::Unpacked largest) {
    const unsigned n = radix.digits;
    std::vector<Pass> passes;
    for (bool settles = false; !settles;) {
        Pass& pass = passes.emplace_back();
        Digits::Unpacked next(n);
        for (unsigned k = 0; k < n; ++k) {
            const BigInt quotient = largest[k] / radix.base(k);
            pass.emplace_back(radix.base(k), std::max(bit_length(quotient), 1U));
            next[k] += std::min(largest[k], pass.back().largest_remainder());
            next[(k + 1) % n] += quotient;
        }
        largest = std::move(next);
        // If all were at their limit, their value would be 2p.
        settles = largest[0] < 2 * radix.radix - 2;
        for (unsigned k = 1; k < n; ++k) settles = settles && largest[k] <= 2 * radix.base(k) - 2;
    }
    return passes;
}

unsigned DigitCarries::longest_quotient() const {
    unsigned longest = 0;
    for (const Pass& pass : passes_) {
        for (const Division& division : pass) longest = std::max(longest, division.quotient_bits);
    }
    return longest;
}

void DigitCarries::divide(Digits::Unpacked& columns, Corrections& taken) const {
    const unsigned n = radix_.digits;
    for (const Pass& pass : passes_) {
        Digits::Unpacked next(n);
        for (unsigned k = 0; k < n; ++k) {
            const BigInt quotient = pass[k].estimate(columns[k]);
            const BigInt remainder = columns[k] - quotient * radix_.base(k);
            note(taken, "quotient that is one too small", remainder >= radix_.base(k));
            next[k] += remainder;
            next[(k + 1) % n] += quotient;
        }
        columns = std::move(next);
    }
}

// isovp_digit_division.sv.
PipelinedCircuit DigitCarries::circuit_of(std::size_t pass, std::size_t digit) const {
    const auto& [shift, odd, odd_bits, quotient_bits, reciprocal] = passes_[pass][digit];
    const unsigned top_bits = quotient_bits + guard_bits;
    const ProductShape estimate{top_bits, top_bits, 2 * top_bits, reciprocal};
    const ProductShape multiple{std::min(quotient_bits, odd_bits + 1), odd_bits + 1, odd_bits + 1, odd};
    PipelinedCircuit circuit = pass == 0 ? estimate_.circuit(estimate) : pipelined_product(estimate, 1);
    // Only the upper half of the estimate is kept.
    if (circuit.structure().dsp > 1) circuit.beside(registers(-1.0 * top_bits));
    if (pass == 0)
        circuit.then(remainder_.circuit(multiple)).beside(registers(quotient_bits * remainder_.stages()));

    // A later pass has its short multiple in the same tree of adders as the subtraction. The last pass has
    // the sum there too.
    const bool is_last = pass + 1 == passes_.size();
    const double low_bits = shift + odd_bits + 1;
    const double sum_bits = shift + odd_bits + (is_last ? 1 : passes_[pass + 1][digit].quotient_bits);
    circuit.beside(registers(low_bits * circuit.stages()));
    if (pass != 0)
        circuit.then(
            {pipelined_product(multiple, 0).structure(), through_carry_save_tree(multiple.a_bits + 2)});
    const LogicPath path = through_adder(sum_bits) + (is_last ? LogicPath() : through_adder(odd_bits + 1));
    return circuit.then({adders(odd_bits + 1 + low_bits), path.with_carry_bits(sum_bits)})
        .then_registers(sum_bits);
}

// The lowest column is the largest.
PipelinedCircuit DigitCarries::circuit() const {
    PipelinedCircuit all;
    for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
        all.then(circuit_of(pass, 0));
        for (std::size_t digit = 1; digit < radix_.digits; ++digit)
            all.beside(circuit_of(pass, digit).structure());
    }
    return all.then(digit_settle(radix_, 2));
}

std::vector<RtlParameter> DigitCarries::rtl_parameters() const {
    BigInt lengths = 0;
    unsigned bits = 0;
    for (const Pass& pass : passes_) {
        for (const Division& division : pass) {
            lengths += BigInt(division.quotient_bits) << bits;
            bits += bits_of_a_length;
        }
    }
    const unsigned longest = longest_quotient();
    return {{"Passes", passes_.size()},
            {"QuotientBits", lengths, bits},
            {"LongestQuotient", longest},
            {"RadixReciprocal", Division(radix_.radix, longest).reciprocal, longest + guard_bits},
            {"TopReciprocal", Division(radix_.top, longest).reciprocal, longest + guard_bits},
            {"EstimateLevels", estimate_.levels()},
            {"EstimateStages", estimate_.stages()},
            {"RemainderLevels", remainder_.levels()},
            {"RemainderStages", remainder_.stages()}};
}

}  // namespace isovp
