#include "platform/soc/devices/register_device.h"

namespace isovp {

tlm::tlm_response_status RegisterDevice::access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    observe(kernel_time() + delay.value());
    return transfer(payload, false) ? tlm::TLM_OK_RESPONSE : tlm::TLM_BURST_ERROR_RESPONSE;
}

// A debugger that reads several bytes wants to see each register among them, so it must read them one by one.
bool RegisterDevice::debug_access(tlm::tlm_generic_payload& payload) {
    observe(kernel_time());
    if (payload.is_read() && registers_.register_bytes() == 1 && payload.get_data_length() != 1) return false;
    return transfer(payload, true);
}

bool RegisterDevice::transfer(tlm::tlm_generic_payload& payload, bool for_debugger) {
    const std::uint64_t offset = payload.get_address();
    const unsigned bytes = payload.get_data_length();
    const bool is_width = bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8;
    if (!is_width || offset % bytes != 0 || !takes(offset, bytes)) return false;

    std::array<std::uint32_t, 2> values{};
    const unsigned width = registers_.register_bytes();
    const unsigned count = width == sizeof values[0] && bytes == sizeof values ? 2 : 1;
    if (payload.is_write()) {
        std::memcpy(values.data(), payload.get_data_ptr(), std::min(bytes, count * width));
        for (unsigned i = 0; i < count; ++i) registers_.write(offset + i * width, values[i]);
        return true;
    }
    for (unsigned i = 0; i < count; ++i)
        values[i] = for_debugger ? registers_.peek(offset + i * width) : registers_.read(offset + i * width);
    std::memcpy(payload.get_data_ptr(), values.data(), bytes);
    return true;
}

}  // namespace isovp
