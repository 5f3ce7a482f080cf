#include "platform/cpu/riscv/hart.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/cpu/riscv/architecture.h"
#include "platform/cpu/riscv/missing_extensions.h"

namespace isovp::cpu::riscv {

Hart::Hart(CoreProfile core, Engine engine, Environment& environment, std::uint64_t entry)
    : Processor({core.register_bits, register_count, /*interrupts_within_blocks=*/true}, engine, environment,
                entry),
      profile(std::move(core)),
      lanes(*this, profile.vector ? profile.vector->lanes : 0),
      csrs_(profile.register_bits, *this) {}

void Hart::set(unsigned general_register, std::uint64_t value) {
    if (general_register != 0) cell(general_register) = narrow(value);
}

void Hart::access_csr(const Instruction& instruction, CsrAccess access, std::uint64_t operand) {
    const unsigned number = instruction.expanded >> 20;
    const bool writes = access == CsrAccess::write || instruction.rs1() != 0;
    const std::optional<std::uint64_t> old = csrs_.read(number);
    if (!old) return trap(Cause::illegal_instruction, instruction.word);
    const std::uint64_t value = access == CsrAccess::write ? operand
                                : access == CsrAccess::set ? *old | operand
                                                           : *old & ~operand;
    if (writes && !csrs_.write(number, narrow(value)))
        return trap(Cause::illegal_instruction, instruction.word);
    set(instruction.rd(), *old);
    if (writes) recheck_interrupts();
}

void Hart::store_conditional(const Instruction& instruction) {
    const std::uint64_t address = cell(cell_of(instruction.rs1()));
    const Cell source = cell_of(instruction.rs2());
    if (address % instruction.access_bytes() != 0) return trap(Cause::misaligned_store, address);
    const bool reserved = std::exchange(cell(reservation), 0) == (address | 1);
    if (reserved && !store(address, instruction.access_bytes(), cell(source), source))
        return trap(Cause::store_fault, address);
    set(instruction.rd(), reserved ? 0 : 1);
}

// The reservation set is the aligned 8 bytes that hold what `lr` has read.
void Hart::snoop_write(const AddressRange& written) {
    if (written.overlaps({"", cell(reservation) / 8 * 8, 8})) cell(reservation) = 0;
}

void Hart::command(const Instruction& instruction) {
    const unsigned function = bits(instruction.word, 31, 25);
    const Cell first = cell_of(instruction.rs1());
    const Cell second = cell_of(instruction.rs2());
    std::uint64_t data = static_cast<std::uint32_t>(cell(first)) | cell(second) << 32;
    const Cycles waited = environment().command(function, data, !instruction.awaits_answer(), cycles());
    if (waited == never) return trap(Cause::illegal_instruction, instruction.word);
    cell(answer) = narrow(std::int64_t{static_cast<std::int32_t>(data)});
    if (instrumentation() != nullptr) instrumentation()->commanded(function, {{first, second}, {answer}});
    stall(waited);
    recheck_interrupts();
}

void Hart::call_host() {
    const std::optional<std::uint64_t> result =
        environment().semihost(cell(first_argument), cell(first_argument + 1));
    if (!result) return trap(Cause::breakpoint, pc());
    set(first_argument, *result);
    recheck_interrupts();
}

/// An atomic's load counts as a store.
bool Hart::only_reads() const {
    const Instruction instruction = decode_instruction(*present(), profile);
    return instruction.kind != InstructionClass::store && instruction.row->format != Format::atomic;
}

void Hart::fault_access(std::uint64_t address, bool /*write*/) {
    trap(only_reads() ? Cause::load_fault : Cause::store_fault, address);
}

void Hart::misaligned_access(const MicroOp& /*access*/, std::uint64_t address) {
    trap(only_reads() ? Cause::misaligned_load : Cause::misaligned_store, address);
}

std::optional<Effects::Access> Hart::access_of_action(const Decoded& instruction) const {
    const Instruction decoded = decode_instruction(instruction, profile);
    if (is_vector(decoded.kind)) return lanes.access_of(decoded);
    return Effects::Access{cell(cell_of(decoded.rs1())), decoded.access_bytes(), false, true};
}

void Hart::trap(Cause cause, std::uint64_t value) {
    const Decoded& instruction = abandon();
    const MissingExtension* extension = cause == Cause::illegal_instruction
                                            ? missing_extension(instruction.word, profile.register_bits)
                                            : nullptr;
    if (extension != nullptr) note_missing({extension->description, extension->is_mode, instruction.pc});
    enter_handler({cause, instruction.pc, value});
}

void Hart::enter_handler(const Trap& trap) {
    spend(profile.trap);
    cell(reservation) = 0;
    const bool handler_is_broken = !is_interrupt(trap.cause) && trap.pc == csrs_.handler() && handled_trap_;
    const Trap first = handler_is_broken ? *handled_trap_ : trap;
    announce(event_of(first));
    if (csrs_.handler() == 0 || handler_is_broken) {
        return stop({"trap",
                     fmt::format("unhandled trap at pc {:#x}: {} (mcause {}, mtval {:#x})", first.pc,
                                 description_of(first.cause), code_of(first.cause), first.value),
                     first.pc, kind_of(first.cause), listing_of({fetch(first.pc)})});
    }
    handled_trap_ = trap;
    go_to(narrow(csrs_.enter(trap)));
    recheck_interrupts();
}

void Hart::return_from_trap() {
    return_to(narrow(csrs_.leave()));
    recheck_interrupts();
}

void Hart::take_interrupt() {
    for (const Interrupt line : interrupts_by_priority) {
        if (csrs_.enabled(line) && pending(line)) return enter_handler({cause_of(line), pc(), 0});
    }
}

Cycles Hart::wake_time() {
    Cycles first = never;
    for (const Interrupt line : interrupts_by_priority) {
        if (csrs_.enabled(line))
            first = std::min(first, environment().pending_from(static_cast<unsigned>(line), cycles()));
    }
    return first;
}

CoreCounters Hart::counters() const {
    CoreCounters result = Processor::counters();
    result.vector = lanes.unit.counters;
    return result;
}

std::unique_ptr<Core> make_core(const CoreProfile& profile, Engine engine, Environment& environment,
                                std::uint64_t entry) {
    return std::make_unique<Hart>(profile, engine, environment, entry);
}

}  // namespace isovp::cpu::riscv
