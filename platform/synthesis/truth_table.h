// Functions of up to six bits, and Liberty's expressions for them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

namespace isovp {

/// Bit s is the function's value in state s, and bit i of a state is the level of variable i.
using TruthTable = std::uint64_t;

constexpr unsigned most_variables = 6;
constexpr TruthTable always_true = ~TruthTable{0};

constexpr bool holds_in(TruthTable function, unsigned state) { return (function >> state & 1) != 0; }

/// The function that is variable `index`.
constexpr TruthTable variable_table(unsigned index) {
    TruthTable table = 0;
    for (unsigned state = 0; state < 1U << most_variables; ++state)
        table |= TruthTable{state >> index & 1} << state;
    return table;
}

using NamedTables = std::map<std::string_view, TruthTable>;

/// In OpenSTA's order of precedence: `!` or a trailing `'`; a space, for AND; `^`; `&` or `*`; `|` or `+`.
/// Nothing if the expression is malformed, or has a name that is not among `names`.
std::optional<TruthTable> evaluate_expression(std::string_view expression, const NamedTables& names);

}  // namespace isovp
