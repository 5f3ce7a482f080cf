// A device that is nothing but registers, and answers at once.
//
// It takes the accesses that the same device of QEMU's virt board takes. An offset with no register reads as
// 0, and a write to it or to a read-only register is ignored. An access must be aligned.
#pragma once

#include "ip/core/register_bank.h"
#include "ip/core/target.h"

namespace isovp {

class RegisterDevice : public Target {
public:
    /// Tells it that the time has come, with no access.
    void observe(Picoseconds time) { now_ = std::max(now_, time); }

protected:
    RegisterDevice(const sc_core::sc_module_name& name, std::uint64_t size, unsigned register_bytes)
        : Target(name, size), registers_(register_bytes) {}

    /// The initiator's local time at the present access; for a debugger's, the latest that the device knows
    /// of.
    Picoseconds now() const { return now_; }

    /// Whether it takes an access of 1, 2, 4 or 8 bytes. One of 8 bytes reaches two registers of 32 bits at
    /// one time. Any other reaches one register, and its value is cut or extended with zeros to fit.
    virtual bool takes(std::uint64_t /*offset*/, unsigned bytes) const {
        return bytes == registers_.register_bytes();
    }

    /// Adds a register that only keeps those bits of what is written.
    template <class Value>
    void add_plain(const Register& declaration, Value& value, std::uint32_t mask = ~0U) {
        registers_.add(
            declaration, [&value] { return value; },
            [&value, mask](std::uint32_t written) { value = written & mask; });
    }

    RegisterBank registers_;

private:
    tlm::tlm_response_status access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
    bool debug_access(tlm::tlm_generic_payload& payload) override;
    /// Returns whether it took the access. A device with rules of its own overrides this.
    virtual bool transfer(tlm::tlm_generic_payload& payload, bool for_debugger);

    Picoseconds now_ = 0;
};

}  // namespace isovp
