#include "ip/core/register_bank.h"

#include <stdexcept>

namespace isovp {

void RegisterBank::add(const Register& declaration, Reader read, Writer write, Reader peek) {
    const bool readable = declaration.access != Access::write_only;
    const bool writable = declaration.access != Access::read_only;
    if (readable != static_cast<bool>(read) || writable != static_cast<bool>(write)) {
        throw std::logic_error("the handlers of " + std::string(declaration.name) +
                               " contradict its access rule");
    }
    if (!peek) peek = read;
    const Handlers& handlers =
        handlers_[declaration.offset] = {std::move(read), std::move(write), std::move(peek)};
    if (declaration.offset < near_.size()) near_[declaration.offset] = &handlers;
}

const RegisterBank::Handlers* RegisterBank::find_far(std::uint64_t address) const {
    const auto found = handlers_.find(address);
    return found == handlers_.end() ? nullptr : &found->second;
}

bool RegisterBank::debug_access(tlm::tlm_generic_payload& payload) const {
    if (payload.is_write()) return access(payload) == tlm::TLM_OK_RESPONSE;
    const Handlers* handlers = find(payload.get_address());
    if (handlers == nullptr || !handlers->peek) return false;
    if (payload.get_data_length() != register_bytes_) return false;
    const std::uint32_t value = handlers->peek();
    copy(payload.get_data_ptr(), &value);
    return true;
}

std::uint32_t RegisterBank::read(std::uint64_t offset) const {
    const Handlers* handlers = find(offset);
    return handlers != nullptr && handlers->read ? handlers->read() : 0;
}

std::uint32_t RegisterBank::peek(std::uint64_t offset) const {
    const Handlers* handlers = find(offset);
    return handlers != nullptr && handlers->peek ? handlers->peek() : 0;
}

void RegisterBank::write(std::uint64_t offset, std::uint32_t value) const {
    const Handlers* handlers = find(offset);
    if (handlers != nullptr && handlers->write) handlers->write(value);
}

}  // namespace isovp
