// Arithmetic on words and on numbers of several words, as straight code. What is known to be 0 costs nothing.
#pragma once

#include <fmt/format.h>

#include "platform/firmware/arithmetic/straight_code.h"

namespace isovp::riscv {

/// Instructions are reordered for the RV64 core, which goes on executing while a product is under way. The
/// RV32 core waits for each product.
inline Dialect dialect(unsigned xlen) {
    const bool wide = xlen == 64;
    return {xlen,
            {"a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7", "t0", "t1", "t2", "t3",  "t4", "t5",
             "t6", "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11"},
            /*first_saved=*/15,
            "zero",
            wide ? "ld {0}, {1}({2})" : "lw {0}, {1}({2})",
            wide ? "sd {0}, {1}({2})" : "sw {0}, {1}({2})",
            "li {0}, {1}",
            "lla {0}, {1}",
            "addi {0}, {0}, -{1}",
            "addi {0}, {0}, {1}",
            /*product_cycles=*/wide ? 10U : 0U};
}

class WordArithmetic : public StraightCode {
public:
    explicit WordArithmetic(unsigned xlen, unsigned arguments = 3)
        : StraightCode(dialect(xlen), arguments), xlen_(xlen) {}

    unsigned xlen() const { return xlen_; }

    /// The lowest word comes first.
    using Number = std::vector<Value>;

    Value add(Value a, Value b) { return a.is_zero() ? b : b.is_zero() ? a : apply("add", a, b); }
    Value sub(Value a, Value b) { return b.is_zero() ? a : apply("sub", a, b); }
    Value less(Value a, Value b) { return b.is_zero() || a.id == b.id ? Value() : apply("sltu", a, b); }
    Value both(Value a, Value b) { return a.is_zero() || b.is_zero() ? Value() : apply("and", a, b); }
    Value exclusive_or(Value a, Value b) { return apply("xor", a, b); }
    Value low_product(Value a, Value b) { return multiply("mul", a, b); }
    Number product(Value a, Value b) { return {low_product(a, b), multiply("mulhu", a, b)}; }
    Value with_immediate(const char* name, Value a, int value) {
        return emit(fmt::format("{} {{0}}, {{1}}, {}", name, value), a);
    }

    /// All ones if a ≥ b, else 0.
    Value mask_at_least(Value a, Value b) { return with_immediate("addi", less(a, b), -1); }

    /// Each takes a carry or a borrow of 0 or 1, and replaces it with its own.
    Value add_with_carry(Value a, Value b, Value& carry) {
        const Value partial = add(a, b);
        const Value sum = add(partial, carry);
        const Value first = a.is_zero() ? Value() : less(partial, b);
        carry = add(first, less(sum, carry));
        return sum;
    }

    Value sub_with_borrow(Value a, Value b, Value& borrow) {
        const Value partial = sub(a, b);
        const Value difference = sub(partial, borrow);
        const Value first = less(a, b);
        borrow = add(first, less(partial, borrow));
        return difference;
    }

    /// Both have as many words as `a`, and wrap. `b` may be shorter.
    Number add(Number a, const Number& b) {
        Value carry;
        for (std::size_t i = 0; i < a.size(); ++i)
            a[i] = add_with_carry(a[i], i < b.size() ? b[i] : Value(), carry);
        return a;
    }

    Number sub(Number a, const Number& b) {
        Value borrow;
        for (std::size_t i = 0; i < a.size(); ++i)
            a[i] = sub_with_borrow(a[i], i < b.size() ? b[i] : Value(), borrow);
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

    unsigned xlen_;
};

}  // namespace isovp::riscv
