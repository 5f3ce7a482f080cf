#include "ip/core/arithmetic_unit.h"

#include <cstring>

namespace isovp {

ArithmeticUnit::ArithmeticUnit(const sc_core::sc_module_name& name, const Clock& clock)
    : Target(name, start_offset + sizeof(Request)), clock_(clock) {
    register_operands_.a = registers_[0].data();
    register_operands_.b = registers_[1].data();
    register_operands_.result = registers_[2].data();
}

void ArithmeticUnit::refuse_direct_calls() {
    allows_direct_calls_ = false;
    for (sc_core::sc_object* child : get_child_objects()) {
        if (auto* unit = dynamic_cast<ArithmeticUnit*>(child)) unit->refuse_direct_calls();
    }
}

tlm::tlm_response_status ArithmeticUnit::access(tlm::tlm_generic_payload& payload,
                                                sc_core::sc_time& /*delay*/) {
    if (payload.get_address() == start_offset) {
        return payload.is_write() ? tlm::TLM_BURST_ERROR_RESPONSE : tlm::TLM_COMMAND_ERROR_RESPONSE;
    }
    return debug_access(payload) ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE;
}

Operands& ArithmeticUnit::register_operands(const sc_core::sc_time& delay) {
    register_operands_.cycle = clock_.cycle_at(kernel_time() + delay.value());
    return register_operands_;
}

bool ArithmeticUnit::debug_access(tlm::tlm_generic_payload& payload) {
    if (payload.get_address() + payload.get_data_length() > start_offset) return false;
    auto* bytes = reinterpret_cast<unsigned char*>(registers_.data()) + payload.get_address();
    if (payload.is_read()) {
        std::memcpy(payload.get_data_ptr(), bytes, payload.get_data_length());
    } else {
        std::memcpy(bytes, payload.get_data_ptr(), payload.get_data_length());
    }
    return true;
}

}  // namespace isovp
