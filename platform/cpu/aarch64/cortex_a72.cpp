// The state of a Cortex-A72 as the rest of the platform and a debugger see it.
#include "platform/cpu/aarch64/cortex_a72.h"

#include "platform/cpu/arm/conditions.h"

namespace isovp::cpu::aarch64 {
namespace {

/// The system register that GDB's number stands for, or null.
const SystemRegister* system_register_in(unsigned cell) {
    if (cell == fpsr || cell == fpcr) return find_system_register(cell == fpsr ? fp_status : fp_control);
    return cell - first_system_cell < system_registers.size() ? &system_registers[cell - first_system_cell]
                                                              : nullptr;
}

}  // namespace

CortexA72::CortexA72(Engine engine, Environment& environment, std::uint64_t entry)
    : Processor({64, sp + 1, /*interrupts_within_blocks=*/false}, engine, environment, entry),
      mmu_([this](std::uint64_t address) { return read_table(address); }) {
    reset(entry);
}

void CortexA72::reset(std::uint64_t entry) {
    for (Cell number = 0; number < first_system_cell; ++number) cell(number) = 0;
    for (const SystemRegister& one : system_registers) cell(one.cell()) = one.at_reset;
    cell(exclusive_address) = no_exclusive_address;
    arm::set_nzcv(*this, 0);
    fpu_ = {};
    saturated_ = false;
    monitor_ = {};
    configure_mmu();
    forget_last_trap();
    go_to(entry, present_mode());
}

void CortexA72::set_direct_ranges(DirectRange loads, DirectRange stores) {
    if (loads.size != 0) main_memory_ = {"", loads.start, loads.size};
    Processor::set_direct_ranges(loads, stores);
}

void CortexA72::snoop_write(const AddressRange& written) {
    constexpr std::uint64_t granule = 64;  // as the field ERG of CTR_EL0 says
    std::uint64_t& watched = cell(exclusive_address);
    if (written.overlaps({"", watched / granule * granule, granule})) watched = no_exclusive_address;
}

std::optional<std::uint64_t> CortexA72::read_table(std::uint64_t address) const {
    const std::optional<std::uint32_t> low = read_word(address);
    const std::optional<std::uint32_t> high = read_word(address + 4);
    return low && high ? std::optional(std::uint64_t{*high} << 32 | *low) : std::nullopt;
}

std::uint64_t CortexA72::read_register(RegisterNumber number) const {
    if (number == program_counter) return pc();
    return number < fpsr ? cell(number) : 0;
}

std::optional<std::uint64_t> CortexA72::inspect_register(unsigned number) {
    if (number <= program_counter || (number >= v0 && number < fpsr)) return read_register(number);
    if (number == cpsr) return read_pstate();
    const SystemRegister* source = system_register_in(number);
    return source != nullptr && source->is_readable() ? std::optional(read_system(*source)) : std::nullopt;
}

bool CortexA72::write_register(unsigned number, std::uint64_t value) {
    if (!inspect_register(number)) return false;
    if (const SystemRegister* target = system_register_in(number)) {
        if (!target->is_writable() || !store_system(*target, value).empty()) return false;
    } else if (number == cpsr) {
        write_pstate(value);
    } else if (number != program_counter) {
        cell(number) = value;
    }
    if (number == program_counter || present_mode() != mode())
        go_to(number == program_counter ? value : pc(), present_mode());
    return true;
}

}  // namespace isovp::cpu::aarch64
