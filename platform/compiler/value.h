// What an expression stands for while it is compiled.
#pragma once

#include <boost/container/small_vector.hpp>

#include <memory>

#include "platform/compiler/flow_graph.h"
#include "platform/compiler/language/source.h"
#include "platform/compiler/types.h"

namespace isovp::routines {

using Table = std::vector<BigInt>;
using Slots = boost::container::small_vector<Operand, 4>;

constexpr unsigned max_table_entries = 65535;

// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector allocates nothing
struct Value {
    enum class Kind {
        nothing,   ///< the call of a routine with no result
        constant,  ///< an integer that is known now
        table,     ///< a list of those
        integer,   ///< in a register
        data,      ///< in slots
    };

    Kind kind = Kind::nothing;
    std::optional<BigInt> constant = {};
    std::shared_ptr<const Table> table = {};
    const Type* type = nullptr;
    RegisterId reg = 0;
    Slots slots = {};
    bool writable = false;
    /// The constant was passed or returned as an `int` or a `secret`, so arithmetic on it wraps at 32 bits.
    /// Any other constant is exact, at any size.
    bool wraps = false;

    static Value of_constant(BigInt number) { return {Kind::constant, std::move(number)}; }
    static Value of_table(Table entries) {
        return {Kind::table, {}, std::make_shared<Table>(std::move(entries))};
    }
    static Value of_integer(const Type& type, RegisterId reg) { return {Kind::integer, {}, {}, &type, reg}; }
    static Value of_data(const Type& type, Slots slots) {
        return {Kind::data, {}, {}, &type, 0, std::move(slots)};
    }

    /// Needs a constant.
    const BigInt& number() const { return *constant; }

    bool is_constant() const { return kind == Kind::constant; }
    bool is_integer() const { return kind == Kind::constant || kind == Kind::integer; }
    bool is_secret() const { return type == &types::secret; }
    bool is_field() const { return type == &types::fp || type == &types::fp2; }

    /// Whether the slots follow each other in one variable.
    bool is_contiguous() const;

    /// The slots of `type` from `offset` on, with the same right to write.
    Value part(const Type& part_type, unsigned offset) const;

    /// For messages: "a constant", "a value of type fp".
    std::string description() const;
};

const BigInt& require_constant(const Value& value, const Location& where);
const Table& require_table(const Value& value, const Location& where);

/// A constant in [lowest, highest]; `purpose` names it in the message.
std::int32_t require_range(const Value& value, const Location& where, std::int32_t lowest,
                           std::int32_t highest, std::string_view purpose);

}  // namespace isovp::routines
