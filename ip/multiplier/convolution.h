// The array of `radix` that multiplies two numbers of n digits modulo Xⁿ − e, as isovp_convolution.sv and
// isovp_paired_convolution.sv build it. With tables of constants for the second number, it also converts.
#pragma once

#include "ip/multiplier/digits.h"
#include "ip/multiplier/karatsuba.h"
#include "ip/multiplier/multiplier.h"

namespace isovp {

class Convolution {
public:
    /// With all rows, the first level of Karatsuba's method is across the digits: one product of two sums
    /// replaces aᵢbⱼ + aⱼbᵢ. The other levels, and `stages`, are those of each digit multiplier.
    Convolution(const Radix& radix, unsigned rows, unsigned levels, std::optional<unsigned> stages);

    static Parameter rows_parameter() {
        return {"rows", 0, 64, 0, "Rows of n digit multipliers; 0 for all n, a product every cycle"};
    }

    /// The levels of Karatsuba's method that are left for an integer multiplier.
    unsigned inner_levels() const { return inner_levels_; }

    Digits::Unpacked columns(const Digits::Unpacked& a, const Digits::Unpacked& b) const;

    /// The most that each column can be, in a product or when a plain residue enters.
    Digits::Unpacked largest_columns() const;

    /// Also enough for an element that leaves.
    unsigned column_bits() const;

    Cycles interval() const { return divide_up(radix_.digits, rows_); }
    Cycles latency() const;

    Structure structure() const;
    Activity work() const;
    std::vector<LogicPath> paths() const;

    /// Those that its module has beyond the radix.
    std::vector<RtlParameter> rtl_parameters() const;

private:
    /// Row i has the entries from 0 to i.
    using Table = std::vector<Digits::Unpacked>;

    static Table powers_in_base(const BigInt& power_of, const BigInt& base, unsigned rows);
    Digits::Unpacked largest_conversion(const Table& table) const;
    unsigned longest_factor() const;
    RtlParameter table_parameter(const char* name, const Table& table) const;

    PipelinedCircuit operands() const;
    PipelinedCircuit step() const;
    PipelinedCircuit accumulators() const;

    Radix radix_;
    unsigned digit_bits_;
    unsigned rows_;
    bool paired_;
    unsigned inner_levels_;
    Table enter_;
    Table leave_;
    unsigned factor_bits_;
    KaratsubaMultiplier multiplier_;
};

}  // namespace isovp
