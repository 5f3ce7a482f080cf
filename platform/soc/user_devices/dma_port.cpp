#include "platform/soc/user_devices/dma_port.h"

namespace isovp {

void DmaPort::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (delay != sc_core::SC_ZERO_TIME) sc_core::wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    if (arbiter_.user_device_at(payload.get_address()) != nullptr) {
        transport_whole(payload, delay);
    } else {
        payload.set_response_status(transport_in_pieces(payload));
    }
    payload.set_dmi_allowed(false);
}

// The SoC's own targets are built for the CPU's accesses. They know neither streaming nor byte enables, and a
// device would take a whole burst in the time of one word.
tlm::tlm_response_status DmaPort::transport_in_pieces(const tlm::tlm_generic_payload& payload) {
    constexpr unsigned word_bytes = 4;
    const unsigned size = payload.get_data_length();
    const unsigned span = address_span(payload);
    const unsigned char* enables = payload.get_byte_enable_ptr();
    if (span == 0) return tlm::TLM_BURST_ERROR_RESPONSE;
    if (enables != nullptr && payload.get_byte_enable_length() == 0)
        return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    const auto is_enabled = [&](unsigned byte) {
        return enables == nullptr || enables[byte % payload.get_byte_enable_length()] == TLM_BYTE_ENABLED;
    };
    const bool by_words = span > sizeof(std::uint64_t) && !map_.in_memory(payload.get_address());

    tlm::tlm_generic_payload piece;
    for (unsigned first = 0, end = 0; first < size; first = end) {
        const std::uint64_t address = payload.get_address() + first % span;
        unsigned longest = std::min(size - first, span - first % span);
        if (by_words) longest = std::min<unsigned>(longest, word_bytes - address % word_bytes);
        while (end - first < longest && is_enabled(end) == is_enabled(first)) ++end;
        if (!is_enabled(first)) continue;
        prepare(piece, payload.get_command(), address, payload.get_data_ptr() + first, end - first);
        sc_core::sc_time no_delay;
        transport_whole(piece, no_delay);
        if (!piece.is_response_ok()) return piece.get_response_status();
    }
    return tlm::TLM_OK_RESPONSE;
}

void DmaPort::transport_whole(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const std::uint64_t address = payload.get_address();
    if (map_.in_memory(address) || arbiter_.user_device_at(address) != nullptr) {
        arbiter_.bus->b_transport(payload, delay);
    } else {
        transport_in_turn(payload);
    }
    payload.set_address(address);
    if (!payload.is_response_ok() || payload.get_command() == tlm::TLM_IGNORE_COMMAND) return;
    if (map_.in_memory(address)) memory_bytes_ += payload.get_data_length();
    if (!payload.is_write()) return;
    core_.snoop_write({"", address, address_span(payload)});
    if (on_write) on_write(address, address_span(payload));
}

void DmaPort::transport_in_turn(tlm::tlm_generic_payload& payload) {
    arbiter_.acquire();
    const Transfers before = coprocessor_ != nullptr ? coprocessor_->transfers() : Transfers();
    sc_core::sc_time delay;
    arbiter_.bus->b_transport(payload, delay);
    if (coprocessor_ != nullptr) {
        coprocessor_transfers_.count += coprocessor_->transfers().count - before.count;
        coprocessor_transfers_.handshakes += coprocessor_->transfers().handshakes - before.handshakes;
    }
    sc_core::wait(delay);
    arbiter_.release();
}

unsigned DmaPort::debug(tlm::tlm_generic_payload& payload) {
    const std::uint64_t address = payload.get_address();
    const unsigned done = arbiter_.bus->transport_dbg(payload);
    payload.set_address(address);
    return done;
}

}  // namespace isovp
