// Reads a technology from its TOML file.
#pragma once

#include <string>

#include "platform/run/technology.h"

namespace isovp {

// Both take a built-in name or the path of a file.
std::string technology_text(const std::string& name);
struct TechnologyFile {
    Technology technology;
    std::string note;  ///< on what the file lacks and was derived; empty if nothing
};

TechnologyFile load_technology(const std::string& name);

}  // namespace isovp
