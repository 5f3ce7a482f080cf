// The registers of a Cortex-M4, as its instructions and a debugger see them.
#include "platform/cpu/armv7m/cortex_m4.h"

#include <utility>

namespace isovp::cpu::armv7m {
namespace {

constexpr Processor::Traits m4_traits{32, program_counter, /*interrupts_within_blocks=*/true};

/// For the registers from `msp` to `control`.
constexpr std::array<unsigned, 6> special_numbers = {main_sp,       process_sp, priority_mask,
                                                     base_priority, fault_mask, control_register};

bool is_in_cell(unsigned number) { return number < program_counter || (number >= s0 && number < fpscr); }
bool is_special(unsigned number) { return number >= msp && number <= control; }

}  // namespace

CortexM4::CortexM4(Engine engine, Environment& environment, std::uint64_t entry)
    : Processor(m4_traits, engine, environment, entry & ~1U), system(environment), entry_(entry) {}

// A debugger's reset is that of a chip whose power comes on.
void CortexM4::reset(std::uint64_t entry) {
    entry_ = entry;
    system.debug = {};
    reset_registers();
    boot();
}

void CortexM4::reset_registers() {
    for (Cell number = 0; number <= cells::overflow; ++number) cell(number) = shadow_of(number) = 0;
    write_fpscr(0);
    ipsr_ = basepri_ = 0;
    unprivileged_ = on_process_stack_ = has_fp_context_ = primask_ = faultmask_ = return_forbidden_ = false;
    system.reset();
    forget_last_trap();
    forget_code();
    recheck_interrupts();
}

std::uint32_t CortexM4::read_xpsr(Mode mode) const {
    const std::uint32_t epsr =
        (mode & 3U) << 25 | bit_if((mode & outside_thumb) == 0, 24) | (mode & 0xfcU) << 8;
    return packed_apsr([this](Cell flag) { return cell(flag); }) | epsr | ipsr_;
}

void CortexM4::write_apsr(std::uint32_t value) {
    unpack_nzcvq(value, [this](Cell flag, std::uint32_t bit) { cell(flag) = bit; });
    cell(ge_flags) = unpacked_ge(value);
}

void CortexM4::write_fpscr(std::uint32_t value) {
    cell(fp_flags) = value >> 28;
    fpu.control = value & arm::FloatingPoint::control_bits;
    fpu.status = value & arm::FloatingPoint::exception_bits;
}

void CortexM4::select_stack(bool process) {
    if (std::exchange(on_process_stack_, process) != process) std::swap(cell(sp), cell(other_sp));
}

std::uint32_t CortexM4::special_register(unsigned number) const {
    switch (number) {
        case main_sp:
        case process_sp: return cell(stack_pointer(number == process_sp));
        case priority_mask: return bit_if(primask_, 0);
        case base_priority:
        case base_priority_max: return basepri_;
        case fault_mask: return bit_if(faultmask_, 0);
        case control_register:
            return bit_if(unprivileged_, 0) | bit_if(on_process_stack_, 1) | bit_if(has_fp_context_, 2);
        default: return 0;
    }
}

void CortexM4::set_special_register(unsigned number, std::uint32_t value) {
    const std::uint8_t priority = value & implemented_priority_bits;
    if (number == main_sp || number == process_sp) cell(stack_pointer(number == process_sp)) = value & ~3U;
    if (number == priority_mask) primask_ = (value & 1) != 0;
    if (number == base_priority) basepri_ = priority;
    if (number == base_priority_max && priority != 0 && (priority < basepri_ || basepri_ == 0))
        basepri_ = priority;
    if (number == fault_mask)
        faultmask_ = (value & 1) != 0 && (faultmask_ || system.nvic.active_priority() > -1);
    if (number == control_register) {
        if (ipsr_ == 0) select_stack((value & 2) != 0);
        if (!std::exchange(unprivileged_, (value & 1) != 0) && unprivileged_) heed_mpu();
        has_fp_context_ = (value & 4) != 0;
        update_fpu_state();
    }
    recheck_interrupts();
}

std::uint32_t CortexM4::read_special(unsigned number) const {
    return privileged() || number == control_register ? special_register(number) : 0;
}

void CortexM4::write_special(unsigned number, std::uint32_t value) {
    if (privileged()) set_special_register(number, value);
}

std::uint64_t CortexM4::read_register(RegisterNumber number) const {
    if (number == program_counter) return pc();
    return is_in_cell(number) ? cell(number) : 0;
}

std::optional<std::uint64_t> CortexM4::inspect_register(unsigned number) {
    if (is_in_cell(number) || number == program_counter) return read_register(number);
    if (is_special(number)) return special_register(special_numbers[number - msp]);
    if (number == xpsr) return read_xpsr(mode());
    if (number == fpscr) return read_fpscr();
    return std::nullopt;
}

bool CortexM4::write_register(unsigned number, std::uint64_t value) {
    const auto word = static_cast<std::uint32_t>(value);
    if (is_in_cell(number)) {
        cell(number) = number == sp ? word & ~3U : word;
    } else if (is_special(number)) {
        set_special_register(special_numbers[number - msp], word);
    } else if (number == program_counter) {
        go_to(word & ~1U);
    } else if (number == xpsr) {
        write_apsr(word);
        const Mode itstate = mode_of_xpsr(word) & ~outside_thumb;
        if (itstate != (mode() & 0xff)) go_to(pc(), itstate);
    } else if (number == fpscr) {
        write_fpscr(word);
    } else {
        return false;
    }
    return true;
}

// In the order of the architecture's table: SysTick, and any of the external interrupts.
bool CortexM4::interrupt_pending(std::size_t index) const {
    const Nvic::Exceptions& pending = system.nvic.pending();
    return index == 0 ? pending[sys_tick] : (pending >> first_interrupt).any();
}

}  // namespace isovp::cpu::armv7m
