// Registers of one width with their handlers. The bank checks size, alignment and access rights.
#pragma once

#include <array>
#include <cstring>
#include <functional>
#include <map>
#include <tlm>

#include "ip/core/register.h"

namespace isovp {

class RegisterBank {
public:
    using Reader = std::function<std::uint32_t()>;
    using Writer = std::function<void(std::uint32_t)>;

    /// Needs a width of 1 or 4 bytes.
    explicit RegisterBank(unsigned register_bytes) : register_bytes_(register_bytes) {}

    /// `peek` is the debugger's read, for a register whose read stalls or has a side effect.
    void add(const Register& declaration, Reader read, Writer write = {}, Reader peek = {});
    void add(const Register& declaration, Writer write) { add(declaration, {}, std::move(write)); }

    tlm::tlm_response_status access(tlm::tlm_generic_payload& payload) const {
        const Handlers* handlers = find(payload.get_address());
        if (handlers == nullptr) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
        if (payload.get_data_length() != register_bytes_) return tlm::TLM_BURST_ERROR_RESPONSE;
        if (payload.is_read() ? !handlers->read : !handlers->write) return tlm::TLM_COMMAND_ERROR_RESPONSE;

        std::uint32_t value = 0;
        if (payload.is_read()) {
            value = handlers->read();
            copy(payload.get_data_ptr(), &value);
        } else {
            copy(&value, payload.get_data_ptr());
            handlers->write(value);
        }
        return tlm::TLM_OK_RESPONSE;
    }

    /// A debugger's read has no side effect. Its write has the same effect as any other.
    bool debug_access(tlm::tlm_generic_payload& payload) const;

    // For a device that refuses no offset: what cannot be read gives 0, and what cannot be written is
    // ignored.
    std::uint32_t read(std::uint64_t offset) const;
    std::uint32_t peek(std::uint64_t offset) const;
    void write(std::uint64_t offset, std::uint32_t value) const;

    unsigned register_bytes() const { return register_bytes_; }

private:
    struct Handlers {
        Reader read;
        Writer write;
        Reader peek;
    };

    const Handlers* find(std::uint64_t address) const {
        return address < near_.size() ? near_[address] : find_far(address);
    }
    const Handlers* find_far(std::uint64_t address) const;

    void copy(void* to, const void* from) const {
        if (register_bytes_ == 1) {
            std::memcpy(to, from, 1);
        } else {
            std::memcpy(to, from, sizeof(std::uint32_t));
        }
    }

    unsigned register_bytes_;
    std::map<std::uint64_t, Handlers> handlers_;  ///< by offset
    std::array<const Handlers*, 128> near_{};     ///< the same for the first offsets, which are the busy ones
};

}  // namespace isovp
