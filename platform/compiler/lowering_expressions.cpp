#include "platform/compiler/field_arithmetic.h"
#include "platform/compiler/lowering.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"

namespace isovp::routines {

Value Lowering::compile_time(const Expression& expression) {
    Value value = evaluate(expression);
    if (!value.is_constant() && value.kind != Value::Kind::table) {
        fail(expression.where, "expected a constant or a table, but found {}", value.description());
    }
    if (value.is_constant()) compiler_.keep(value.number(), expression.where);
    value.wraps = false;
    return value;
}

BigInt Lowering::table_item(const Expression& item) {
    BigInt number = require_constant(evaluate(item), item.where);
    compiler_.keep(number, item.where);
    return number;
}

const Type& Lowering::resolve(const TypeName& name) {
    const Type* type = compiler_.type(name.name);
    if (type == nullptr) {
        fail(name.where, "unknown type {}; {}", in_quotes(name.name),
             suggestion(name.name, compiler_.type_names()));
    }
    if (!name.count) return *type;
    const auto count =
        require_range(evaluate(*name.count), name.count->where, 1, max_slots, "an array's length");
    return compiler_.array_of(*type, count, name.where);
}

template <class Use>
Value Lowering::with_value(const Expression& expression, Use use) {
    if (expression.kind != Expression::Kind::name) return use(evaluate(expression));
    compiler_.spend(1, expression.where);
    return use(look_up(expression));
}

Value Lowering::evaluate(const Expression& expression) {
    using Kind = Expression::Kind;
    const Compiler::Descent descent(compiler_, expression.where);
    switch (expression.kind) {
        case Kind::number: return Value::of_constant(expression.number);
        case Kind::name: return look_up(expression);
        case Kind::negation:
            return binary("-", Value::of_constant(0), evaluate(expression.operands[0]), expression.where);
        case Kind::binary:
            return with_value(expression.operands[0], [&](const Value& left) {
                return with_value(expression.operands[1], [&](const Value& right) {
                    return binary(expression.text, left, right, expression.where);
                });
            });
        case Kind::call: return call(expression);
        case Kind::member:
            return with_value(expression.operands[0],
                              [&](const Value& record) { return member(record, expression); });
        case Kind::element:
        case Kind::slice: return element(expression);
        case Kind::list: return list(expression);
        case Kind::comprehension: return comprehension(expression);
    }
    return {};
}

const Value& Lowering::look_up(const Expression& name) {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
        const auto found = scope->find(name.text);
        if (found == scope->end()) continue;
        compiler_.spend(found->second.slots.size() / 64, name.where);
        return found->second;
    }
    if (const Value* constant = compiler_.constant(name.text)) return *constant;

    std::vector<std::string> known = compiler_.constant_names();
    const auto globals = static_cast<std::ptrdiff_t>(known.size());
    for (const Scope& scope : scopes_) {
        for (const auto& entry : scope) known.emplace_back(entry.first);
    }
    std::sort(known.begin() + globals, known.end());
    fail(name.where, "unknown name {}; {}", in_quotes(name.text),
         known.empty()
             ? "only numbers and operators can stand here"
             : "did you mean " + in_quotes(nearest_name(name.text, known)) + "? A new variable needs 'let'");
}

Value Lowering::binary(std::string_view symbol, const Value& a, const Value& b, const Location& where) {
    if (a.is_integer() && b.is_integer()) return builder_.integer_operation(symbol, a, b, where);
    if (a.is_field() || b.is_field()) return field_arithmetic(builder_, symbol, a, b, where);
    fail(where, "'{}' needs integers or field elements, but found {}", symbol,
         (a.is_integer() ? b : a).description());
}

Value Lowering::member(const Value& record, const Expression& expression) {
    if (record.type == nullptr || record.type->members.empty()) {
        fail(expression.where, "{} has no members", record.description());
    }
    for (const Type::Member& candidate : record.type->members) {
        if (candidate.name == expression.text) return record.part(*candidate.type, candidate.offset);
    }
    std::vector<std::string> names;
    for (const Type::Member& candidate : record.type->members) names.push_back(candidate.name);
    fail(expression.where, "{} has no member {}; {}", record.type->name, in_quotes(expression.text),
         suggestion(expression.text, names));
}

Value Lowering::element(const Expression& expression) {
    Value array = evaluate(expression.operands[0]);
    const Value index = evaluate_public(expression.operands[1], "an index");
    const Location& where = expression.operands[1].where;
    const bool slice = expression.kind == Expression::Kind::slice;
    if (array.kind == Value::Kind::table && !slice) return table_entry(*array.table, index, where);
    if (array.type == nullptr || array.type->element == nullptr) {
        fail(expression.where, "expected an array, but found {}", array.description());
    }

    const Type& item = *array.type->element;
    const auto length = static_cast<std::int32_t>(array.type->count());
    const std::int32_t count =
        slice ? require_range(evaluate(expression.operands[2]), expression.operands[2].where, 1, length,
                              "the length of a slice")
              : 1;
    const Type& type = slice ? compiler_.array_of(item, count, where) : item;
    if (index.is_constant()) {
        return array.part(type, require_range(index, where, 0, length - count, "the index") * item.slots);
    }
    if (!array.is_contiguous()) {
        array = builder_.copy_of(array, where);
        array.writable = false;
    }
    const Instruction address{
        Opcode::index,     {}, {array.slots[0].base}, {index.reg, no_variable, item.slots}, 0,
        length - count + 1};
    const RegisterId base = builder_.control(address, types::public_int, where).reg;
    Value result = array.part(type, 0);
    for (Operand& slot : result.slots) slot.base = base;
    return result;
}

Value Lowering::table_entry(const Table& table, const Value& index, const Location& where) {
    const auto size = static_cast<std::int32_t>(table.size());
    if (size == 0) fail(where, "the table is empty");
    const auto fits_32_bits = [](const BigInt& entry) { return entry.fits_sint_p(); };
    if (index.is_constant()) {
        Value entry = Value::of_constant(table[require_range(index, where, 0, size - 1, "the index")]);
        // Where the index comes at run time, the entry is an `int`.
        entry.wraps = index.wraps && std::all_of(table.begin(), table.end(), fits_32_bits);
        if (index.wraps) compiler_.spend(table.size() / 16, where);
        return entry;
    }
    compiler_.spend(table.size() / 16, where);
    if (!std::all_of(table.begin(), table.end(), fits_32_bits)) {
        fail(where, "a table with a run-time index can only hold 32-bit signed integers");
    }
    const Operand entry{index.reg, no_variable, static_cast<unsigned>(size)};
    return builder_.control({Opcode::load, {}, {}, entry, 0, compiler_.tables().number(table)},
                            types::public_int, where);
}

Value Lowering::list(const Expression& expression) {
    if (expression.operands.size() > max_table_entries) {
        fail(expression.where, "a table may have at most {} entries", max_table_entries);
    }
    Table entries;
    for (const Expression& item : expression.operands) entries.push_back(table_item(item));
    return Value::of_table(std::move(entries));
}

Value Lowering::comprehension(const Expression& expression) {
    const Expression& item = expression.operands[0];
    const BigInt first = require_constant(evaluate(expression.operands[1]), expression.operands[1].where);
    const BigInt end = require_constant(evaluate(expression.operands[2]), expression.operands[2].where);
    if (end - first > max_table_entries) {
        fail(expression.where, "a table may have at most {} entries", max_table_entries);
    }
    Table entries;
    Value& counter = scopes_.emplace_back()[expression.text] = Value::of_constant(first);
    for (; counter.number() < end; ++*counter.constant) entries.push_back(table_item(item));
    scopes_.pop_back();
    return Value::of_table(std::move(entries));
}

}  // namespace isovp::routines
