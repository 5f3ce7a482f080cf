// A Keccak unit on the bus. It holds the state and permutes it; padding and the rate are the driver's.
//
// An access takes two cycles for each word of 32 bits, and first waits for a permutation that is under way.
#pragma once

#include "ip/core/probe.h"
#include "ip/core/target.h"
#include "ip/keccak/keccak_circuit.h"

namespace isovp {

class Keccak final : public Target {
public:
    static constexpr const char* module_name = "keccak";

    Keccak(const sc_core::sc_module_name& name, const Clock& clock, const KeccakCircuit& circuit);

    void reset() { state_ = {}; }

    /// A permutation counts whole from its start.
    Usage usage() const;

    void connect(ProbeListener& listener);

private:
    tlm::tlm_response_status access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
    bool debug_access(tlm::tlm_generic_payload& payload) override;

    bool transfer_state(tlm::tlm_generic_payload& payload);
    void permute(Cycles start);

    Clock clock_;
    KeccakCircuit circuit_;
    KeccakState state_{};
    Cycles free_at_ = 0;

    std::uint64_t permutations_ = 0;
    std::uint64_t clearings_ = 0;
    std::uint64_t words_ = 0;
    std::uint64_t written_words_ = 0;

    Probe busy_;
    Probe round_;
    Probe state_probe_;
};

}  // namespace isovp
