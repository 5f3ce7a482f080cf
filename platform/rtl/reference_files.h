// The files of the coprocessor's reference RTL, for one design and one ROM.
#pragma once

#include <optional>

#include "ip/fsm/coprocessor_config.h"
#include "ip/fsm/microcode.h"
#include "platform/rtl/verilator.h"

namespace isovp {

std::string verilog_literal(const RtlParameter& parameter);

/// The modules and packages, which are the same for every design.
NamedTexts reference_modules();

/// The settings that the package `isovp_cfg` includes, and the images that the modules load. Needs a design
/// that the reference can be built for.
NamedTexts reference_data(const CoprocessorConfig& config, const RomImage& rom);

}  // namespace isovp
