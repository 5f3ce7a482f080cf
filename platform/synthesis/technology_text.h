// A characterised technology as a file, with the basis and the source of each figure.
#pragma once

#include <string>

#include "platform/run/technology.h"
#include "platform/synthesis/cell_library.h"

namespace isovp {

/// Asks the tools for their versions.
std::string technology_toml(const Technology& technology, const CellLibrary& library);

}  // namespace isovp
