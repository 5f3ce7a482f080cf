// The files of the coprocessor's reference RTL, for one design and one ROM.
#pragma once

#include <optional>

#include "ip/fsm/coprocessor_config.h"
#include "ip/fsm/microcode.h"
#include "platform/rtl/verilator.h"

namespace isovp {

std::string verilog_literal(const RtlParameter& parameter);

/// The line of the settings that chooses the multiplier's module.
std::string multiplier_macro(const std::string& kind, const std::vector<RtlParameter>& parameters);

/// It has room to spare, so that other firmware needs only other images, and not another build.
std::size_t command_table_size(const RomImage& rom);

/// The modules and packages, which are the same for every design.
NamedTexts reference_modules();

/// The settings that the package `isovp_cfg` includes, and the images that the modules load. Needs a design
/// that the reference can be built for.
NamedTexts reference_data(const CoprocessorConfig& config, const RomImage& rom);

}  // namespace isovp
