#include "platform/cpu/riscv/effects.h"

#include <map>

#include "platform/cpu/riscv/architecture.h"

namespace isovp::riscv {
namespace {

constexpr RegisterNumber mepc_number = first_csr + 0x341;
constexpr std::uint8_t every_byte = 0xff;

/// The instructions that differ from the others of their class.
enum class Special : std::uint8_t {
    unknown,
    none,
    logic,
    andi,
    exclusive_or,
    addition,
    slt,
    sltu,
    sltiu,
    jalr,
    mret,
    addc
};

[[gnu::noinline]] Special look_up_special(std::string_view name) {
    const std::map<std::string_view, Special> by_name = {
        {"or", Special::logic},     {"ori", Special::logic},     {"xori", Special::logic},
        {"and", Special::logic},    {"andi", Special::andi},     {"xor", Special::exclusive_or},
        {"add", Special::addition}, {"addi", Special::addition}, {"slt", Special::slt},
        {"sltu", Special::sltu},    {"sltiu", Special::sltiu},   {"jalr", Special::jalr},
        {"mret", Special::mret},    {"addc", Special::addc}};
    const auto found = by_name.find(name);
    return found == by_name.end() ? Special::none : found->second;
}

Special special_of(const Instruction& instruction) {
    static std::array<Special, 256> by_row{};
    Special& special = by_row[instruction.row];
    if (special == Special::unknown) special = look_up_special(instruction.name());
    return special;
}

RegisterNumber number_of(std::uint8_t field) { return field == 0 || field == sink ? no_register : field; }

/// The comparisons whose result goes to x0 are the marks of <isovp.h>.
[[gnu::noinline]] std::optional<Effects::Mark> mark_of(const Instruction& instruction, const Hart& hart) {
    using Mark = Effects::Mark;
    const std::uint64_t address = hart.x[instruction.rs1];
    const std::uint64_t size = hart.x[instruction.rs2];
    switch (special_of(instruction)) {
        case Special::slt: return Mark{Mark::Kind::secret, address, size};
        case Special::sltu: return Mark{Mark::Kind::public_memory, address, size};
        case Special::sltiu: return Mark{Mark::Kind::public_register, 0, 0, number_of(instruction.rs1)};
        default: return std::nullopt;
    }
}

void describe_integer(Effects& effects, const Instruction& instruction, const Hart& hart) {
    Effects::Move& move = effects.moves[0];
    const Special special = special_of(instruction);
    move.bytewise = 0;
    if (special == Special::addition) {
        // With an operand of 0, it only copies.
        if (instruction.rs1 == 0 || (instruction.rs2 == 0 && instruction.immediate == 0))
            move.bytewise = every_byte;
    } else if (special == Special::logic || special == Special::exclusive_or) {
        move.bytewise = every_byte;
        if (special == Special::exclusive_or && instruction.rs1 == instruction.rs2)
            move.sources.fill(no_register);
    } else if (special == Special::andi) {
        move.bytewise = instruction.immediate < 0 ? every_byte : instruction.immediate > 0xff ? 3 : 1;
    }
    effects.mark.reset();
    if (instruction.rd == sink) effects.mark = mark_of(instruction, hart);
}

Effects::Transfer transfer_of(const Instruction& instruction) {
    using Transfer = Effects::Transfer;
    if (instruction.kind == InstructionClass::branch) return Transfer::branch;
    if (instruction.rd != sink) return Transfer::call;
    if (special_of(instruction) == Special::mret) return Transfer::return_from_trap;
    return special_of(instruction) == Special::jalr ? Transfer::indirect_jump : Transfer::jump;
}

/// rd gets the old value. csrrw replaces that, and the others set or clear bits in it.
void describe_csr_access(Effects& effects, const Instruction& instruction) {
    const auto csr = static_cast<RegisterNumber>(first_csr + (instruction.word >> 20));
    const RegisterNumber operand =
        instruction.format() == Format::i ? number_of(instruction.rs1) : no_register;
    const bool replaces = bits(instruction.word, 13, 12) == 1;
    effects.moves[0] = {effects.result, {csr, no_register, no_register}, every_byte};
    effects.moves[1] = {csr, {operand, replaces ? no_register : csr, no_register}, every_byte};
}

/// An operation on field elements ends with `addc zero, zero, zero`, which shifts the accumulator's last word
/// out.
bool empties_accumulator(const Instruction& instruction, const Hart& hart) {
    return special_of(instruction) == Special::addc && instruction.rd == sink && instruction.rs1 == 0 &&
           instruction.rs2 == 0 && hart.accumulator[1] == 0 && hart.accumulator[2] == 0;
}

}  // namespace

const Effects& EffectsDecoder::of(const Instruction& instruction, const Hart& hart) {
    const RegisterNumber rs1 = number_of(instruction.rs1);
    const RegisterNumber rs2 = number_of(instruction.rs2);
    Effects& effects = by_class_[static_cast<std::size_t>(instruction.kind)];
    effects.result = number_of(instruction.rd);
    Effects::Move& move = effects.moves[0];
    const auto result_from_operands = [&] {
        move.destination = effects.result;
        move.sources[0] = rs1;
        move.sources[1] = rs2;
    };
    switch (instruction.kind) {
        case InstructionClass::floating_point: break;  // these cores have none
        case InstructionClass::vector:
        case InstructionClass::vector_multiply: describe_vector(effects, instruction, hart); break;
        case InstructionClass::integer:
            result_from_operands();
            describe_integer(effects, instruction, hart);
            break;
        case InstructionClass::load:
        case InstructionClass::narrow_load:
        case InstructionClass::store:
        case InstructionClass::atomic: {
            const bool atomic = instruction.kind == InstructionClass::atomic;
            const bool store = instruction.kind == InstructionClass::store;
            const std::uint64_t address =
                hart.narrow(hart.x[instruction.rs1] + (atomic ? 0 : instruction.immediate));
            effects.access = {address, instruction.access_bytes(), !store, store || atomic, rs1, rs2};
            break;
        }
        case InstructionClass::divide: effects.timing = {rs1, rs2}; [[fallthrough]];
        case InstructionClass::multiply:
        case InstructionClass::multiply_high: result_from_operands(); break;
        case InstructionClass::branch:
        case InstructionClass::jump:
            effects.transfer = transfer_of(instruction);
            effects.steering = {effects.transfer == Effects::Transfer::return_from_trap ? mepc_number : rs1,
                                rs2};
            move.destination = effects.result;
            break;
        case InstructionClass::system: describe_csr_access(effects, instruction); break;
        case InstructionClass::multiply_add:
        case InstructionClass::carry:
            result_from_operands();
            move.sources[2] = accumulator_number;
            effects.moves[1].destination = accumulator_number;
            effects.moves[1].sources = {
                rs1, rs2, empties_accumulator(instruction, hart) ? no_register : accumulator_number};
            break;
        case InstructionClass::command:
            effects.sent = {rs1, rs2};
            move.destination = effects.result;
            break;
    }
    return effects;
}

}  // namespace isovp::riscv
