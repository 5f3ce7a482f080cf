// The C driver in an exported folder: the portable one of sw/driver, and a header with the design's commands.
#pragma once

#include "platform/rtl/folder_contents.h"

namespace isovp {

/// By their names in the folder.
NamedTexts c_driver_files(const ExportedDesign& design);

/// For people, such as `mul(d: 1 slot out, a: 1 slot in, b: 1 slot in)`.
std::string command_with_names(const RomImage& rom, std::size_t number, const routines::Program& program);

}  // namespace isovp
