// What it does to read and to write a system register or PSTATE.
#include "platform/cpu/aarch64/cortex_a72.h"
#include "platform/cpu/arm/bits.h"
#include "platform/cpu/arm/conditions.h"

namespace isovp::cpu::aarch64 {
namespace {

constexpr unsigned saturation_bit = 27;

/// The other bits of SCTLR_EL1 concern the MMU, EL0, or the caches, which are perfect here.
enum ControlBit : std::uint64_t { alignment_check = 1U << 1, stack_check = 1U << 3 };
constexpr std::uint64_t fpu_at_el1 = 1U << 20;  // of CPACR_EL1

/// The control bits that ask for something which the model lacks.
struct RefusedBits {
    unsigned number;
    std::uint64_t bits;
    std::string_view what;
};
constexpr std::array<RefusedBits, 4> refused_bits = {{
    {sctlr_el1, 1U << 25, "big-endian data (EE of SCTLR_EL1)"},
    {mdscr_el1, 1U << 13, "debug exceptions (KDE of MDSCR_EL1)"},
    {mdccint_el1, 0x60000000, "the interrupt of the debug channel (MDCCINT_EL1)"},
    {pmintenset_el1, 0x8000003f, "the interrupt of the performance monitor (PMINTENSET_EL1)"},
}};

/// CCSIDR_EL1, by CSSELR_EL1: 32 KiB for data, 48 KiB for instructions, and 1 MiB at level 2.
std::uint64_t cache_geometry(std::uint64_t selection) {
    constexpr std::array<std::uint32_t, 3> caches = {0x701fe00a, 0x201fe012, 0x707fe07a};
    return selection < caches.size() ? caches[selection] : 0;
}

}  // namespace

Mode CortexA72::present_mode() const {
    const std::uint64_t control = cell(system_cell<sctlr_el1>);
    const auto bit_if = [](bool holds, Mode bit) { return holds ? bit : 0; };
    return bit_if((cell(system_cell<cpacr_el1>) & fpu_at_el1) != 0, fpu_enabled) |
           bit_if((control & alignment_check) != 0 || !mmu_.is_on(), checks_alignment) |
           bit_if((control & stack_check) != 0, checks_stack) |
           bit_if(cell(sp) % stack_alignment != 0, stack_misaligned) |
           bit_if(guards_main_memory_, checks_pages);
}

void CortexA72::go_on_in_new_mode() {
    if (present_mode() != mode()) go_to(pc() + 4, present_mode());
}

// Decoded blocks have been checked against the old tables.
void CortexA72::configure_mmu() {
    const bool was_on = mmu_.is_on();
    mmu_.configure({cell(system_cell<sctlr_el1>),
                    cell(system_cell<tcr_el1>),
                    {cell(system_cell<ttbr0_el1>), cell(system_cell<ttbr1_el1>)},
                    cell(system_cell<mair_el1>)});
    guards_main_memory_ = !mmu_.allows_all(main_memory_.start, main_memory_.size);
    if (was_on || mmu_.is_on()) forget_code();
}

void CortexA72::reload_translations() {
    configure_mmu();
    go_on_in_new_mode();
}

std::uint32_t CortexA72::read_pstate() const {
    return arm::nzcv(*this) << flags_position | cell(system_cell<daif>) | el1_in_aarch64 |
           cell(system_cell<spsel>);
}

void CortexA72::write_pstate(std::uint64_t value) {
    arm::set_nzcv(*this, value >> flags_position);
    cell(system_cell<daif>) = value & all_masked;
    select_stack(value & 1);
    recheck_interrupts();
}

void CortexA72::select_stack(std::uint64_t selector) {
    if (std::exchange(cell(system_cell<spsel>), selector) == selector) return;
    std::swap(cell(sp), cell(system_cell<sp_el0>));
    const Cells both = {sp, system_cell<sp_el0>};
    if (instrumentation() != nullptr) instrumentation()->flowed({both, both});
}

std::uint64_t CortexA72::read_system(const SystemRegister& source) {
    std::uint64_t value = cell(source.cell());
    if (source.home == Home::monitor) return monitor_.read(source.number, totals());
    if (source.home == Home::board) environment().system_register(source.number, value, false, cycles());
    switch (source.number) {
        case nzcv: return arm::nzcv(*this) << flags_position;
        case fp_control: return fpu_.control;
        case fp_status: return fpu_.status | (saturated_ ? 1U << saturation_bit : 0);
        case sp_el0: return cell(system_cell<spsel>) == 0 ? cell(sp) : value;
        case spsr_el1: return value | (cell(saved_flags) & flags_field);
        case isr_el1:
            return (interrupt_pending(irq_line) ? irq_masked : 0U) |
                   (interrupt_pending(fiq_line) ? fiq_masked : 0U);
        case ccsidr_el1: return cache_geometry(cell(system_cell<csselr_el1>));
        default: return value;
    }
}

std::string_view CortexA72::store_system(const SystemRegister& target, std::uint64_t value) {
    for (const RefusedBits& refused : refused_bits) {
        if (refused.number == target.number && (value & refused.bits) != 0) return refused.what;
    }
    if (target.home == Home::monitor && !monitor_.write(target.number, value, totals()))
        return "an event of the performance monitor other than cycles, instructions and software's "
               "increments";
    if (target.home == Home::board) environment().system_register(target.number, value, true, cycles());
    switch (target.number) {
        case nzcv: arm::set_nzcv(*this, value >> flags_position); break;
        case fp_control: fpu_.control = value & arm::FloatingPoint::control_bits; break;
        case fp_status:
            fpu_.status = value & arm::FloatingPoint::exception_bits;
            saturated_ = (value >> saturation_bit & 1) != 0;
            break;
        case spsel: select_stack(value & 1); break;
        case sp_el0: cell(cell(system_cell<spsel>) == 0 ? Cell{sp} : target.cell()) = value; break;
        case oslar_el1: cell(system_cell<oslsr_el1>) = 8 | (value & 1) << 1; break;
        case spsr_el1: cell(saved_flags) = value; [[fallthrough]];
        default: cell(target.cell()) = value & target.writable_bits;
    }
    const unsigned n = target.number;
    if (n == sctlr_el1 || n == tcr_el1 || n == ttbr0_el1 || n == ttbr1_el1 || n == mair_el1) configure_mmu();
    recheck_interrupts();
    return {};
}

void CortexA72::write_system(const SystemRegister& target, std::uint64_t value) {
    if (const std::string_view lacked = store_system(target, value); !lacked.empty())
        return unsupported(lacked);
    go_on_in_new_mode();
}

}  // namespace isovp::cpu::aarch64
