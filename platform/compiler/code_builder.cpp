#include "platform/compiler/code_builder.h"

#include "platform/compiler/operators.h"
#include "platform/host/text/printable.h"

namespace isovp::routines {

Value CodeBuilder::new_variable(const Type& type, std::string_view name, const Location& where,
                                RegisterId base) {
    compiler_.spend(type.slots, where);
    Value value;
    if (type.is_integer()) {
        value = Value::of_integer(type, emitter_.new_register());
    } else {
        const VariableId id = emitter_.new_variable(type.slots, base != 0);
        variables_.push_back({name, base, static_cast<SlotId>(set_.size())});
        for (unsigned i = 0; i < type.slots; ++i) set_.push_back(false);
        value = Value::of_data(type, {});
        for (unsigned offset = 0; offset < type.slots; ++offset) value.slots.push_back({base, id, offset});
        note(SlotAccess::Kind::declaration, value.slots[0], type.slots);
    }
    value.writable = true;
    return value;
}

Value CodeBuilder::copy_of(const Value& value, const Location& where) {
    Value copy = new_variable(value.is_constant() ? types::public_int : *value.type, "", where);
    assign(copy, value, where);
    return copy;
}

Value CodeBuilder::convert(const Value& value, const Type& type, const Location& where) {
    if (value.type == &type) return value;
    if (type.is_integer() && value.is_constant()) {
        if (!compiler_.is_strict_at(where)) return value;
        if (!value.number().fits_sint_p()) {
            fail(where,
                 "a value of type {} must be from {} to {}, but is {}; pass a larger constant to a const "
                 "parameter",
                 type.name, std::numeric_limits<std::int32_t>::min(),
                 std::numeric_limits<std::int32_t>::max(), in_quotes(value.number().get_str()));
        }
        Value integer = value;
        integer.wraps = true;
        return integer;
    }
    if (&type == &types::secret && value.type == &types::public_int)
        return Value::of_integer(type, value.reg);
    if (&type == &types::fp && value.is_constant()) {
        return Value::of_data(type, {field_constant(value.number(), where)});
    }
    if (&type == &types::fp2 && (value.is_constant() || value.type == &types::fp)) {
        return Value::of_data(type, {convert(value, types::fp, where).slots[0], field_constant(0, where)});
    }
    const bool leak = value.is_secret() && &type == &types::public_int;
    fail(where, "expected a value of type {}, but found {}{}", type.name, value.description(),
         leak ? "; if it may be known, say so with public(...)" : "");
}

void CodeBuilder::assign(const Value& target, const Value& source, const Location& where) {
    if (!target.writable) {
        fail(where,
             "this cannot be changed; only variables from 'let' and parameters marked out or inout can");
    }
    Value value = convert(source, *target.type, where);
    if (target.kind == Value::Kind::integer) {
        emitter_.control(with_integer({Opcode::plus, {target.reg}}, value, where));
        return;
    }
    // In `P = point(P.z, P.x)`, the first copy must not overwrite the source of the second. So such an
    // assignment goes through a temporary, which the renaming pass removes again.
    const bool overlaps = std::any_of(value.slots.begin(), value.slots.end(), [&](const Operand& slot) {
        return slot.variable == target.slots[0].variable;
    });
    if (overlaps) value = copy_of(value, where);
    require_set(value, where);
    compiler_.spend(value.slots.size(), where);
    for (std::size_t i = 0; i < value.slots.size(); ++i) {
        emitter_.formula({Opcode::copy, target.slots[i], value.slots[i]});
    }
    mark_set(target);
}

Operand CodeBuilder::formula(Instruction instruction, const Location& where) {
    require_set(instruction.a, where);
    require_set(instruction.b, where);
    const Value result = new_variable(types::fp, "", where);
    instruction.d = result.slots[0];
    instruction.where = where;
    emitter_.formula(std::move(instruction));
    mark_set(result);
    return result.slots[0];
}

Operand CodeBuilder::field_constant(const BigInt& number, const Location& where) {
    compiler_.keep(compiler_.prime(where), where);
    const std::int32_t id = compiler_.field_constants().number(modulo(number, compiler_.prime(where)));
    return formula({Opcode::constant, {}, {}, {}, 0, id}, where);
}

Value CodeBuilder::control(Instruction instruction, const Type& type, const Location& where) {
    require_set(instruction.a, where);
    const RegisterId result = emitter_.new_register();
    instruction.d = {result};
    emitter_.control(std::move(instruction));
    return Value::of_integer(type, result);
}

Value CodeBuilder::integer_operation(std::string_view symbol, const Value& a, const Value& b,
                                     const Location& where) {
    const std::optional<Opcode> opcode = integer_opcode(symbol);
    if (a.is_constant() && b.is_constant()) {
        compiler_.spend(word_length(a.number()) * word_length(b.number()) / 256, where);
        const bool wraps = opcode && (a.wraps || b.wraps);
        // A result that would overflow 32 bits is not folded, but computed at run time. So it is the same
        // whether the step is inlined or called.
        if (!wraps || is_exact_in_32_bits(symbol, a.number(), b.number())) {
            Value result = Value::of_constant(fold(symbol, a.number(), b.number(), where));
            result.wraps = wraps;
            return result;
        }
    }
    if (!opcode) fail(where, "on integers, '{}' needs two constants; use shifts, or a table", symbol);
    return control(with_integer({*opcode, {}, {in_register(a, where)}}, b, where),
                   a.is_secret() || b.is_secret() ? types::secret : types::public_int, where);
}

RegisterId CodeBuilder::in_register(const Value& value, const Location& where) {
    if (value.kind == Value::Kind::integer) return value.reg;
    if (value.is_constant() && value.number() == 0) return 0;
    return control(with_integer({Opcode::plus}, value, where), types::public_int, where).reg;
}

Instruction CodeBuilder::with_integer(Instruction instruction, const Value& value, const Location& where) {
    if (!value.is_integer()) fail(where, "expected an integer, but found {}", value.description());
    if (value.is_constant()) {
        instruction.immediate = require_range(value, where, std::numeric_limits<std::int32_t>::min(),
                                              std::numeric_limits<std::int32_t>::max(), "a run-time integer");
    } else {
        instruction.c = value.reg;
    }
    return instruction;
}

void CodeBuilder::require_public(const Value& value, std::string_view purpose, const Location& where) {
    if (value.is_secret()) {
        fail(where, "{} must not depend on a secret; use select or swap, or declassify it with public(...)",
             purpose);
    }
    if (!value.is_integer()) fail(where, "{} must be an integer, but is {}", purpose, value.description());
}

bool CodeBuilder::is_plainly_set(const Operand& first, unsigned slots) const {
    const VariableState& variable = variables_[first.variable];
    const bool indexed = first.base != variable.base;
    const auto begin = set_.begin() + variable.first + (indexed ? 0 : first.offset);
    const auto end = begin + (indexed ? emitter_.variable(first.variable).size : slots);
    return std::find(begin, end, false) == end;
}

// A variable without a name is the compiler's own, which it sets whole.
void CodeBuilder::note(SlotAccess::Kind kind, const Operand& first, unsigned slots, const Location& where) {
    const std::string_view name = variables_[first.variable].name;
    if (!compiler_.follows_indices() || name.empty() || is_plainly_set(first, slots)) return;
    accesses_.push_back(
        {kind, first, slots, name, where, emitter_.block_number(), emitter_.block().control.size()});
}

void CodeBuilder::require_set(const Operand& slot, const Location& where) {
    if (!slot.is_slot()) return;
    const VariableState& variable = variables_[slot.variable];
    if (slot.base != variable.base || variable.written_by_index) {
        if (compiler_.follows_indices()) compiler_.spend(emitter_.variable(slot.variable).size / 512, where);
        if (compiler_.is_strict_at(where)) note(SlotAccess::Kind::read, slot, 1, where);
    } else if (!set_[variable.first + slot.offset]) {
        fail(where, "'{}' is used before it is set, wholly or in part; assign it first, on every path",
             variable.name);
    }
}

void CodeBuilder::require_set(const Value& value, const Location& where) {
    for (const Operand& slot : value.slots) require_set(slot, where);
}

void CodeBuilder::mark_set(SlotId slot) {
    auto set = set_[slot];
    if (!set) set_order_.push_back(slot);
    set = true;
}

void CodeBuilder::mark_set(const Value& value) {
    if (value.slots.empty()) return;
    const Operand& first = value.slots[0];
    VariableState& variable = variables_[first.variable];
    note(SlotAccess::Kind::write, first, value.slots.size());
    if (first.base != variable.base) {
        variable.written_by_index = true;
    } else {
        for (const Operand& slot : value.slots) mark_set(variable.first + slot.offset);
    }
}

std::set<CodeBuilder::SlotId> CodeBuilder::forget_since(std::size_t checkpoint) {
    std::set<SlotId> slots(set_order_.begin() + static_cast<std::ptrdiff_t>(checkpoint), set_order_.end());
    for (const SlotId slot : slots) set_[slot] = false;
    set_order_.resize(checkpoint);
    return slots;
}

}  // namespace isovp::routines
