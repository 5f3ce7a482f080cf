#include "platform/compiler/value.h"

#include "platform/host/text/printable.h"

namespace isovp::routines {

bool Value::is_contiguous() const {
    Operand expected = slots.front();
    for (const Operand& slot : slots) {
        if (!(slot == expected)) return false;
        ++expected.offset;
    }
    return true;
}

Value Value::part(const Type& part_type, unsigned offset) const {
    Value result{Kind::data, {}, {}, &part_type};
    result.slots.assign(slots.begin() + offset, slots.begin() + offset + part_type.slots);
    result.writable = writable;
    return result;
}

std::string Value::description() const {
    if (kind == Kind::constant) return "a constant";
    if (kind == Kind::table) return "a table";
    return kind == Kind::nothing || type == nullptr ? "a call with no result"
                                                    : "a value of type " + type->name;
}

const BigInt& require_constant(const Value& value, const Location& where) {
    if (!value.is_constant()) fail(where, "expected a constant, but found {}", value.description());
    return value.number();
}

const Table& require_table(const Value& value, const Location& where) {
    if (value.kind != Value::Kind::table) fail(where, "expected a table, but found {}", value.description());
    return *value.table;
}

std::int32_t require_range(const Value& value, const Location& where, std::int32_t lowest,
                           std::int32_t highest, std::string_view purpose) {
    const BigInt& number = require_constant(value, where);
    if (number < lowest || number > highest) {
        fail(where, "{} must be from {} to {}, but is {}", purpose, lowest, highest,
             in_quotes(number.get_str()));
    }
    return static_cast<std::int32_t>(number.get_si());
}

}  // namespace isovp::routines
