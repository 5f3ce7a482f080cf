#include "platform/soc/devices/finisher.h"

namespace isovp {

Finisher::Finisher(const sc_core::sc_module_name& name, const std::function<void(unsigned exit_code)>& finish,
                   const std::function<void()>& reset)
    : RegisterDevice(name, 0x1000, 4) {
    registers_.add(
        {"FINISH", 0, Access::read_write,
         "0x5555: pass. 0x3333: fail, with the exit code in bits 31:16. 0x7777: reset."},
        [] { return 0; },
        [finish, reset](std::uint32_t value) {
            if ((value & 0xffff) == 0x5555) finish(0);
            if ((value & 0xffff) == 0x3333) finish(std::max(value >> 16, 1U));
            if ((value & 0xffff) == 0x7777) reset();
        });
}

}  // namespace isovp
