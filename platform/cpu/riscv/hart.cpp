#include "platform/cpu/riscv/hart.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/cpu/riscv/disassembler.h"

namespace isovp::riscv {
namespace {

constexpr unsigned a0 = 10;
constexpr unsigned a1 = 11;

}  // namespace

Hart::Hart(CoreProfile core, Environment& outside, std::uint64_t entry)
    : pc(entry),
      profile(std::move(core)),
      environment(outside),
      csrs(profile.register_bits, *this),
      vector(profile.vector ? profile.vector->lanes : 0) {}

CoreCounters Hart::counters() const {
    CoreCounters result = settled;
    result.cycles = cycles();
    result.vector = vector.counters;
    blocks.count_into(result);
    if (inside == nullptr) return result;
    for (const Decoded* done = block->code.data(); done != inside; ++done)
        ++result.by_class[static_cast<std::size_t>(done->kind)];
    return result;
}

Cycles Hart::next_interrupt() const {
    Cycles first = never;
    for (const Interrupt line : interrupts_by_priority) {
        if (csrs.enabled(line))
            first = std::min(first, environment.pending_from(static_cast<unsigned>(line), cycles()));
    }
    return first;
}

bool Hart::abandon(const Decoded* instruction) {
    inside = instruction;
    abandoned = true;
    return false;
}

bool Hart::return_from_outside(const Decoded* instruction, Cycles stall) {
    elapsed += stall;
    settled.stalled += stall;
    inside = nullptr;
    if (!halted) return true;
    pc = instruction[1].pc;
    return abandon(instruction + 1);
}

bool Hart::transfer_outside(const Decoded* instruction, std::uint64_t address, unsigned size, bool write,
                            Cause cause) {
    inside = instruction;
    const Cycles stall = environment.access(address, &transfer_buffer_, size, write, cycles());
    if (stall == never) return trap(instruction, cause, address);
    recheck_interrupts();
    return return_from_outside(instruction, stall);
}

bool Hart::command(const Decoded* instruction) {
    inside = instruction;
    const bool write = bits(instruction->word, 14, 14) == 0;
    std::uint64_t data = static_cast<std::uint32_t>(x[instruction->rs1]) | x[instruction->rs2] << 32;
    const Cycles stall = environment.command(bits(instruction->word, 31, 25), data, write, cycles());
    if (stall == never) return trap(instruction, Cause::illegal_instruction, instruction->word);
    if (!write) x[instruction->rd] = narrow(std::int64_t{static_cast<std::int32_t>(data)});
    recheck_interrupts();
    return return_from_outside(instruction, stall) && may_continue(instruction);
}

bool Hart::hint(const Decoded* instruction) {
    inside = instruction;
    environment.hint(instruction->immediate, x[instruction->rs1]);
    return return_from_outside(instruction, 0);
}

bool Hart::is_semihosting_call(const Decoded* instruction) const {
    constexpr std::uint32_t before = 0x01f01013;  // slli zero, zero, 31
    constexpr std::uint32_t after = 0x40705013;   // srai zero, zero, 7
    const auto is_at = [this](std::uint64_t address, std::uint32_t word) {
        return environment.fetch(address) == (word & 0xffff) && environment.fetch(address + 2) == word >> 16;
    };
    return instruction->size == 4 && is_at(instruction->pc - 4, before) && is_at(instruction->pc + 4, after);
}

bool Hart::breakpoint(const Decoded* instruction) {
    inside = instruction;
    const auto result = is_semihosting_call(instruction) ? environment.semihost(x[a0], x[a1]) : std::nullopt;
    if (!result) return trap(instruction, Cause::breakpoint, instruction->pc);
    x[a0] = narrow(*result);
    recheck_interrupts();
    return return_from_outside(instruction, 0);
}

bool Hart::access_csr(const Decoded* instruction, std::uint64_t keep, std::uint64_t set, bool writes) {
    inside = instruction;
    const unsigned number = instruction->word >> 20;
    const std::optional<std::uint64_t> old = csrs.read(number);
    if (!old || (writes && !csrs.write(number, narrow((*old & keep) | set))))
        return trap(instruction, Cause::illegal_instruction, instruction->word);
    x[instruction->rd] = narrow(*old);
    inside = nullptr;
    if (writes) recheck_interrupts();
    return may_continue(instruction);
}

// A stack pointer that was below the limit before is on another stack.
bool Hart::stack_grew(const Decoded* instruction, std::uint64_t sp_before) {
    if (sp_before < stack.limit || sp_before > stack.top) return true;
    if (x[stack_pointer] >= stack.limit) {
        lowest_sp = x[stack_pointer];
        return true;
    }
    halted = true;
    pc = instruction->pc;
    fault = {"stack_overflow",
             fmt::format("stack overflow at pc {:#x}: it needs {} bytes, but has {}; raise __stack_size", pc,
                         stack.top - x[stack_pointer], stack.top - stack.limit),
             pc, std::nullopt, listing_line(*instruction)};
    x[stack_pointer] = sp_before;
    return abandon(instruction);
}

void Hart::note_extension(const Instruction& illegal) {
    const MissingExtension* extension = missing_extension(illegal.word, profile.register_bits);
    const auto is_same = [extension](const ExtensionUse& use) {
        return use.description == extension->description;
    };
    if (extension != nullptr && std::none_of(missing_extensions.begin(), missing_extensions.end(), is_same))
        missing_extensions.push_back({extension->description, extension->is_mode, illegal.pc});
}

bool Hart::trap(const Decoded* instruction, Cause cause, std::uint64_t value) {
    const Trap trap{cause, instruction->pc, value};
    elapsed += profile.trap;
    reservation.reset();
    if (cause == Cause::illegal_instruction) note_extension(*instruction);
    for (InstructionObserver* observer : observers) observer->trapped(event_of(trap));
    const bool handler_broken = !is_interrupt(cause) && trap.pc == csrs.handler() && handled_trap;
    if (!handler_broken) last_trap = trap;
    if (csrs.handler() == 0 || handler_broken) {
        const Trap& first = handler_broken ? *handled_trap : trap;
        halted = true;
        pc = first.pc;
        fault = {"trap",
                 fmt::format("unhandled trap at pc {:#x}: {} (mcause {}, mtval {:#x})", first.pc,
                             description_of(first.cause), code_of(first.cause), first.value),
                 first.pc, kind_of(first.cause),
                 listing_line(handler_broken ? trapped_ : Instruction(*instruction))};
    } else {
        handled_trap = trap;
        trapped_ = *instruction;
        pc = narrow(csrs.enter(trap));
        recheck_interrupts();
    }
    return abandon(instruction);
}

void Hart::spin(const Decoded* instruction) {
    if (horizon == never) return deadlock(instruction->pc, "the firmware jumps to itself");
    const Cycles end = std::min(horizon, deadline);
    if (!observers.empty() || block->start != instruction->pc || end <= elapsed + block->cycles) return;
    const std::uint64_t skipped = (end - elapsed - 1) / block->cycles - 1;
    elapsed += skipped * block->cycles;
    block->runs += skipped;
}

void Hart::deadlock(std::uint64_t at, const char* what) {
    halted = true;
    fault = {"deadlock", fmt::format("deadlock at pc {:#x}: {}, and no interrupt can end that", at, what),
             at};
}

}  // namespace isovp::riscv
