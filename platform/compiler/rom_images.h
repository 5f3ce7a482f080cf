// A ROM as files for Verilog's $readmemh.
#pragma once

#include <string>

#include "ip/fsm/microcode.h"

namespace isovp {

/// Such as "double(r1: 2 slots inout, r2: integer)".
std::string signature(const CommandEntry& command);

/// A line for each word that is in use.
std::string rom_hex(const RomImage& rom);

/// A line for each command's number, with its first address.
std::string commands_hex(const RomImage& rom);

}  // namespace isovp
