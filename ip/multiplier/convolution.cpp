#include "ip/multiplier/convolution.h"

namespace isovp {
namespace {

/// The product with a constant, as a sum of shifted copies.
PipelinedCircuit shifted_sum(double bits, const BigInt& factor) { return sum_tree(ones_in(factor), bits, 0); }

}  // namespace

Convolution::Convolution(const Radix& radix, unsigned rows, unsigned levels, std::optional<unsigned> stages)
    : radix_(radix),
      digit_bits_(bit_length(radix.radix)),
      rows_(rows == 0 ? radix.digits : std::min(rows, radix.digits)),
      paired_(levels > 0 && rows_ == radix.digits),
      inner_levels_(levels - (paired_ ? 1 : 0)),
      enter_(powers_in_base(BigInt(1) << digit_bits_, radix.radix, radix.digits)),
      leave_(powers_in_base(radix.radix, BigInt(1) << digit_bits_, radix.digits)),
      factor_bits_(longest_factor()),
      multiplier_(inner_levels_ > 0 ? factor_bits_ : digit_bits_ + (paired_ ? 1 : 0), inner_levels_, stages) {
}

// A row's last entry takes all that is left.
Convolution::Table Convolution::powers_in_base(const BigInt& power_of, const BigInt& base, unsigned rows) {
    Table table(rows);
    BigInt power = 1;
    for (unsigned i = 0; i < rows; ++i, power *= power_of) {
        BigInt rest = power;
        for (unsigned k = 0; k < i; ++k, rest /= base) table[i].emplace_back(rest % base);
        table[i].push_back(rest);
    }
    return table;
}

unsigned Convolution::longest_factor() const {
    const unsigned of_product = paired_ ? digit_bits_ + 1 : bit_length(radix_.wrap() * (radix_.radix - 1));
    return std::max({of_product, digit_bits_, bit_length(enter_.back().back())});
}

Digits::Unpacked Convolution::columns(const Digits::Unpacked& a, const Digits::Unpacked& b) const {
    const unsigned n = radix_.digits;
    const BigInt e = radix_.wrap();
    Digits::Unpacked columns(n);
    for (unsigned i = 0; i < n; ++i) {
        for (unsigned j = 0; j < n; ++j) columns[(i + j) % n] += a[i] * b[j] * (i + j < n ? 1 : e);
    }
    return columns;
}

Digits::Unpacked Convolution::largest_conversion(const Table& table) const {
    Digits::Unpacked largest(radix_.digits);
    for (const Digits::Unpacked& row : table) {
        for (std::size_t k = 0; k < row.size(); ++k) largest[k] += (row[k] << digit_bits_) - row[k];
    }
    return largest;
}

Digits::Unpacked Convolution::largest_columns() const {
    Digits::Unpacked digits;
    for (unsigned k = 0; k < radix_.digits; ++k) digits.emplace_back(radix_.base(k) - 1);
    Digits::Unpacked largest = columns(digits, digits);
    const Digits::Unpacked entering = largest_conversion(enter_);
    for (unsigned k = 0; k < radix_.digits; ++k) largest[k] = std::max(largest[k], entering[k]);
    return largest;
}

unsigned Convolution::column_bits() const {
    unsigned bits = digit_bits_ + 1;
    for (const Digits::Unpacked& columns : {largest_columns(), largest_conversion(leave_)})
        bits = std::max(bits, bit_length(*std::max_element(columns.begin(), columns.end())));
    return bits;
}

Cycles Convolution::latency() const {
    return (paired_ ? 2 : 1) + multiplier_.stages() + stages_for_terms(rows_) +
           (interval() > 1 ? interval() : 0);
}

// The sums of pairs of digits; or a, b and e·b, which shift from step to step.
PipelinedCircuit Convolution::operands() const {
    const double n = radix_.digits;
    if (paired_) {
        return PipelinedCircuit(adders(n * (n - 1) * digit_bits_) + gates(n * digit_bits_),
                                through_gates(1) + through_adder(digit_bits_))
            .then_registers(n * (n + 1) * (digit_bits_ + 1));
    }
    const double bits = 2 * n * digit_bits_ + (n - 1) * factor_bits_;
    return shifted_sum(factor_bits_, radix_.wrap())
        .times(n - 1)
        .then({multiplexers(interval() > 1 ? bits : 0), through_gates(1)})
        .then_registers(bits);
}

PipelinedCircuit Convolution::step() const {
    const double n = radix_.digits;
    const double entries = n * (n + 1) / 2;
    const double products = paired_ ? entries : n * rows_;
    const unsigned bits = column_bits();
    const unsigned a_bits = digit_bits_ + (paired_ ? 1 : 0);

    // Half the bits of a table are ones, and three quarters are so in one of the two.
    Structure tables = gates(0.75 * entries * digit_bits_);
    tables.luts = interval() > 1 ? products * digit_bits_ : tables.gates;
    PipelinedCircuit circuit(
        tables, fanning_out(entries * digit_bits_ / 2) + through_gates(1 + tree_depth(interval())));
    const auto product = [&](unsigned b_bits) {
        return multiplier_.circuit({a_bits, b_bits, std::min(a_bits + b_bits, bits)});
    };
    // In a single step, only the multipliers above the diagonal ever get a digit that has wrapped around.
    const double unwrapped = !paired_ && interval() == 1 ? entries : 0;
    circuit.then(product(factor_bits_).times(products - unwrapped))
        .beside(product(digit_bits_).structure().times(unwrapped));
    if (!paired_) return circuit.then(sum_tree(rows_, bits, stages_for_terms(rows_)).times(n));

    // Half of the pairs wrap around. A column has a term for each pair, or for each entry of a table.
    const auto terms = static_cast<unsigned>(std::ceil(0.75 * n));
    PipelinedCircuit term = sum_tree(3, bits, 0).times(entries - n);
    term.then(shifted_sum(bits, radix_.wrap()).times((entries - n / 2) / 2))
        .then({multiplexers(terms * n * bits), through_gates(1)});
    // On an FPGA, the second carry chain follows the first bit by bit.
    return circuit.then({term.structure(), term.paths().front().with_carry_bits(bits)})
        .then_registers(terms * n * bits)
        .then(sum_tree(terms, bits, stages_for_terms(rows_)).times(n));
}

PipelinedCircuit Convolution::accumulators() const {
    if (interval() == 1) return {};
    const double bits = column_bits();
    return PipelinedCircuit(adders(bits) + with_luts(gates(bits), 0), through_adder(bits) + through_gates(1))
        .then_registers(2 * bits)
        .times(radix_.digits);
}

Structure Convolution::structure() const { return operands().then(step()).then(accumulators()).structure(); }

std::vector<LogicPath> Convolution::paths() const {
    return operands().then(step()).then(accumulators()).paths();
}

// The last step may have fewer rows. On average, half of the operands' digits are still there to be shifted.
Activity Convolution::work() const {
    const double steps = 1.0 * radix_.digits / rows_;
    return pass_through(operands().structure()).times((1 + steps) / 2) +
           pass_through(step().structure() + accumulators().structure()).times(steps);
}

RtlParameter Convolution::table_parameter(const char* name, const Table& table) const {
    RtlParameter parameter{name, 0, 0};
    for (const Digits::Unpacked& row : table) {
        for (const BigInt& entry : row) {
            parameter.value += entry << parameter.bits;
            parameter.bits += factor_bits_;
        }
    }
    return parameter;
}

std::vector<RtlParameter> Convolution::rtl_parameters() const {
    return {{"Paired", paired_ ? 1 : 0},
            {"Rows", rows_},
            {"FactorBits", factor_bits_},
            {"ColumnBits", column_bits()},
            {"Wrap", radix_.wrap(), digit_bits_},
            table_parameter("EnterTable", enter_),
            table_parameter("LeaveTable", leave_),
            {"ProductLevels", multiplier_.levels()},
            {"ProductStages", multiplier_.stages()},
            {"TreeStages", stages_for_terms(rows_)}};
}

}  // namespace isovp
