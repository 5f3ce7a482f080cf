// Decodes the blocks of a Cortex-A72.
#include <algorithm>

#include "platform/cpu/aarch64/instructions.h"

namespace isovp::aarch64 {
namespace {

constexpr std::size_t longest_block = 8192;
constexpr unsigned external_abort = 0x10;
constexpr unsigned fpu_trap_detail = 0x1e00000;  ///< it says that the instruction had no condition

/// What stands in for an instruction that cannot be executed.
template <TrapEvent::Kind kind, unsigned syndrome>
const Operation& failing(std::string_view listing, std::string_view description) {
    static const std::string_view text = description;
    static const Operation operation{
        listing, K::system, rare([](CortexA72& /*core*/, const Op& op) {
            throw arm::Trap{&op, kind, text, kind == TrapEvent::Kind::illegal_instruction ? op.word : op.pc,
                            syndrome};
        }),
        ends_block};
    return operation;
}

Op blank_op(std::uint64_t pc, std::uint32_t word) {
    Op op;
    op.pc = pc;
    op.word = word;
    op.size = 4;
    op.d = op.n = op.m = op.a = zero;
    return op;
}

}  // namespace

const arm::DecodeTable& decode_table() {
    static const arm::DecodeTable table([] {
        std::vector<Encoding> all;
        for (const auto group : {integer_encodings, memory_encodings, control_encodings,
                                 vector_move_encodings, float_encodings, vector_integer_encodings}) {
            const std::vector<Encoding> encodings = group();
            all.insert(all.end(), encodings.begin(), encodings.end());
        }
        return all;
    }());
    return table;
}

std::optional<Op> decode(std::uint64_t pc, std::uint32_t word) {
    Op op = blank_op(pc, word);
    if (!decode_table().decode(op)) return std::nullopt;
    resolve_registers(op);
    return op;
}

std::optional<std::uint32_t> CortexA72::fetch_word(std::uint64_t address) {
    const std::optional<std::uint16_t> low = environment_.fetch(address);
    const std::optional<std::uint16_t> high = environment_.fetch(address + 2);
    return low && high ? std::optional(std::uint32_t{*high} << 16 | *low) : std::nullopt;
}

Op CortexA72::decode_at(std::uint64_t address) {
    using Kind = TrapEvent::Kind;
    const std::optional<std::uint32_t> word = fetch_word(address);
    const auto as = [&](const Operation& operation) {
        Op op = blank_op(address, word.value_or(0));
        op.operation = &operation;
        op.kind = K::system;
        return op;
    };
    if (address % 4 != 0)
        return as(failing<Kind::misaligned_access, syndrome_of(misaligned_pc)>(
            "(misaligned)", "jump to a misaligned address"));
    if (!word)
        return as(failing<Kind::access_fault, syndrome_of(instruction_abort, external_abort)>(
            "(no memory)", "instruction access fault"));
    const std::optional<Op> op = decode(address, *word);
    if (!op) return as(failing<Kind::illegal_instruction, 0>("(undefined)", "undefined instruction"));
    if (fpu_enabled() || !uses_vector_registers(aarch64::dataflow_of(*op))) return *op;
    return as(failing<Kind::illegal_instruction, syndrome_of(trapped_fpu, fpu_trap_detail)>(
        "(vector or floating point)",
        "vector or floating-point instruction before CPACR_EL1 has enabled them"));
}

arm::Block CortexA72::decode_block() {
    arm::Block block;
    block.start = next_pc;
    std::vector<Dataflow> flows;
    std::uint64_t address = next_pc;
    for (bool ended = false; !ended && block.ops.size() < longest_block; address += 4) {
        Op& op = block.ops.emplace_back(decode_at(address));
        const Dataflow& flow = flows.emplace_back(aarch64::dataflow_of(op));
        const bool writes_sp = flow.written_back == sp ||
                               std::count(flow.destinations.begin(), flow.destinations.end(), sp) != 0;
        op.checks = writes_sp ? 1 : 0;
        op.handler = writes_sp ? execute_and_continue : handler_for(op);
        ended = op.kind == K::jump || op.kind == K::branch || (op.operation->traits & ends_block) != 0;
    }
    block.spins = block.ops[0].operation->syntax == "b $j" && block.ops[0].imm == block.start;
    block.longest = schedule(block.ops, flows);
    block.ops.push_back(arm::end_of_block(address, 0, block.longest));
    return block;
}

void CortexA72::execute(const Op& op) {
    const std::uint64_t sp_before = r[sp];
    op.operation->semantics.run(*this, op);
    if (op.checks == 0 || stack_holds(op, sp_before, r[sp])) return;
    r[sp] = sp_before;
    abandon(op);
}

void CortexA72::execute_and_continue(Processor& processor, const Op* op) {
    static_cast<CortexA72&>(processor).execute(*op);
    processor.continue_after(op);
}

std::string CortexA72::disassemble(const Op& op) const { return aarch64::disassemble(op); }
Dataflow CortexA72::dataflow_of(const Op& op) const { return aarch64::dataflow_of(op); }

void CortexA72::describe(const Op& op, Effects& effects) const {
    using Transfer = Effects::Transfer;
    const Dataflow& flow = *effects.dataflow;
    const unsigned traits = op.operation->traits;
    if ((traits & is_mark) != 0)
        effects.mark = arm::mark_of(static_cast<arm::MarkCode>(op.t), r[op.n], r[op.m], op.n);
    if (!flow.destinations.empty())
        effects.result = *std::min_element(flow.destinations.begin(), flow.destinations.end());
    if (!flow.parts.empty()) {
        effects.access = {address_of(*this, op), flow.parts.back().offset + flow.parts.back().size,
                          op.kind != K::store,   op.kind == K::store,
                          no_register,           no_register};
        if (op.kind != K::store) effects.result = flow.parts.front().number;
    }
    if (effects.result > sp) effects.result = no_register;
    // A constant mask clears bytes, which only a Move can tell.
    if (op.operation->syntax == "and =sd, %rn, $i" && op.n != zero) {
        effects.dataflow = nullptr;
        effects.moves[0].destination = op.d;
        effects.moves[0].sources[0] = op.n;
        for (unsigned i = 0; i < 8; ++i)
            effects.moves[0].bytewise |= (op.imm >> 8 * i & 0xff) != 0 ? 1 << i : 0;
    }
    if (op.kind == K::branch) effects.transfer = Transfer::branch;
    if (op.kind != K::jump) return;
    effects.transfer = op.n != zero ? Transfer::indirect_jump : Transfer::jump;
    if ((traits & calls) != 0) effects.transfer = Transfer::call;
    if ((traits & leaves_handler) != 0) effects.transfer = Transfer::return_from_trap;
}

}  // namespace isovp::aarch64
