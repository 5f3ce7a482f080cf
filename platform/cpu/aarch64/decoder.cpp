// Finds the row of a word, and records the blocks of a Cortex-A72.
#include "platform/cpu/aarch64/execution.h"

namespace isovp::cpu::aarch64 {
namespace {

constexpr std::size_t longest_block = 8192;
constexpr unsigned instruction_bytes = 4;

}  // namespace

const std::vector<Row>& decode_table() {
    static const std::vector<Row> table = [] {
        std::vector<Row> all;
        for (const auto group :
             {integer_rows, memory_rows, control_rows, vector_move_rows, float_rows, vector_integer_rows}) {
            for (Row& row : group()) all.push_back(std::move(row));
        }
        return all;
    }();
    return table;
}

std::optional<DecodedWord> decode(std::uint64_t pc, std::uint32_t word) {
    DecodedWord decoded;
    decoded.pc = pc;
    decoded.word = word;
    for (const Row& row : decode_table()) {
        if (!row.pattern.take(decoded)) continue;
        decoded.row = &row;
        decoded.datasize = 32U << decoded.sf;
        if (row.format.decode != nullptr && !row.format.decode(decoded)) return std::nullopt;
        const unsigned size_bit = decoded.esize / 8 << (decoded.scalar != 0 ? 4 : 0);
        if (row.sizes != any_size && (row.sizes & size_bit) == 0) return std::nullopt;
        return decoded;
    }
    return std::nullopt;
}

void CortexA72::decode(std::uint64_t pc, Mode mode, Recorder& recorder) {
    Schedule schedule;
    std::size_t count = 0;
    do {
        const std::optional<std::uint32_t> word =
            pc % instruction_bytes != 0 || mmu_.forbids(pc, {Mmu::Use::fetch}) ? std::nullopt : read_word(pc);
        const DecodedWord decoded = word ? aarch64::decode(pc, *word).value_or(DecodedWord{}) : DecodedWord{};
        // Floating point, Advanced SIMD, and the loads and stores of their registers all have these two bits.
        const bool is_disabled = arm::bits(decoded.word, 27, 26) == 3 && (mode & fpu_enabled) == 0;
        const Unit unit = decoded.row == nullptr || is_disabled ? Unit::system : decoded.row->unit;
        Decoded& instruction =
            recorder.begin({pc, word.value_or(0), instruction_bytes, class_of(unit)}, mode);
        Execution execution(decoded, recorder, *this, mode);
        if (!word) {
            execution.leave([](CortexA72& core) { core.fault_fetch(); });
        } else if (decoded.row == nullptr) {
            execution.leave([](CortexA72& core) { core.undefined(); });
        } else if (is_disabled) {
            execution.trap_disabled_fpu();
        } else {
            decoded.row->execute(execution);
            execution.finish();
        }
        const Operands& operands = recorder.end();
        if (decoded.registers != 0 && unit != Unit::system) instruction.accesses = decoded.registers;
        instruction.cycles_before = schedule.add(unit, decoded, operands);
        pc += instruction_bytes;
    } while (!recorder.jumps() && ++count < longest_block);
    recorder.close(pc, mode, schedule.cycles());
}

std::string CortexA72::disassemble(const Decoded& instruction) const {
    if (instruction.pc % instruction_bytes != 0) return "(misaligned)";
    if (const auto decoded = aarch64::decode(instruction.pc, instruction.word))
        return aarch64::disassemble(*decoded);
    return environment().fetch(instruction.pc) ? "(undefined)" : "(no memory)";
}

}  // namespace isovp::cpu::aarch64
