// The settings for RTL in the coprocessor's place.
#pragma once

#include <string>

#include "ip/core/clock.h"
#include "platform/rtl/verilator.h"

namespace isovp {

struct CoprocessorRtl {
    std::string origin;  ///< the setting; messages start with it
    std::string folder;  ///< empty for the reference
    bool checks_cycles = true;
    Cycles timeout = 0;             ///< for which it may be busy without a result or an answer
    std::uint64_t seed = 0;         ///< of the registers' values before the reset
    bool silent = false;            ///< what it prints is dropped
    bool gets_corner_cases = true;  ///< if it is the user's; a power trace has no use for them
    bool with_signals = false;
    bool is_of_first_format = false;  ///< the folder has the modules of release 0.1
    NamedTexts own_multiplier;        ///< the files of a multiplier of the kind `rtl`
    Cycles first_traced = 0;          ///< a trace needs those signals only in this stretch
    Cycles last_traced = never;
};

}  // namespace isovp
