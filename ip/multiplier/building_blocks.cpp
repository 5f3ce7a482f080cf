#include "ip/multiplier/building_blocks.h"

namespace isovp {

unsigned tree_depth(unsigned count) { return bit_length(count - 1); }

IntegerMultiplier IntegerMultiplier::pipelined(unsigned a_bits, unsigned b_bits) {
    return {a_bits, b_bits, 1 + tree_depth(divide_up(std::max(a_bits, b_bits), dsp_bits))};
}

Structure IntegerMultiplier::structure() const {
    return array() + registers(1.0 * stages * (a_bits + b_bits));
}

// On an FPGA, LUTs add the product of each DSP block to those of the others.
Structure IntegerMultiplier::array() const {
    Structure array;
    array.word_multipliers = a_bits / block_bits * (b_bits / block_bits);
    array.dsp = divide_up(a_bits, dsp_bits) * divide_up(b_bits, dsp_bits);
    array.luts = (array.dsp - 1) * 2 * dsp_bits;
    return array;
}

// Each product also goes into an accumulator.
Activity IntegerMultiplier::work(double issue_count) const {
    return pass_through(structure() + adders(a_bits + b_bits)).times(issue_count);
}

double changing_words(const BigInt& value, unsigned bits_each, unsigned words) {
    const BigInt before = value << bits_each;
    const BigInt changes = (value ^ before) & ((BigInt(1) << bits_each * words) - 1);
    return std::min<double>(2.0 * ones_in(changes) / bits_each, words);
}

BarrettDivider::BarrettDivider(const BigInt& divisor, unsigned k)
    : shift_(mpz_scan1(divisor.get_mpz_t(), 0)),
      odd_(divisor >> shift_),
      k_(std::max(k, shift_ + bit_length(odd_)) - shift_),
      reciprocal_((BigInt(1) << k_) / odd_) {}

BigInt BarrettDivider::divide(BigInt& value, Corrections& taken, std::string_view correction) const {
    const BigInt high = value >> shift_;
    BigInt quotient = high * reciprocal_ >> k_;  // too small by 1 at most
    BigInt remainder = high - quotient * odd_;
    if (note(taken, correction, remainder >= odd_)) {
        remainder -= odd_;
        ++quotient;
    }
    value += (remainder - high) << shift_;
    return quotient;
}

}  // namespace isovp
