// The state of a core, and the services that instructions use. On RV32 the registers' upper halves are 0.
#pragma once

#include <cstring>

#include "ip/vector/vector_unit.h"
#include "platform/cpu/riscv/block.h"
#include "platform/cpu/riscv/csr_file.h"
#include "platform/cpu/riscv/missing_extensions.h"

namespace isovp::riscv {

constexpr unsigned return_address = 1;
constexpr unsigned stack_pointer = 2;

struct Hart final : CsrFile::Sources {
    Hart(CoreProfile core, Environment& outside, std::uint64_t entry);

    std::array<std::uint64_t, sink + 1> x{};
    /// The accumulator of the multi-precision instructions; signed, lowest word first.
    std::array<std::uint64_t, 3> accumulator{};
    std::uint64_t pc;  ///< valid between blocks

    /// The cycle in which the present block began, plus what it has added at run time.
    Cycles elapsed = 0;

    /// No interrupt can trap before this cycle, and it is not beyond the barrier. A block that may reach it
    /// goes instruction by instruction.
    Cycles horizon = never;

    /// No block starts from this cycle on, until the core is run again.
    Cycles deadline = 0;

    DirectRange loads;
    DirectRange stores;
    StackRange stack;
    std::uint64_t lowest_sp = 0;

    Block* block = nullptr;

    /// The instruction that the environment or an observer is dealing with. After a handler has left its
    /// block early, it is the first instruction that has not run. If `abandoned` is set, the rest of the
    /// block is dropped. Otherwise the block goes on from there, one instruction at a time.
    const Decoded* inside = nullptr;
    bool abandoned = false;

    bool asleep = false;
    bool stale_code = false;
    bool halted = false;

    /// The starts of the last blocks. An entry with bit 0 set tells where the one before it was abandoned.
    std::array<std::uint64_t, 256> trail{};
    std::uint8_t trail_end = 0;

    CoreProfile profile;
    Environment& environment;
    BlockCache blocks;
    CsrFile csrs;
    CoreCounters settled;  ///< all but the cycles and the whole blocks
    std::optional<std::uint64_t> reservation;
    std::optional<Trap> handled_trap;
    std::optional<Trap> last_trap;
    std::vector<ExtensionUse> missing_extensions;
    std::optional<CoreFault> fault;
    std::vector<InstructionObserver*> observers;
    Cycles barrier = never;
    VectorUnit vector;  ///< with no lanes if the core lacks it

    std::uint64_t cycles() const override {
        return elapsed + (inside != nullptr ? inside->cycles_before : 0);
    }
    std::uint64_t instructions() const override { return counters().instructions(); }
    std::uint64_t timer() const override { return environment.timer(cycles()); }
    bool pending(Interrupt line) const override {
        return environment.pending_from(static_cast<unsigned>(line), cycles()) <= cycles();
    }
    CoreCounters counters() const;

    /// Cuts a value to the width of a register.
    std::uint64_t narrow(std::uint64_t value) const {
        return profile.register_bits == 32 ? value & 0xffffffff : value;
    }

    /// These two return false, and do nothing, outside the direct range.
    template <class T>
    bool load_directly(std::uint64_t address, T& value) const {
        if (!holds(loads, address, sizeof(T))) return false;
        std::memcpy(&value, loads.bytes + (address - loads.start), sizeof(T));
        return true;
    }

    template <class T>
    bool store_directly(std::uint64_t address, T value) const {
        if (!holds(stores, address, sizeof(T))) return false;
        std::memcpy(stores.bytes + (address - stores.start), &value, sizeof(T));
        return true;
    }

    // Each of these returns whether the block goes on. If it does not, `inside` tells where it was left.

    template <class T>
    bool load(const Decoded* instruction, std::uint64_t address, T& value, Cause cause) {
        if (load_directly(address, value)) return true;
        // Through a member: the address of a local would keep the handlers from ending in a jump.
        const bool done = transfer_outside(instruction, address, sizeof(T), false, cause);
        value = static_cast<T>(transfer_buffer_);
        return done;
    }

    template <class T>
    bool store(const Decoded* instruction, std::uint64_t address, T value) {
        if (store_directly(address, value)) return true;
        transfer_buffer_ = static_cast<std::make_unsigned_t<T>>(value);
        return transfer_outside(instruction, address, sizeof(T), true, Cause::store_fault);
    }

    /// Call it after an instruction that took longer than was calculated for its block, or that may have made
    /// an interrupt pending.
    bool may_continue(const Decoded* instruction) {
        if (elapsed + block->cycles < horizon) return true;
        inside = instruction + 1;
        return false;
    }

    /// The register becomes (its value & keep) | set, unless `writes` is false.
    bool access_csr(const Decoded* instruction, std::uint64_t keep, std::uint64_t set, bool writes);
    bool command(const Decoded* instruction);
    bool hint(const Decoded* instruction);
    bool breakpoint(const Decoded* instruction);
    bool stack_grew(const Decoded* instruction, std::uint64_t sp_before);
    bool trap(const Decoded* instruction, Cause cause, std::uint64_t value);
    bool abandon(const Decoded* instruction);

    /// For an instruction that jumps to itself. If no interrupt can end that loop, the core halts. Otherwise
    /// all rounds up to the interrupt are counted at once.
    void spin(const Decoded* instruction);
    void deadlock(std::uint64_t at, const char* what);

    /// What the core must do when an interrupt may have come nearer.
    void recheck_interrupts() { horizon = csrs.interruptible() ? 0 : barrier; }

    /// The first cycle in which an enabled interrupt may be pending.
    Cycles next_interrupt() const;

    static bool holds(const DirectRange& range, std::uint64_t address, unsigned size) {
        const std::uint64_t offset = address - range.start;
        return __builtin_expect(offset < range.size && range.size - offset >= size, 1) != 0;
    }

private:
    bool transfer_outside(const Decoded* instruction, std::uint64_t address, unsigned size, bool write,
                          Cause cause);
    bool return_from_outside(const Decoded* instruction, Cycles stall);
    void note_extension(const Instruction& illegal);
    bool is_semihosting_call(const Decoded* instruction) const;

    std::uint64_t transfer_buffer_ = 0;
    Instruction trapped_{};  ///< that of `handled_trap`
};

}  // namespace isovp::riscv
