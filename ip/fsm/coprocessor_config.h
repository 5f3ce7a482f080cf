// The coprocessor's settings.
#pragma once

#include "ip/fsm/machine.h"

namespace isovp {

struct CoprocessorConfig {
    double frequency_mhz = 200;
    unsigned queue_depth = 8;
    unsigned rom_words = 65536;
    unsigned ram_slots = 1024;
    bool interlocks = true;   ///< whether its circuit has what resolves hazards at run time
    bool clock_gates = true;  ///< whether its idle registers get no clock; an FPGA has enables instead
    bool allow_dmi = true;
    bool count_toggles = false;  ///< for an activity that depends on the data
    Machine machine;
    BigInt prime;
};

}  // namespace isovp
