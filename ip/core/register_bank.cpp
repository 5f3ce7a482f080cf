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
    const Handlers* handlers = find(payload.get_address());
    if (handlers == nullptr || !handlers->peek || !payload.is_read()) return false;
    if (payload.get_data_length() != register_bytes_) return false;
    const std::uint32_t value = handlers->peek();
    copy(payload.get_data_ptr(), &value);
    return true;
}

}  // namespace isovp
