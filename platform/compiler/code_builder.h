// Turns operations on values into instructions. It checks types, and that no slot is read before it is set.
#pragma once

#include "platform/compiler/compiler.h"
#include "platform/compiler/emitter.h"
#include "platform/compiler/index_check.h"

namespace isovp::routines {

class CodeBuilder {
public:
    explicit CodeBuilder(Compiler& compiler) : compiler_(compiler) {}

    Compiler& compiler() { return compiler_; }
    Emitter& emitter() { return emitter_; }

    /// Writable and not yet set. A parameter's slots start at the register `base`. `name` must outlive it.
    Value new_variable(const Type& type, std::string_view name, const Location& where, RegisterId base = 0);

    /// A new variable with the same content.
    Value copy_of(const Value& value, const Location& where);

    /// Applies the implicit conversions: constant to anything, int to secret, fp to fp2.
    Value convert(const Value& value, const Type& type, const Location& where);
    void assign(const Value& target, const Value& source, const Location& where);

    /// One field operation, into a new slot.
    Operand formula(Instruction instruction, const Location& where);
    Operand field_constant(const BigInt& number, const Location& where);

    /// An instruction that sets a new register.
    Value control(Instruction instruction, const Type& type, const Location& where);
    Value integer_operation(std::string_view symbol, const Value& a, const Value& b, const Location& where);
    RegisterId in_register(const Value& value, const Location& where);

    /// Makes an integer the instruction's operand C.
    static Instruction with_integer(Instruction instruction, const Value& value, const Location& where);

    /// Refuses a secret, or anything else that is no integer; `purpose` names the use.
    static void require_public(const Value& value, std::string_view purpose, const Location& where);

    /// Where the answer depends on a run-time index, these only add to `accesses`.
    void require_set(const Operand& slot, const Location& where);
    void require_set(const Value& value, const Location& where);
    void mark_set(const Value& value);
    const std::vector<SlotAccess>& accesses() const { return accesses_; }

    /// Numbers the slots of all variables.
    using SlotId = unsigned;

    /// Rolling back to a checkpoint forgets that the slots assigned since then have a value, and returns
    /// those slots.
    std::size_t checkpoint() const { return set_order_.size(); }
    std::set<SlotId> forget_since(std::size_t checkpoint);
    void mark_set(SlotId slot);

private:
    struct VariableState {
        std::string_view name;
        RegisterId base;
        SlotId first;
        bool written_by_index = false;
    };

    /// Whether every path has set them. Through a run-time index, that takes the whole variable.
    bool is_plainly_set(const Operand& first, unsigned slots) const;
    void note(SlotAccess::Kind kind, const Operand& first, unsigned slots, const Location& where = {});

    Compiler& compiler_;
    Emitter emitter_;
    std::vector<VariableState> variables_;
    std::vector<bool> set_;  ///< by slot
    std::vector<SlotId> set_order_;
    std::vector<SlotAccess> accesses_;
};

}  // namespace isovp::routines
