// An access of the CPU to the coprocessor, as it appears on the RTL's bus of 64 bits.
#pragma once

#include <fmt/format.h>

#include <cstring>
#include <tlm>

#include "ip/core/clock.h"
#include "ip/core/element.h"

namespace isovp {

struct BusAccess {
    /// Needs `fits`.
    explicit BusAccess(const tlm::tlm_generic_payload& payload)
        : address(payload.get_address()), size(payload.get_data_length()), writes(payload.is_write()) {
        if (writes) take_data(payload);
    }

    /// Whether it stays within one word of the bus.
    static bool fits(const tlm::tlm_generic_payload& payload) {
        return payload.get_address() % sizeof(Word) + payload.get_data_length() <= sizeof(Word);
    }

    unsigned shift() const { return 8 * (address % sizeof(Word)); }
    unsigned lanes() const { return ((1U << size) - 1) << address % sizeof(Word); }
    Word mask() const { return ~Word{0} >> (word_bits - 8 * size) << shift(); }

    void take_data(const tlm::tlm_generic_payload& payload) {
        data = 0;
        std::memcpy(&data, payload.get_data_ptr(), size);
        data <<= shift();
    }

    std::string description() const {
        return fmt::format("the {} of offset {:#x}", writes ? "write" : "read", address);
    }

    std::uint32_t address;
    unsigned size;
    bool writes;
    Word data = 0;  ///< in its byte lanes
    bool refused = false;
    Cycles start = 0;
    Cycles end = never;  ///< the cycle of its answer, once that is known
};

}  // namespace isovp
