#include "ip/keccak/keccak.h"

#include <algorithm>

#include "ip/core/element.h"
#include "ip/keccak/registers.h"

namespace isovp {

Keccak::Keccak(const sc_core::sc_module_name& name, const Clock& clock, const KeccakCircuit& circuit)
    : Target(name, keccak_map::size), clock_(clock), circuit_(circuit) {}

tlm::tlm_response_status Keccak::access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const std::uint64_t offset = payload.get_address();
    const bool is_command = offset == keccak_map::clear.offset || offset == keccak_map::permute.offset;
    const unsigned words = divide_up<unsigned>(offset % KeccakCircuit::port_bytes + payload.get_data_length(),
                                               KeccakCircuit::port_bytes);
    const Cycles begin = std::max(free_at_, clock_.cycle_at(kernel_time() + delay.value()));
    const Cycles end = free_at_ = begin + words * KeccakCircuit::cycles_per_word;
    delay = to_kernel_time(clock_.time_of(end) - kernel_time());

    if (is_command && payload.get_data_length() != KeccakCircuit::port_bytes)
        return tlm::TLM_BURST_ERROR_RESPONSE;
    if (is_command && payload.is_read()) return tlm::TLM_COMMAND_ERROR_RESPONSE;
    if (!is_command && !transfer_state(payload)) return tlm::TLM_ADDRESS_ERROR_RESPONSE;

    if (offset == keccak_map::permute.offset) {
        permute(end);
        return tlm::TLM_OK_RESPONSE;
    }
    if (is_command) {
        reset();
        ++clearings_;
    } else {
        words_ += words;
        written_words_ += payload.is_write() ? words : 0;
    }
    if (payload.is_write()) state_probe_.set_words(end, state_.data());
    return tlm::TLM_OK_RESPONSE;
}

bool Keccak::debug_access(tlm::tlm_generic_payload& payload) { return transfer_state(payload); }

bool Keccak::transfer_state(tlm::tlm_generic_payload& payload) {
    const std::uint64_t first = payload.get_address() - keccak_map::state.offset;
    if (first >= keccak_map::state_bytes || payload.get_data_length() > keccak_map::state_bytes - first)
        return false;
    for (unsigned i = 0; i < payload.get_data_length(); ++i) {
        std::uint64_t& lane = state_[(first + i) / 8];
        const unsigned shift = 8 * ((first + i) % 8);
        if (payload.is_read()) {
            payload.get_data_ptr()[i] = static_cast<unsigned char>(lane >> shift);
        } else {
            lane ^= std::uint64_t{payload.get_data_ptr()[i]} << shift;
        }
    }
    return true;
}

void Keccak::permute(Cycles start) {
    for (unsigned round = 0; round < keccak_rounds; ++free_at_) {
        round_.set(free_at_, round);
        for (unsigned i = 0; i < circuit_.rounds_per_cycle(); ++i) keccak_round(state_, round++);
        state_probe_.set_words(free_at_ + 1, state_.data());
    }
    round_.set(free_at_, 0);
    busy_.occupy(start, free_at_);
    ++permutations_;
}

Usage Keccak::usage() const {
    return {{ModuleType::keccak},
            circuit_.structure(),
            circuit_.permutation().times(static_cast<double>(permutations_)) +
                KeccakCircuit::clearing().times(static_cast<double>(clearings_)) +
                KeccakCircuit::word_read().times(static_cast<double>(words_)) +
                KeccakCircuit::word_write().times(static_cast<double>(written_words_))};
}

void Keccak::connect(ProbeListener& listener) {
    busy_.connect(listener, clock_, {module_name, "busy", 1, Detail::commands});
    round_.connect(listener, clock_,
                   {module_name, "round", width_for(keccak_rounds - 1), Detail::operations});
    state_probe_.connect(
        listener, clock_,
        {module_name, "state", 8 * keccak_map::state_bytes, Detail::full, Signal::Form::bits});
}

}  // namespace isovp
