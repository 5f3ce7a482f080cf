// The way from users' devices to the bus. It grants no direct access, so that every byte is counted.
#pragma once

#include "platform/soc/bus/arbiter.h"

namespace isovp {

class DmaPort {
public:
    /// Called after each write that has succeeded.
    std::function<void(std::uint64_t address, unsigned size)> on_write;

    /// All of them outlive it. `coprocessor` may be null.
    DmaPort(Arbiter& arbiter, const MemoryMap& map, Core& core, const Accelerator* coprocessor)
        : arbiter_(arbiter), map_(map), core_(core), coprocessor_(coprocessor) {}

    /// It waits for `delay` first, so a device that runs ahead of the kernel gives the same figures.
    void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    unsigned debug(tlm::tlm_generic_payload& payload);

    std::uint64_t memory_bytes() const { return memory_bytes_; }
    /// The part of the coprocessor's transfers that were not the CPU's.
    const Transfers& coprocessor_transfers() const { return coprocessor_transfers_; }

private:
    tlm::tlm_response_status transport_in_pieces(const tlm::tlm_generic_payload& payload);
    void transport_whole(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    void transport_in_turn(tlm::tlm_generic_payload& payload);

    Arbiter& arbiter_;
    const MemoryMap& map_;
    Core& core_;
    const Accelerator* coprocessor_;
    std::uint64_t memory_bytes_ = 0;
    Transfers coprocessor_transfers_;
};

}  // namespace isovp
