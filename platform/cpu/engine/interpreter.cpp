// Carries out micro-operations one by one, and takes their accesses to memory and to devices.
#include <cstring>

#include "platform/cpu/engine/evaluate.h"
#include "platform/cpu/engine/processor.h"

namespace isovp::cpu {
namespace {

/// A block is translated again after so many surprises, and then after twice as many.
constexpr std::uint32_t tolerated_surprises = 64;

template <class T>
void copy_as(void* to, const void* from) {
    std::memcpy(to, from, sizeof(T));
}

/// A copy of a fixed size is one instruction of the host.
void copy_bytes(void* to, const void* from, unsigned size) {
    switch (size) {
        case 1: return copy_as<std::uint8_t>(to, from);
        case 2: return copy_as<std::uint16_t>(to, from);
        case 4: return copy_as<std::uint32_t>(to, from);
        case 8: return copy_as<std::uint64_t>(to, from);
        default: std::memcpy(to, from, size);
    }
}

void move_bytes(unsigned char* memory, std::uint64_t& value, unsigned size, bool write) {
    if (write) return copy_bytes(memory, &value, size);
    value = 0;
    copy_bytes(&value, memory, size);
}

std::uint64_t as_loaded(const MicroOp& load, std::uint64_t value) {
    if (!load.is_signed) return value;
    const unsigned unused = 64 - 8 * load.size;
    const std::uint64_t extended = static_cast<std::int64_t>(value << unused) >> unused;
    return load.extends_to_64_bits ? extended : static_cast<std::uint32_t>(extended);
}

}  // namespace

[[gnu::always_inline]] inline bool Processor::access_directly(const MicroOp& op) {
    const bool write = op.kind == MicroOp::Kind::store;
    const std::uint64_t address = (cell(op.a) + op.constant) & op.mask();
    const DirectMemory::Piece* piece = memory_.piece_of(address, op.size, write);
    if (piece == nullptr || (address & (op.alignment - 1)) != 0 || (op.to_shadow && piece->shadow == nullptr))
        return false;
    op.seen_in = piece - memory_.pieces(write).data();
    std::uint64_t value = cell(op.b);
    move_bytes(piece->at(address, op.to_shadow), value, op.size, write);
    cell(op.result) = as_loaded(op, value);
    return true;
}

/// Runs up to the instruction `until`. Returns the instruction before which it has stopped, which is an
/// earlier one if something has happened that `run_from` must look at.
const Decoded* Processor::interpret(const MicroOp* op, const Decoded* until) {
    using Kind = MicroOp::Kind;
    Block& block = *block_;
    std::uint64_t* const cell = state_.cells.data();
    const auto instruction = [&] { return &block.instructions[op->instruction]; };
    const auto add_cycles = [&](Cycles cycles) {
        state_.elapsed += cycles;
        instruction()->added_cycles += cycles;
    };
    const auto jump = [&](std::uint64_t target) {
        state_.pc = target;
        ++block.jumped;
        add_cycles(block.branch_cycles[1]);
    };
    for (const MicroOp* end = block.ops_of(until); op != end; ++op) {
        cell[cells::constant] = op->constant;
        if (op->only_computes()) {
            evaluate(*op, cell);
            continue;
        }
        switch (op->kind) {
            case Kind::load:
            case Kind::store:
                if (access_directly(*op)) continue;
                break;
            case Kind::read_cycle: cell[op->result] = state_.elapsed + instruction()->cycles_before; continue;
            case Kind::add_cycles: add_cycles(cell[op->a]); continue;
            case Kind::fetch:
                add_cycles(SlowFetches::fetch(*block.stretches[op->constant],
                                              state_.elapsed + instruction()->cycles_before));
                continue;
            case Kind::grow_stack:
                if (cell[op->a] >= state_.lowest_sp) continue;
                break;
            case Kind::compute: {
                const Function& function = block.functions[op->constant];
                cell[op->result] = function.code(function.context, cell[op->a], cell[op->b], cell[op->c]);
                continue;
            }
            case Kind::call: break;
            case Kind::call_if:
                if (cell[op->c] == 0) continue;
                break;
            case Kind::skip_unless:
                if (cell[op->c] == 0) op = block.ops_of(instruction() + 1) - 1;
                continue;
            case Kind::branch:
                cell[op->c] != 0 ? jump(op->constant) : add_cycles(block.branch_cycles[0]);
                continue;
            case Kind::jump: jump(cell[op->a]); continue;
            default: continue;
        }
        execute_outside(*op);
        if (entered_at_ == nullptr) break;
        if (leaves_block() || watching_ || needs_care(block)) {
            until = instruction() + 1;
            end = block.ops_of(until);
        }
    }
    return until;
}

/// For a micro-operation in which the architecture or the environment has a say.
void Processor::execute_outside(const MicroOp& op) {
    inside_ = &block_->instructions[op.instruction];
    catch_up(*inside_, /*has_begun=*/true);
    if (op.is_access()) {
        access_indirectly(op);
    } else if (op.kind == MicroOp::Kind::grow_stack) {
        grow_stack(cell(op.b), cell(op.a));
    } else {
        block_->actions[op.constant](cell(op.a));
    }
    inside_ = nullptr;
}

// In the partition `field`, every operation passes through here, as a store to the same device as before.
[[gnu::flatten]] bool Processor::execute_for_translator(void* engine, Block* block, const MicroOp* op) {
    Processor& self = *static_cast<Processor*>(engine);
    self.enter(*block, block->instructions.data());
    if (self.repeats_store_to_device(*op)) {
        self.store_to_device(*op);
    } else if (!self.execute_any(*op)) {
        return false;
    }
    if (self.entered_at_ == nullptr || self.leaves_block() || self.stale_translations_ ||
        self.needs_care(*block))
        return false;
    self.entered_at_ = nullptr;
    return true;
}

/// Returns false if it has left the block before the instruction.
[[gnu::flatten, gnu::noinline]] bool Processor::execute_any(const MicroOp& op) {
    if (watching_ && must_stop_before(&block_->instructions[op.instruction])) return false;
    if (op.is_access() && access_directly(op)) {
        note_surprise(*block_);
    } else {
        execute_outside(op);
    }
    return true;
}

inline bool Processor::repeats_store_to_device(const MicroOp& op) const {
    return op.kind == MicroOp::Kind::store && op.size == sizeof(std::uint32_t) && !op.to_shadow &&
           ((cell(op.a) + op.constant) & op.mask()) == device_register_;
}

inline void Processor::store_to_device(const MicroOp& op) {
    inside_ = &block_->instructions[op.instruction];
    if (!block_->stretches.empty()) catch_up(*inside_, /*has_begun=*/true);
    const std::uint64_t address = device_register_;
    std::uint64_t value = static_cast<std::uint32_t>(cell(op.b));
    if (!transfer_outside(address, value, op.size, true)) fault_access(address, true);
    inside_ = nullptr;
}

[[gnu::noinline]] void Processor::note_surprise(Block& block) {
    const std::uint32_t count = ++block.surprises;
    if (count >= tolerated_surprises && (count & (count - 1)) == 0) translator_->forget(block);
}

void Processor::access_indirectly(const MicroOp& op) {
    const bool write = op.kind == MicroOp::Kind::store;
    const std::uint64_t address = (cell(op.a) + op.constant) & op.mask();
    const bool misaligned = (address & (op.alignment - 1)) != 0;
    std::uint64_t value = write ? cell(op.b) & ~std::uint64_t{0} >> (64 - 8 * op.size) : 0;
    if (misaligned || !watching_ || memory_.memory_of(address, op.size, write) == nullptr)
        op.seen_in = MicroOp::indirect;
    if (op.to_shadow) {
        const DirectMemory::Piece* memory = memory_.memory_of(address, op.size, false);
        if (memory != nullptr && memory->shadow != nullptr) {
            move_bytes(memory->at(address, true), value, op.size, write);
        } else {
            instrumentation_->access_shadow(address, op.size, value, write);
        }
    } else {
        if (misaligned) misaligned_access(op, address);
        if (inside_ == nullptr) return;
        if (!transfer(address, value, op.size, write)) return fault_access(address, write);
    }
    cell(op.result) = as_loaded(op, value);
}

/// Returns false for a bus error.
bool Processor::transfer(std::uint64_t address, std::uint64_t& value, unsigned size, bool write) {
    if (guards_ && !permits(address, size, write)) return false;
    WaitStates* slow_memory = write ? nullptr : environment_.wait_states();
    if (slow_memory != nullptr && slow_memory->longest_wait(address) != 0)
        spend(slow_memory->read(address, cycles()));
    if (const DirectMemory::Piece* memory = memory_.memory_of(address, size, write)) {
        move_bytes(memory->at(address), value, size, write);
        return true;
    }
    if (!write) value = 0;
    if (write && size == sizeof(std::uint32_t) && address % size == 0 && !guards_ && !watching_)
        device_register_ = address;
    return transfer_outside(address, value, size, write);
}

inline bool Processor::transfer_outside(std::uint64_t address, std::uint64_t& value, unsigned size,
                                        bool write) {
    const Cycles waited = access_outside(address, value, size, write);
    if (waited == never) return false;
    stall(waited);
    recheck_interrupts();
    return true;
}

bool Processor::load(std::uint64_t address, unsigned size, std::uint64_t& value, Cell destination) {
    if (instrumentation_ != nullptr) instrumentation_->moved(address, size, destination, false);
    return transfer(address, value, size, false);
}

bool Processor::store(std::uint64_t address, unsigned size, std::uint64_t value, Cell source) {
    if (instrumentation_ != nullptr) instrumentation_->moved(address, size, source, true);
    return transfer(address, value, size, true);
}

std::optional<std::uint32_t> Processor::read_word(std::uint64_t address) const {
    const std::optional<std::uint16_t> low = environment_.fetch(address);
    const std::optional<std::uint16_t> high = environment_.fetch(address + 2);
    return low && high ? std::optional(std::uint32_t{*high} << 16 | *low) : std::nullopt;
}

void Processor::set_direct_ranges(DirectRange loads, DirectRange stores) {
    memory_.memories.clear();
    if (loads.size != 0) memory_.memories.push_back({{loads}, stores});
    map_memory();
}

void Processor::add_direct_range(DirectRange range, bool writable) {
    memory_.memories.push_back({{range}, writable ? range : DirectRange()});
    map_memory();
}

void Processor::guard_memory(std::vector<Watchpoint> guards) {
    guards_ = std::move(guards);
    map_memory();
}

}  // namespace isovp::cpu
