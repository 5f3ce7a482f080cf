// SiFive's test finisher: the register by which firmware ends the run.
#pragma once

#include "platform/soc/devices/register_device.h"

namespace isovp {

class Finisher final : public RegisterDevice {
public:
    Finisher(const sc_core::sc_module_name& name, const std::function<void(unsigned exit_code)>& finish,
             const std::function<void()>& reset);

private:
    bool takes(std::uint64_t /*offset*/, unsigned bytes) const override { return bytes == 2 || bytes == 4; }
};

}  // namespace isovp
