#include "ip/fsm/datapath.h"

namespace isovp {

Datapath::Datapath(const Clock& clock, unsigned ram_count, unsigned element_words)
    : falu("falu", clock, element_words), element_bytes_(element_words * sizeof(Word)) {
    rams.push_back(std::make_unique<MemoryPort>("ram_a"));
    if (ram_count == 2) rams.push_back(std::make_unique<MemoryPort>("ram_b"));
    ram_a_ = rams.front().get();
    ram_b_ = rams.back().get();
}

void Datapath::request_direct_access(std::uint64_t rom_bytes, unsigned slots) {
    rom.request_direct_access(rom_bytes, tlm::TLM_READ_COMMAND);
    for (const auto& ram : rams) ram->request_direct_access(offset_of(slots), tlm::TLM_WRITE_COMMAND);
}

void Datapath::store_result(unsigned slot) {
    for (const auto& ram : rams) {
        if (ram->direct() == nullptr) {
            ram->transport(tlm::TLM_WRITE_COMMAND, offset_of(slot), result_.data(), element_bytes_);
        } else {
            copy_words(reinterpret_cast<Word*>(ram->direct() + offset_of(slot)), result_.data(),
                       element_bytes_ / sizeof(Word));
        }
    }
}

void Datapath::access(tlm::tlm_generic_payload& payload, unsigned slot, unsigned offset, bool debug) {
    const auto transport = debug ? &MemoryPort::debug_transport : &MemoryPort::transport;
    for (const auto& ram : rams) {
        ((*ram).*transport)(payload.get_command(), offset_of(slot) + offset, payload.get_data_ptr(),
                            payload.get_data_length());
        if (payload.is_read()) return;
    }
}

}  // namespace isovp
