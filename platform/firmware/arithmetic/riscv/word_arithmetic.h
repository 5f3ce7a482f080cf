// Arithmetic on words and on numbers of several words, as straight code. What is known to be 0 costs nothing.
#pragma once

#include <fmt/format.h>

#include "platform/firmware/arithmetic/riscv/straight_code.h"

namespace isovp::riscv {

class WordArithmetic : public StraightCode {
public:
    using StraightCode::StraightCode;

    /// The lowest word comes first.
    using Number = std::vector<Value>;

    Value add(Value a, Value b) { return a.is_zero() ? b : b.is_zero() ? a : apply("add", a, b); }
    Value sub(Value a, Value b) { return b.is_zero() ? a : apply("sub", a, b); }
    Value less(Value a, Value b) { return b.is_zero() || a.id == b.id ? Value() : apply("sltu", a, b); }
    Value both(Value a, Value b) { return a.is_zero() || b.is_zero() ? Value() : apply("and", a, b); }
    Value low_product(Value a, Value b) { return multiply("mul", a, b); }
    Number product(Value a, Value b) { return {low_product(a, b), multiply("mulhu", a, b)}; }
    Value with_immediate(const char* name, Value a, int value) {
        return emit(fmt::format("{} {{0}}, {{1}}, {}", name, value), a);
    }

    /// All ones if a ≥ b, else 0.
    Value mask_at_least(Value a, Value b) { return with_immediate("addi", less(a, b), -1); }

    /// Both have as many words as `a`, and wrap. `b` may be shorter.
    Number add(Number a, const Number& b) {
        Value carry;
        for (std::size_t i = 0; i < a.size(); ++i) {
            const Value addend = i < b.size() ? b[i] : Value();
            const Value partial = add(a[i], addend);
            const Value sum = add(partial, carry);
            const bool last = i + 1 == a.size();
            carry = last ? Value() : add(a[i].is_zero() ? Value() : less(partial, addend), less(sum, carry));
            a[i] = sum;
        }
        return a;
    }

    Number sub(Number a, const Number& b) {
        Value borrow;
        for (std::size_t i = 0; i < a.size(); ++i) {
            const Value subtrahend = i < b.size() ? b[i] : Value();
            const Value partial = sub(a[i], subtrahend);
            const Value difference = sub(partial, borrow);
            borrow = i + 1 == a.size() ? Value() : add(less(a[i], subtrahend), less(partial, borrow));
            a[i] = difference;
        }
        return a;
    }

    /// To a sum of three words. A product's upper word has room for a carry.
    void add_product(Number& sum, Value a, Value b) {
        if (a.is_zero() || b.is_zero()) return;
        const Number parts = product(a, b);
        sum[0] = add(sum[0], parts[0]);
        const Value upper = add(parts[1], less(sum[0], parts[0]));
        sum[1] = add(sum[1], upper);
        sum[2] = add(sum[2], less(sum[1], upper));
    }

    Number operands(unsigned argument, unsigned words) {
        Number number;
        for (unsigned i = 0; i < words; ++i) number.push_back(operand(argument, i));
        return number;
    }

    Number constants(const BigInt& value, unsigned words) {
        Number number;
        for (unsigned i = 0; i < words; ++i)
            number.push_back(constant((value >> (i * xlen())) % (BigInt(1) << xlen())));
        return number;
    }

    void results(const Number& number) {
        for (unsigned i = 0; i < number.size(); ++i) result(i, number[i]);
    }

private:
    Value apply(const std::string& name, Value a, Value b, Kind kind = Kind::plain) {
        return emit(name + " {0}, {1}, {2}", a, b, kind);
    }
    Value multiply(const char* name, Value a, Value b) {
        return a.is_zero() || b.is_zero() ? Value() : apply(name, a, b, Kind::product);
    }
};

}  // namespace isovp::riscv
