#include "platform/cpu/riscv/decoder.h"

#include "platform/cpu/riscv/block_timing.h"
#include "platform/cpu/riscv/instructions.h"

namespace isovp::riscv {
namespace {

/// Straight code is cut here, on both engines. The cycles before an instruction must fit 16 bits.
constexpr std::size_t max_block_instructions = 4096;
constexpr Cycles max_block_cycles = 60'000;

/// Names, encodings and classes do not depend on the width.
constexpr const auto& rows = InstructionSet<std::uint64_t>::table;
constexpr std::uint8_t unfetchable = rows.size();

/// The table's entry is a constant here, so its meaning is inlined.
template <class X, std::size_t row>
[[gnu::flatten]] bool alone(Hart& hart, const Decoded* instruction) {
    constexpr auto execute = InstructionSet<X>::table[row].execute;
    Execution<X> execution(hart, instruction);
    execute(execution);
    return execution.continues();
}

/// The call at the end becomes a jump.
template <class X, std::size_t row>
[[gnu::flatten]] void chained(Hart& hart, const Decoded* instruction) {
    if (alone<X, row>(hart, instruction)) instruction[1].handler(hart, instruction + 1);
}

void chained_with_checks(Hart& hart, const Decoded* instruction) {
    if (execute_alone(hart, instruction)) instruction[1].handler(hart, instruction + 1);
}

void next_block(Hart& hart, const Decoded* end) { hart.pc = end->pc; }

struct Handlers {
    bool (*alone)(Hart&, const Decoded*);
    void (*chained)(Hart&, const Decoded*);
};

template <class X, std::size_t... row>
constexpr std::array<Handlers, sizeof...(row)> handlers_for(std::index_sequence<row...> /*rows*/) {
    return {{{&alone<X, row>, &chained<X, row>}...}};
}

const Handlers& handlers(unsigned xlen, std::size_t row) {
    static constexpr auto narrow = handlers_for<std::uint32_t>(std::make_index_sequence<rows.size()>());
    static constexpr auto wide = handlers_for<std::uint64_t>(std::make_index_sequence<rows.size()>());
    return xlen == 32 ? narrow[row] : wide[row];
}

bool is_present(Presence presence, const CoreProfile& profile) {
    switch (presence) {
        case Presence::on_rv64: return profile.register_bits == 64;
        case Presence::with_multi_precision: return profile.multi_precision;
        case Presence::with_command_link: return profile.command_link;
        case Presence::with_vector_unit: return profile.vector.has_value();
        default: return true;
    }
}

Decoded decode(std::uint64_t pc, const CoreProfile& profile, Environment& environment) {
    const std::optional<std::uint16_t> low = environment.fetch(pc);
    const bool compressed = low && (*low & 3) != 3;
    const std::optional<std::uint16_t> high = compressed ? 0 : environment.fetch(pc + 2);
    if (!low || !high)
        return {{{pc, 0, 2, InstructionClass::jump}, 0, low ? 2 : 0, unfetchable, sink}, chained_with_checks};

    const std::uint32_t raw = *low | std::uint32_t{*high} << 16;
    const std::uint32_t word = compressed ? expand_compressed(*low, profile.register_bits) : raw;
    const auto* row = std::find_if(rows.begin(), rows.end(), [&](const auto& candidate) {
        return candidate.pattern.matches(word) && is_present(candidate.presence, profile);
    });
    const auto field = [&](bool used, unsigned low_bit) {
        return static_cast<std::uint8_t>(used ? bits(word, low_bit + 4, low_bit) : 0);
    };
    const std::uint8_t rd = field(writes_rd(row->format), 7);
    const Instruction instruction{{pc, raw, static_cast<std::uint8_t>(compressed ? 2 : 4), row->kind},
                                  0,
                                  immediate_of(word, row->format),
                                  static_cast<std::uint8_t>(row - rows.begin()),
                                  rd == 0 ? sink : rd,
                                  field(reads_rs1(row->format) || row->format == Format::csr_immediate, 15),
                                  field(reads_rs2(row->format), 20)};
    return {instruction, adjusts_stack(instruction)
                             ? chained_with_checks
                             : handlers(profile.register_bits, instruction.row).chained};
}

}  // namespace

std::string_view Instruction::name() const { return row == unfetchable ? "unmapped" : rows[row].name; }
Format Instruction::format() const { return row == unfetchable ? Format::none : rows[row].format; }

unsigned Instruction::access_bytes() const {
    return 1U << bits(kind == InstructionClass::atomic ? word : rows[row].pattern.match, 13, 12);
}

bool adjusts_stack(const Instruction& instruction) {
    if (instruction.rd != stack_pointer || instruction.rs1 != stack_pointer) return false;
    const std::string_view name = instruction.name();
    return name == "add" || name == "sub" || (name == "addi" && instruction.immediate < 0);
}

bool execute_alone(Hart& hart, const Decoded* instruction) {
    if (instruction->row == unfetchable)
        return hart.trap(instruction, Cause::fetch_fault,
                         hart.narrow(instruction->pc + instruction->immediate));
    const std::uint64_t sp = hart.x[stack_pointer];
    if (!handlers(hart.profile.register_bits, instruction->row).alone(hart, instruction)) return false;
    return hart.x[stack_pointer] >= hart.lowest_sp || !adjusts_stack(*instruction) ||
           hart.stack_grew(instruction, sp);
}

Block decode_block(std::uint64_t start, const CoreProfile& profile, Environment& environment) {
    Block block{start};
    BlockTiming timing(profile);
    const std::uint64_t address_bits = ~std::uint64_t{0} >> (64 - profile.register_bits);
    std::uint64_t pc = start;
    for (bool open = true; open;) {
        Decoded& instruction = block.code.emplace_back(decode(pc, profile, environment));
        instruction.cycles_before = static_cast<std::uint16_t>(timing.issue(instruction));
        ++block.by_class[static_cast<std::size_t>(instruction.kind)];
        pc = (pc + instruction.size) & address_bits;
        open = instruction.kind != InstructionClass::branch && instruction.kind != InstructionClass::jump &&
               block.code.size() < max_block_instructions && instruction.cycles_before < max_block_cycles;
    }
    block.cycles = timing.end(block.code.back());
    block.branch_cycles = timing.branch_cycles(block.code.back());
    Decoded end{{{pc}}, next_block};
    end.cycles_before = static_cast<std::uint16_t>(block.cycles);
    block.code.push_back(end);
    return block;
}

}  // namespace isovp::riscv
