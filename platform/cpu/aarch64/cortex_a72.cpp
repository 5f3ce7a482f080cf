// The system registers and the exceptions of a Cortex-A72 at EL1.
#include <fmt/format.h>

#include "platform/cpu/aarch64/instructions.h"

namespace isovp::aarch64 {
namespace {

enum SystemNumber : unsigned {
    sctlr = system_register(3, 0, 1, 0, 0),
    cpacr = system_register(3, 0, 1, 0, 2),
    spsr = system_register(3, 0, 4, 0, 0),
    elr = system_register(3, 0, 4, 0, 1),
    sp_el0 = system_register(3, 0, 4, 1, 0),
    spsel = system_register(3, 0, 4, 2, 0),
    esr = system_register(3, 0, 5, 2, 0),
    far = system_register(3, 0, 6, 0, 0),
    vbar = system_register(3, 0, 12, 0, 0),
    nzcv = system_register(3, 3, 4, 2, 0),
    daif = system_register(3, 3, 4, 2, 1),
    fp_control = system_register(3, 3, 4, 4, 0),
    fp_status = system_register(3, 3, 4, 4, 1),
    pmcr = system_register(3, 3, 9, 12, 0),
    pmcntenset = system_register(3, 3, 9, 12, 1),
    pmcntenclr = system_register(3, 3, 9, 12, 2),
    pmccntr = system_register(3, 3, 9, 13, 0),
};

struct SystemRegister {
    std::string_view name;
    std::uint64_t at_reset = 0;
    bool writable = true;
};

/// The identification registers say that the core has no cryptographic extension. The board has the timer's.
const std::map<unsigned, SystemRegister> system_registers = {
    {system_register(3, 0, 0, 0, 0), {"midr_el1", 0x410fd083, false}},
    {system_register(3, 0, 0, 0, 5), {"mpidr_el1", 0x80000000, false}},
    {system_register(3, 0, 0, 4, 0), {"id_aa64pfr0_el1", 0x11, false}},
    {system_register(3, 0, 0, 6, 0), {"id_aa64isar0_el1", 0, false}},
    {system_register(3, 0, 4, 2, 2), {"currentel", 4, false}},
    {system_register(3, 1, 0, 0, 7), {"aidr_el1", 0x69736f76, false}},  // "isov"; a real core has 0
    {system_register(3, 3, 0, 0, 1), {"ctr_el0", 0x8444c004, false}},
    {system_register(3, 3, 0, 0, 7), {"dczid_el0", 4, false}},
    {system_register(3, 0, 2, 0, 0), {"ttbr0_el1"}},
    {system_register(3, 0, 2, 0, 1), {"ttbr1_el1"}},
    {system_register(3, 0, 2, 0, 2), {"tcr_el1"}},
    {system_register(3, 0, 10, 2, 0), {"mair_el1"}},
    {system_register(3, 0, 13, 0, 4), {"tpidr_el1"}},
    {system_register(3, 3, 13, 0, 2), {"tpidr_el0"}},
    {system_register(3, 3, 13, 0, 3), {"tpidrro_el0"}},
    {system_register(3, 3, 9, 14, 0), {"pmuserenr_el0"}},
    {system_register(3, 3, 14, 15, 7), {"pmccfiltr_el0"}},
    {sctlr, {"sctlr_el1", 0xc50838}},
    {cpacr, {"cpacr_el1"}},
    {spsr, {"spsr_el1"}},
    {elr, {"elr_el1"}},
    {sp_el0, {"sp_el0"}},
    {spsel, {"spsel"}},
    {esr, {"esr_el1"}},
    {far, {"far_el1"}},
    {vbar, {"vbar_el1"}},
    {nzcv, {"nzcv"}},
    {daif, {"daif"}},
    {fp_control, {"fpcr"}},
    {fp_status, {"fpsr"}},
    {pmcr, {"pmcr_el0"}},
    {pmcntenset, {"pmcntenset_el0"}},
    {pmcntenclr, {"pmcntenclr_el0"}},
    {pmccntr, {"pmccntr_el0"}}};

/// An estimate: as much as a wrong prediction.
constexpr Cycles exception_cycles = 14;

constexpr unsigned irq_mask = 2;
constexpr unsigned saturation_bit = 27;
constexpr unsigned mode_el1 = 4;
constexpr unsigned own_stack_vectors = 0x200;
constexpr unsigned irq_vector = 0x80;
constexpr std::uint32_t jump_to_itself = 0x14000000;

}  // namespace

std::string_view system_register_name(unsigned number) {
    const auto found = system_registers.find(number);
    return found == system_registers.end() ? "" : found->second.name;
}

std::uint64_t CortexA72::stored(unsigned number) const {
    const auto found = system_.find(number);
    return found != system_.end() ? found->second : system_registers.at(number).at_reset;
}

bool CortexA72::fpu_enabled() const { return (stored(cpacr) >> 20 & 1) != 0; }

std::uint64_t CortexA72::cycle_count() const {
    const bool counts = (stored(pmcr) & 1) != 0 && (stored(pmcntenset) >> 31 & 1) != 0;
    return counted_ + (counts ? cycles() - counted_at_ : 0);
}

std::uint32_t CortexA72::read_pstate() const {
    return flags.nzcv() << 28 | masks_ << 6 | mode_el1 | (on_own_stack_ ? 1 : 0);
}

void CortexA72::write_pstate(std::uint64_t value) {
    flags.set_nzcv(value >> 28 & 15);
    masks_ = value >> 6 & 15;
    select_stack((value & 1) != 0);
    recheck_interrupts();
}

void CortexA72::select_stack(bool own) {
    if (std::exchange(on_own_stack_, own) != own) std::swap(r[sp], other_sp_);
}

void CortexA72::unsupported(const Op& op, const std::string& what) {
    stop({"unsupported",
          fmt::format(
              "the firmware uses {} at pc {:#x}, which isovp's cortex-a72 lacks; build it without that", what,
              op.pc),
          op.pc, std::nullopt, listing_of(op)});
    abandon(op);
}

std::uint64_t CortexA72::read_system(const Op& op, unsigned number) {
    inside_ = &op;
    std::uint64_t value = 0;
    if (system_registers.count(number) != 0) {
        value = stored(number == pmcntenclr ? pmcntenset : number);
    } else if (!environment_.system_register(number, value, false, cycles())) {
        unsupported(op, disassemble(op));
    }
    if (number == nzcv) value = flags.nzcv() << 28;
    if (number == daif) value = masks_ << 6;
    if (number == spsel) value = on_own_stack_ ? 1 : 0;
    if (number == sp_el0) value = on_own_stack_ ? other_sp_ : r[sp];
    if (number == fp_control || number == fp_status)
        value = inspect_register(number == fp_control ? fpcr : fpsr).value_or(0);
    if (number == pmccntr) value = cycle_count();
    inside_ = nullptr;
    return value;
}

void CortexA72::write_system(const Op& op, unsigned number, std::uint64_t value) {
    constexpr std::uint64_t resets_cycles = 4;
    inside_ = &op;
    const auto known = system_registers.find(number);
    if (known == system_registers.end() && !environment_.system_register(number, value, true, cycles()))
        unsupported(op, disassemble(op));
    if (known != system_registers.end() && !known->second.writable) undefined(op);
    if (number == sctlr && (value & 1) != 0) unsupported(op, "the MMU");
    counted_ = number == pmccntr ? value : number == pmcr && (value & resets_cycles) != 0 ? 0 : cycle_count();
    counted_at_ = cycles();
    switch (number) {
        case nzcv: flags.set_nzcv(value >> 28 & 15); break;
        case daif: masks_ = value >> 6 & 15; break;
        case spsel: select_stack((value & 1) != 0); break;
        case sp_el0: (on_own_stack_ ? other_sp_ : r[sp]) = value; break;
        case fp_control: write_register(fpcr, value); break;
        case fp_status: write_register(fpsr, value); break;
        case pmcr: system_[pmcr] = value & 1; break;
        case pmcntenset: system_[pmcntenset] = stored(pmcntenset) | value; break;
        case pmcntenclr: system_[pmcntenset] = stored(pmcntenset) & ~value; break;
        default: system_[number] = value;
    }
    if (number == cpacr) drop_blocks();
    recheck_interrupts();
    inside_ = nullptr;
}

bool CortexA72::interrupt_is_due() {
    horizon_ = (masks_ & irq_mask) != 0 ? never : environment_.pending_from(irq_line, elapsed_);
    return horizon_ <= elapsed_;
}

// A vector that only jumps to itself handles nothing, so the run stops where the trap can be explained.
std::optional<std::uint64_t> CortexA72::handler_at(unsigned offset) {
    const std::uint64_t handler =
        (stored(vbar) & ~low_bits(11)) + (on_own_stack_ ? own_stack_vectors : 0) + offset;
    const std::uint32_t first = fetch_word(handler).value_or(0);
    return first == 0 || first == jump_to_itself ? std::nullopt : std::optional(handler);
}

void CortexA72::enter(std::uint64_t handler) {
    system_[elr] = next_pc;
    system_[spsr] = read_pstate();
    masks_ = 15;
    select_stack(true);
    next_pc = handler;
    elapsed_ += exception_cycles;
    recheck_interrupts();
}

void CortexA72::take_interrupt() {
    announce({TrapEvent::Kind::interrupt, next_pc, irq_vector, "interrupt", next_pc, "ELR_EL1"});
    if (const std::optional<std::uint64_t> handler = handler_at(irq_vector)) return enter(*handler);
    stop({"trap",
          fmt::format("unhandled trap at pc {:#x}: an interrupt has no handler; point VBAR_EL1 to one",
                      next_pc),
          next_pc, TrapEvent::Kind::other});
}

void CortexA72::take_trap(const arm::Trap& trap) {
    constexpr unsigned long_instruction = 1U << 25;
    constexpr unsigned on_write = 1U << 6;
    constexpr unsigned from_the_bus = 0x10;
    const bool has_address =
        trap.kind == TrapEvent::Kind::access_fault || trap.kind == TrapEvent::Kind::misaligned_access;
    const unsigned syndrome =
        (trap.syndrome == 0 && has_address ? syndrome_of(data_abort, from_the_bus) : trap.syndrome) |
        long_instruction | (trap.write ? on_write : 0);
    announce({trap.kind, trap.op->pc, syndrome >> 26, trap.description, has_address ? trap.value : syndrome,
              has_address ? "FAR_EL1" : "ESR_EL1"});
    const std::optional<std::uint64_t> handler = handler_at(0);
    if (!handler || *handler == trap.op->pc)
        return stop_at(trap, fmt::format("ESR_EL1 {:#x}{}", syndrome,
                                         has_address ? fmt::format(", FAR_EL1 {:#x}", trap.value) : ""));
    system_[esr] = syndrome;
    if (has_address) system_[far] = trap.value;
    if (syndrome >> 26 == supervisor_call) next_pc += 4;
    enter(*handler);
}

void CortexA72::return_from_exception(const Op& op) {
    if ((stored(spsr) & 0x1e) != mode_el1) unsupported(op, "a return to another level than EL1");
    write_pstate(stored(spsr));
    next_pc = stored(elr);
    exclusive.reset();
    add_cycles(exception_cycles);
}

Cycles CortexA72::access_outside(const Op& /*op*/, std::uint64_t address, std::uint64_t& value, unsigned size,
                                 bool write) {
    recheck_interrupts();
    return environment_.access(address, &value, size, write, cycles());
}

std::uint64_t CortexA72::read_register(RegisterNumber number) const {
    if (number == program_counter) return pc();
    return number < r.size() ? r[number] : 0;
}

std::optional<std::uint64_t> CortexA72::inspect_register(unsigned number) {
    if (number <= program_counter || (number >= v0 && number < fpsr)) return read_register(number);
    if (number == cpsr) return read_pstate();
    if (number == fpsr) return fpu.status | (saturated ? 1U << saturation_bit : 0);
    return number == fpcr ? std::optional(fpu.control) : std::nullopt;
}

bool CortexA72::write_register(unsigned number, std::uint64_t value) {
    if (!inspect_register(number)) return false;
    if (number == program_counter) {
        redirect(value, 0);
    } else if (number == cpsr) {
        write_pstate(value);
    } else if (number == fpsr) {
        fpu.status = value & arm::FloatingPoint::exception_bits;
        saturated = (value >> saturation_bit & 1) != 0;
    } else if (number == fpcr) {
        fpu.control = value & arm::FloatingPoint::control_bits;
    } else {
        r[number] = value;
    }
    return true;
}

void CortexA72::reset(std::uint64_t entry) {
    write_pstate(0x3c5);
    r = {};
    fpu = {};
    saturated = false;
    other_sp_ = counted_ = 0;
    exclusive.reset();
    system_.clear();
    last_trap_.reset();
    stale_code_ = true;
    redirect(entry, 0);
}

}  // namespace isovp::aarch64
