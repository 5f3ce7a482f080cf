// Writes a RISC-V function with no branch from operations on values. It orders them so that the multiplier
// stays busy, and gives them registers and, where those run out, places on the stack.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ip/core/element.h"

namespace isovp::riscv {

/// A word that is computed once. The default is the constant 0.
struct CodeValue {
    unsigned id = 0;
    bool is_zero() const { return id == 0; }
};

class StraightCode {
public:
    using Value = CodeValue;

    enum class Kind {
        plain,
        product,
        ordered,  ///< it has a side effect, and follows all that was asked for before it
    };

    explicit StraightCode(unsigned xlen) : xlen_(xlen) {}
    unsigned xlen() const { return xlen_; }

    /// A word of the argument in a1 or a2. It may be loaded again, so it must not be used after `result`.
    Value operand(unsigned argument, unsigned word);
    Value constant(const BigInt& value);
    void result(unsigned word, Value value);

    /// `pattern` names the destination {0}, and the sources {1} and {2}.
    Value emit(std::string pattern, Value a = {}, Value b = {}, Kind kind = Kind::plain);

    /// The function, which takes pointers to the result and the operands.
    std::string text(const std::string& name) const;

private:
    struct Operation {
        std::string pattern;
        Value a;
        Value b;
        Kind kind;
        bool on_demand = false;  ///< a load, which is done wherever its value is needed
    };
    class Allocator;

    Value on_demand(std::string pattern);
    std::vector<unsigned> schedule() const;
    std::string access(char load_or_store) const;

    unsigned xlen_;
    std::vector<Operation> operations_ = std::vector<Operation>(1);
    std::map<BigInt, Value> constants_;
    std::vector<BigInt> table_;
};

}  // namespace isovp::riscv
