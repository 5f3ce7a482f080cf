#include "ip/core/arithmetic_port.h"

#include <algorithm>
#include <stdexcept>

namespace isovp {

void RegisterDriver::execute(tlm::tlm_fw_transport_if<>& target, const char* name, Request request,
                             Operands& operands) {
    const Picoseconds arrival = clock_.time_of(operands.cycle);
    lead_ = std::max(lead_, kernel_time() - std::min(kernel_time(), arrival));
    sc_core::sc_time delay = to_kernel_time(arrival + lead_ - kernel_time());
    const Cycles earliest = operands.cycle;
    const auto cycle_reached = [&] {
        return earliest + clock_.cycle_at(kernel_time() + delay.value() - (arrival + lead_));
    };
    const auto transport = [&](tlm::tlm_command command, std::uint64_t address, const void* data,
                               unsigned size) {
        prepare(payload_, command, address, const_cast<void*>(data), size);
        if (address == ArithmeticUnit::start_offset) payload_.set_extension(&operands);
        target.b_transport(payload_, delay);
        payload_.clear_extension(&operands);
        if (!payload_.is_response_ok())
            throw std::logic_error(std::string(name) + ": " + payload_.get_response_string());
    };

    const unsigned element_bytes = element_words_ * sizeof(Word);
    transport(tlm::TLM_WRITE_COMMAND, ArithmeticUnit::a_offset, operands.a, element_bytes);
    transport(tlm::TLM_WRITE_COMMAND, ArithmeticUnit::b_offset, operands.b, element_bytes);
    operands.cycle = cycle_reached();
    operands.served = false;
    transport(tlm::TLM_WRITE_COMMAND, ArithmeticUnit::start_offset, &request, sizeof request);
    if (operands.served) return;
    const bool is_test = request.operation == static_cast<std::uint32_t>(FieldOperation::is_zero);
    transport(tlm::TLM_READ_COMMAND, ArithmeticUnit::result_offset, operands.result,
              is_test ? sizeof(Word) : element_bytes);
    operands.done = std::max(operands.cycle + 1, cycle_reached());
}

}  // namespace isovp
