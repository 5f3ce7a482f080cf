// The loads and stores of a Cortex-M4 that need more than plain memory: those under the MPU, to the core's
// own registers, to devices, and at unaligned addresses.
#include <cstring>
#include <tuple>

#include "platform/cpu/arm/bits.h"
#include "platform/cpu/armv7m/cortex_m4.h"
#include "platform/cpu/armv7m/timing.h"

namespace isovp::cpu::armv7m {
namespace {

/// What the decoded blocks rely on.
auto decoding_state(const SystemControl& system) {
    return std::tuple(system.has(ControlBlock::div_0_trp), system.actlr, system.cpacr);
}

}  // namespace

Mpu::Requester CortexM4::requester() const {
    const Nvic::Exceptions& active = system.nvic.active;
    return stacking_for_.value_or(
        Mpu::Requester{privileged(), faultmask_ || active[nmi] || active[hard_fault]});
}

/// Follows each change of the MPU, and each loss of the privilege.
void CortexM4::heed_mpu() {
    if (!system.mpu.enabled()) return;
    if (mpu_history.add(system.mpu, !unprivileged_)) forget_code(/*at_once=*/true);
    std::vector<Watchpoint> guards;
    for (const AddressRange& range : mpu_history.forbidden(Mpu::Use::read))
        guards.push_back({range, /*reads=*/true, /*writes=*/false});
    for (const AddressRange& range : mpu_history.forbidden(Mpu::Use::write))
        guards.push_back({range, /*reads=*/false, /*writes=*/true});
    guard_memory(std::move(guards));
}

bool CortexM4::permits(std::uint64_t address, unsigned size, bool write) {
    const Mpu::Use use = write ? Mpu::Use::write : Mpu::Use::read;
    const Mpu::Requester who = requester();
    mpu_refused_ = !system.mpu.allows(address, use, who) ||
                   (address % size != 0 && !system.mpu.allows(address + size - 1, use, who));
    return !mpu_refused_;
}

void CortexM4::check_unprivileged(std::uint32_t address, bool write) {
    const Mpu::Use use = write ? Mpu::Use::write : Mpu::Use::read;
    mpu_refused_ = !system.mpu.allows(address, use, {false, requester().above_all_faults});
    if (mpu_refused_ || (private_peripherals.contains(address) && !system.allows_unprivileged(address & ~3U)))
        fault_access(address, write);
}

Cycles CortexM4::access_outside(std::uint64_t address, std::uint64_t& value, unsigned size, bool write) {
    if (write) slow_fetches.update_flash();
    Cycles waited = never;
    const bool is_private = private_peripherals.contains(address);
    if (!is_private || requester().privileged || system.allows_unprivileged(address & ~3U)) {
        waited = SystemControl::owns(address) ? access_own_register(address, value, size, write)
                                              : Processor::access_outside(address, value, size, write);
    }
    if (waited != never) return waited;
    mpu_refused_ = false;
    if (present() == nullptr || !system.has(ControlBlock::bfhfnmign) || !requester().above_all_faults)
        return never;
    system.cfsr |= precise_bus_error;
    system.fault_address = address;
    return 0;
}

Cycles CortexM4::access_own_register(std::uint32_t address, std::uint64_t& value, unsigned size, bool write) {
    if (address % size != 0) return never;
    const std::uint32_t word_address = address & ~3U;
    const unsigned shift = 8 * (address % 4);
    const std::string_view refusal =
        write ? SystemControl::refusal_to_write({word_address, static_cast<std::uint32_t>(value << shift)})
              : DebugUnits::refusal_to_read(word_address);
    if (!refusal.empty()) refuse(std::string(refusal));
    if (write) return write_own_register(address, value, size) ? 0 : never;
    const std::optional<std::uint32_t> word =
        system.read(word_address, cycles(), ipsr_, /*by_debugger=*/false);
    value = word.value_or(0) >> shift & arm::low_bits(8 * size);
    return word ? 0 : never;
}

bool CortexM4::write_own_register(std::uint32_t address, std::uint32_t value, unsigned size) {
    const unsigned shift = 8 * (address % 4);
    const std::uint32_t lanes = arm::low_bits(8 * size) << shift;
    const auto before = decoding_state(system);
    if (!system.write({address & ~3U, value << shift & lanes, lanes}, cycles())) return false;
    if (decoding_state(system) != before || system.requested_reset != SystemControl::Reset::none)
        forget_code(/*at_once=*/true);
    if (Mpu::registers.contains(address)) heed_mpu();
    update_fpu_state();
    return true;
}

// A debugger's access may have any size and any address, so it goes word by word.
bool CortexM4::debug_access(std::uint64_t address, void* data, unsigned size, bool write) {
    auto* bytes = static_cast<unsigned char*>(data);
    for (const std::uint64_t end = address + size; address != end;) {
        const unsigned part = std::min(4 - address % 4, end - address);
        if (address >> 32 != 0 || !SystemControl::owns(address)) return false;
        std::uint32_t value = 0;
        if (write) {
            std::memcpy(&value, bytes, part);
            if (!write_own_register(address, value, part)) return false;
            recheck_interrupts();
        } else {
            const std::optional<std::uint32_t> word = system.read(address & ~3U, cycles(), ipsr_, true);
            if (!word) return false;
            value = *word >> 8 * (address % 4);
            std::memcpy(bytes, &value, part);
        }
        address += part;
        bytes += part;
    }
    return true;
}

void CortexM4::fault_access(std::uint64_t address, bool write) {
    if (mpu_refused_) {
        return raise({TrapEvent::Kind::other,
                      write ? "store that the MPU forbids" : "load that the MPU forbids",
                      data_access_violation, address});
    }
    raise({TrapEvent::Kind::access_fault, write ? "store access fault" : "load access fault",
           precise_bus_error, address});
}

void CortexM4::raise_unaligned(std::uint32_t address) {
    raise({TrapEvent::Kind::misaligned_access, "misaligned access", unaligned, address});
}

void CortexM4::misaligned_access(const MicroOp& access, std::uint64_t address) {
    if (access.misaligned == Misaligned::traps || system.has(ControlBlock::unalign_trp))
        return raise_unaligned(address);
    spend(unaligned_cycles(address, access.size));
}

}  // namespace isovp::cpu::armv7m
