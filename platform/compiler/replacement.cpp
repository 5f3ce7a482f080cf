#include "platform/compiler/replacement.h"

#include "platform/compiler/compiler.h"
#include "platform/compiler/nominal_target.h"
#include "platform/compiler/prime.h"

namespace isovp::routines {
namespace {

constexpr std::string_view remedy = "keep it as it was, or build the firmware again";

/// Whether C code that was built for one type puts each slot where the other has it.
bool has_same_layout(const Type& a, const Type& b) {
    if (a.slots != b.slots || a.members.size() != b.members.size()) return false;
    if (a.element != nullptr && b.element != nullptr) return has_same_layout(*a.element, *b.element);
    for (std::size_t i = 0; i < a.members.size(); ++i) {
        if (a.members[i].name != b.members[i].name ||
            !has_same_layout(*a.members[i].type, *b.members[i].type))
            return false;
    }
    return !a.members.empty() || a.is_integer() || &a == &b;
}

class Comparison {
public:
    Comparison(const Program& built, const Program& changed)
        : built_(built, nominal_target(), std::nullopt, Rules::lenient),
          changed_(changed, nominal_target(), declared_prime(built, /*built_in=*/true), Rules::lenient) {
        // A plan that was made for the former costs is still right.
        changed_.take_costs_from(built_);
    }

    void constant(const Constant& declaration) {
        const Value& before = *built_.constant(declaration.name);
        const Value& after = *changed_.constant(declaration.name);
        const bool same =
            before.kind == after.kind &&
            (before.is_constant() ? before.number() == after.number() : *before.table == *after.table);
        if (!same)
            fail(declaration.where, "the firmware's C code was built with another '{}'; {}", declaration.name,
                 remedy);
    }

    void entries() {
        const std::vector<const Routine*>& before = built_.entries();
        const std::vector<const Routine*>& after = changed_.entries();
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (i == after.size()) {
                throw InputError(
                    "workload.routines: the firmware's C code can call '{}', which is missing; {}",
                    before[i]->name, remedy);
            }
            // A new name is harmless, unless it shows that the order has changed.
            if (after[i]->name != before[i]->name &&
                (changed_.routine(before[i]->name) != nullptr || built_.routine(after[i]->name) != nullptr)) {
                fail(after[i]->where,
                     "the firmware's C code has '{}' in this place among the steps and tasks; keep their "
                     "order, or build the firmware again",
                     before[i]->name);
            }
            if (!has_same_signature(*before[i], *after[i]))
                fail(after[i]->where,
                     "the firmware's C code was built for other parameters or another result of '{}'; {}",
                     after[i]->name, remedy);
        }
    }

    /// Needs the same entries.
    void code_on_the_cpu(Partition partition) {
        const std::vector<const Routine*>& before = built_.entries();
        const std::vector<const Routine*>& after = changed_.entries();
        const auto in_rom = [&](const Routine* routine) { return is_command(*routine, partition); };
        const auto added = after.begin() + static_cast<std::ptrdiff_t>(before.size());
        for (std::size_t i = 0; i < after.size(); ++i) {
            if (in_rom(after[i])) continue;
            if (i < before.size() ? code_of(built_, *before[i]) == code_of(changed_, *after[i])
                                  : std::any_of(added, after.end(), in_rom))
                continue;
            fail(
                after[i]->where,
                "'{}' is changed or new, but the partition {} runs it as the firmware's C code, and not from "
                "the ROM; build the firmware again",
                after[i]->name, name_of(partition));
        }
    }

private:
    /// All that its C code follows from, without names and places.
    static std::vector<BigInt> code_of(Compiler& compiler, const Routine& routine) {
        const FlowGraph graph =
            compiler.unscheduled(routine, routine.level == Level::task ? Steps::called : Steps::inlined);
        std::vector<BigInt> code;
        for (const Block& block : graph.blocks) {
            Block::visit(block, [&](const Instruction& instruction) {
                code.insert(code.end(), {static_cast<int>(instruction.opcode), instruction.c});
                if (instruction.opcode == Opcode::constant) {
                    code.push_back(compiler.field_constants().items()[instruction.immediate]);
                } else if (instruction.opcode == Opcode::load) {
                    const Table& table = compiler.tables().items()[instruction.immediate];
                    compiler.spend(table.size() / 4, routine.where);
                    code.insert(code.end(), table.begin(), table.end());
                } else if (instruction.opcode != Opcode::declassify) {
                    code.emplace_back(instruction.immediate);
                }
            });
            for_each_operand(block, [&](const Operand& operand) {
                code.insert(code.end(), {operand.base, operand.variable, operand.offset});
            });
        }
        return code;
    }

    bool has_same_signature(const Routine& before, const Routine& after) {
        const auto same = [&](const Binding& a, const Binding& b) {
            return b.direction != Direction::compile_time &&
                   (a.direction == Direction::in) == (b.direction == Direction::in) &&
                   has_same_layout(built_.global_type(a.type), changed_.global_type(b.type));
        };
        return before.level == after.level && before.result.has_value() == after.result.has_value() &&
               std::equal(before.parameters.begin(), before.parameters.end(), after.parameters.begin(),
                          after.parameters.end(), same);
    }

    Compiler built_;
    Compiler changed_;
};

}  // namespace

void check_replacement(const Program& built, const Program& changed, Partition partition) {
    std::set<std::string> in_c;
    for (const Constant& constant : built.constants) {
        if (constant.exported || constant.name == "p") in_c.insert(constant.name);
    }
    Comparison comparison(built, changed);
    for (const Constant& constant : changed.constants) {
        if (in_c.count(constant.name) != 0) comparison.constant(constant);
    }
    comparison.entries();
    comparison.code_on_the_cpu(partition);
}

}  // namespace isovp::routines
