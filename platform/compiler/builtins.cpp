#include "platform/compiler/builtins.h"

#include "platform/compiler/planning.h"
#include "platform/host/text/names.h"

namespace isovp::routines {
namespace {

using Call = const BuiltinCall&;

constexpr std::int32_t max_chain_length = 2048;
constexpr std::int32_t max_stack_bound = 32;

const Table& table_argument(Call c) {
    const Table& table = require_table(c.arguments[0], c.where(0));
    c.builder.compiler().spend(table.size(), c.call.where);
    return table;
}

Value bit_length_of(Call c) {
    return Value::of_constant(bit_length(require_constant(c.arguments[0], c.where(0))));
}

Value length(Call c) {
    const Value& value = c.arguments[0];
    if (value.type != nullptr && value.type->element != nullptr)
        return Value::of_constant(value.type->count());
    return Value::of_constant(require_table(value, c.where(0)).size());
}

Value product(Call c) {
    Value result = Value::of_constant(1);
    for (const BigInt& entry : table_argument(c)) {
        result = c.builder.integer_operation("*", result, Value::of_constant(entry), c.call.where);
    }
    return result;
}

Value cost(Call c) {
    Compiler& compiler = c.builder.compiler();
    const Expression& name = c.call.operands[0];
    const Routine* routine = name.kind == Expression::Kind::name ? compiler.routine(name.text) : nullptr;
    if (routine == nullptr) {
        fail(name.where, "cost needs the name of a routine; {}",
             suggestion(name.text, compiler.routine_names()));
    }
    return Value::of_constant(compiler.cost(*routine));
}

unsigned ranged_argument(Call c, std::size_t i, unsigned lowest, unsigned highest, std::string_view purpose) {
    return static_cast<unsigned>(require_range(c.arguments[i], c.where(i), lowest, highest, purpose));
}

unsigned cost_argument(Call c, std::size_t i) {
    return ranged_argument(c, i, 1, std::numeric_limits<std::int32_t>::max(), "a cost");
}

Value strategy(Call c) {
    const unsigned isogenies = ranged_argument(c, 0, 1, max_chain_length, "the number of isogenies");
    c.builder.compiler().spend(isogenies, c.call.where);
    const std::vector<unsigned> moves = best_strategy(isogenies, cost_argument(c, 1), cost_argument(c, 2));
    return Value::of_table({moves.begin(), moves.end()});
}

Value bounded_strategy(Call c) {
    const unsigned isogenies = ranged_argument(c, 0, 2, max_chain_length, "the number of isogenies");
    const unsigned depth = ranged_argument(c, 3, 1, max_stack_bound, "the depth of the stack");
    const unsigned first_depth =
        ranged_argument(c, 4, 1, std::min(depth, isogenies - 1), "the depth at the first kernel");
    c.builder.compiler().spend(isogenies + (depth + first_depth) * isogenies / 16, c.call.where);
    const std::vector<unsigned> moves =
        best_bounded_strategy(isogenies, cost_argument(c, 1), cost_argument(c, 2), depth, first_depth);
    return Value::of_table({moves.begin(), moves.end()});
}

Value stack_depth(Call c) {
    int depth = 0;
    int deepest = 0;
    for (const BigInt& move : table_argument(c)) {
        depth += move == 0 ? -1 : 1;
        deepest = std::max(deepest, depth);
    }
    return Value::of_constant(deepest);
}

Value chain(Call c) {
    const std::int32_t n =
        require_range(c.arguments[0], c.where(0), 3, max_table_entries, "the end of a chain");
    c.builder.compiler().spend(n / 8, c.call.where);
    return Value::of_constant(shortest_chain(n));
}

Value bit(Call c) {
    const Value scalar = c.builder.convert(c.arguments[0], types::scalar, c.where(0));
    const Value& position = c.arguments[1];
    CodeBuilder::require_public(position, "the position of a bit", c.where(1));
    return c.builder.control(
        CodeBuilder::with_integer({Opcode::bit, {}, scalar.slots[0]}, position, c.where(1)), types::secret,
        c.where(0));
}

Value is_zero(Call c) {
    const Value& value = c.arguments[0];
    if (!value.is_field()) fail(c.where(0), "is_zero needs fp or fp2, but found {}", value.description());
    const auto test = [&](const Operand& slot) {
        return c.builder.control({Opcode::is_zero, {}, slot}, types::secret, c.where(0));
    };
    Value result = test(value.slots[0]);
    if (value.slots.size() == 1) return result;
    return c.builder.integer_operation("&", result, test(value.slots[1]), c.call.where);
}

Value declassify(Call c) {
    Value value = c.builder.convert(c.arguments[0], types::secret, c.where(0));
    if (value.is_constant()) return value;
    const std::int32_t place =
        c.builder.compiler().declassifications().number({c.call.where.file->name, c.call.where.line});
    return c.builder.control({Opcode::declassify, {}, {value.reg}, {}, 0, place}, types::public_int,
                             c.call.where);
}

/// Argument `chosen` if the condition is not 0, else argument `other`.
Value choose(Call c, std::size_t chosen, std::size_t other) {
    const Value& first = c.arguments[1];
    const Value& second = c.arguments[2];
    const bool by_second = first.is_constant() || (first.type == &types::fp && second.type == &types::fp2);
    const Value& model = by_second ? second : first;
    if (model.kind != Value::Kind::data) {
        fail(c.call.where, "{} works on field elements, records and arrays, but found {}", c.call.text,
             model.description());
    }
    const Value yes = c.builder.convert(c.arguments[chosen], *model.type, c.where(chosen));
    const Value no = c.builder.convert(c.arguments[other], *model.type, c.where(other));
    Value result = Value::of_data(*model.type, {});
    for (std::size_t i = 0; i < yes.slots.size(); ++i) {
        const Instruction select{Opcode::select, {}, no.slots[i], yes.slots[i]};
        result.slots.push_back(
            c.builder.formula(CodeBuilder::with_integer(select, c.arguments[0], c.where(0)), c.call.where));
    }
    return result;
}

Value select(Call c) { return choose(c, 1, 2); }

Value swap_if(Call c) {
    const Value first = choose(c, 2, 1);
    const Value second = choose(c, 1, 2);
    c.builder.assign(c.arguments[1], first, c.where(1));
    c.builder.assign(c.arguments[2], second, c.where(2));
    return {};
}

Value barrier(Call c) {
    Emitter& emitter = c.builder.emitter();
    emitter.bind(emitter.new_label());
    return {};
}

constexpr std::array<Builtin, 14> builtins = {{
    {"bit_length", 1, bit_length_of},
    {"length", 1, length},
    {"product", 1, product},
    {"cost", 1, cost, true},
    {"strategy", 3, strategy},
    {"bounded_strategy", 5, bounded_strategy},
    {"stack_depth", 1, stack_depth},
    {"chain", 1, chain},
    {"bit", 2, bit},
    {"is_zero", 1, is_zero},
    {"public", 1, declassify},
    {"select", 3, select},
    {"swap", 3, swap_if},
    {"barrier", 0, barrier},
}};

}  // namespace

const Builtin* find_builtin(std::string_view name) {
    for (const Builtin& builtin : builtins) {
        if (builtin.name == name) return &builtin;
    }
    return nullptr;
}

std::vector<std::string> builtin_names() {
    std::vector<std::string> names;
    names.reserve(builtins.size());
    for (const Builtin& builtin : builtins) names.emplace_back(builtin.name);
    return names;
}

}  // namespace isovp::routines
