#include "platform/compiler/operators.h"

#include <algorithm>

#include "platform/compiler/language/syntax.h"

namespace isovp::routines {
namespace {

static_assert(max_constant_bits % word_bits == 0);

using Number = const BigInt&;

struct Operator {
    std::string_view symbol;
    std::optional<Opcode> opcode;
    std::string_view c_expression;
    BigInt (*fold)(Number, Number);
};

BigInt quotient(Number a, Number b) {
    BigInt result;
    mpz_fdiv_q(result.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
    return result;
}

BigInt power(Number a, Number b) {
    BigInt result;
    mpz_pow_ui(result.get_mpz_t(), a.get_mpz_t(), b.get_ui());
    return result;
}

BigInt truth(bool value) { return value ? 1 : 0; }

// Run-time integers wrap at 32 bits, so C computes them unsigned.
constexpr std::array<Operator, 17> operators = {{
    {"+", Opcode::plus, "(int32_t)((uint32_t){0} + {1})", [](Number a, Number b) -> BigInt { return a + b; }},
    {"-", Opcode::minus, "(int32_t)((uint32_t){0} - {1})",
     [](Number a, Number b) -> BigInt { return a - b; }},
    {"*", Opcode::times, "(int32_t)((uint32_t){0} * {1})",
     [](Number a, Number b) -> BigInt { return a * b; }},
    {"&", Opcode::bit_and, "{0} & {1}", [](Number a, Number b) -> BigInt { return a & b; }},
    {"|", Opcode::bit_or, "{0} | {1}", [](Number a, Number b) -> BigInt { return a | b; }},
    {"xor", Opcode::bit_xor, "{0} ^ {1}", [](Number a, Number b) -> BigInt { return a ^ b; }},
    {"<<", Opcode::shift_left, "(int32_t)((uint32_t){0} << ({1} & 31))",
     [](Number a, Number b) -> BigInt { return a << b.get_ui(); }},
    {">>", Opcode::shift_right, "{0} >> ({1} & 31)",
     [](Number a, Number b) -> BigInt { return a >> b.get_ui(); }},
    {"==", Opcode::equal, "{0} == {1}", [](Number a, Number b) { return truth(a == b); }},
    {"!=", Opcode::unequal, "{0} != {1}", [](Number a, Number b) { return truth(a != b); }},
    {"<", Opcode::less, "{0} < {1}", [](Number a, Number b) { return truth(a < b); }},
    {">", Opcode::greater, "{0} > {1}", [](Number a, Number b) { return truth(a > b); }},
    {"<=", Opcode::at_most, "{0} <= {1}", [](Number a, Number b) { return truth(a <= b); }},
    {">=", Opcode::at_least, "{0} >= {1}", [](Number a, Number b) { return truth(a >= b); }},
    {"/", std::nullopt, "", quotient},
    {"%", std::nullopt, "", [](Number a, Number b) -> BigInt { return a - b * quotient(a, b); }},
    {"^", std::nullopt, "", power},
}};

const Operator& operator_for(std::string_view symbol) {
    return *std::find_if(operators.begin(), operators.end(),
                         [&](const Operator& o) { return o.symbol[0] == symbol[0] && o.symbol == symbol; });
}

const Operator& operator_for(Opcode opcode) {
    return *std::find_if(operators.begin(), operators.end(),
                         [&](const Operator& o) { return o.opcode == opcode; });
}

[[noreturn]] void too_large(const Location& where) {
    fail(where, "this constant would have more than {} bits", max_constant_bits);
}

}  // namespace

BigInt fold(std::string_view symbol, const BigInt& a, const BigInt& b, const Location& where) {
    if ((symbol == "/" || symbol == "%") && b == 0) fail(where, "division by zero");
    if (symbol == "^" || symbol == "<<" || symbol == ">>") {
        if (b < 0 || b > max_constant_bits) {
            fail(where, "the right side of '{}' must be from 0 to {}", symbol, max_constant_bits);
        }
        if (symbol == "^" && b * bit_length(a) > 2 * max_constant_bits) too_large(where);
    }
    BigInt result = operator_for(symbol).fold(a, b);
    if (word_length(result) > max_constant_bits / word_bits) too_large(where);
    return result;
}

bool is_exact_in_32_bits(std::string_view symbol, const BigInt& a, const BigInt& b) {
    if (!a.fits_sint_p() || !b.fits_sint_p()) return false;
    if ((symbol == "<<" || symbol == ">>") && (b < 0 || b > 31)) return false;
    return operator_for(symbol).fold(a, b).fits_sint_p();
}

std::optional<Opcode> integer_opcode(std::string_view symbol) { return operator_for(symbol).opcode; }

BigInt exactly(Opcode opcode, std::int32_t a, std::int32_t b) { return operator_for(opcode).fold(a, b); }

std::int32_t at_run_time(Opcode opcode, std::int32_t a, std::int32_t b) {
    const bool shifts = opcode == Opcode::shift_left || opcode == Opcode::shift_right;
    return static_cast<std::int32_t>(exactly(opcode, a, shifts ? b & 31 : b).get_si());
}

std::string_view c_expression(Opcode opcode) { return operator_for(opcode).c_expression; }

}  // namespace isovp::routines
