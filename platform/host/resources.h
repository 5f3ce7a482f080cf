// The files that the build embeds in the program: scenarios, technologies, firmware, and the pages' style and
// script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isovp {

struct Resource {
    std::string_view folder;
    std::string_view name;
    std::string_view content;
};

/// The build generates this function.
const std::vector<Resource>& resources();

inline std::vector<std::string> resource_names(std::string_view folder) {
    std::vector<std::string> names;
    for (const Resource& resource : resources()) {
        if (resource.folder == folder) names.emplace_back(resource.name);
    }
    return names;
}

/// Empty if there is none.
inline std::string_view resource_content(std::string_view folder, std::string_view name) {
    for (const Resource& resource : resources()) {
        if (resource.folder == folder && resource.name == name) return resource.content;
    }
    return {};
}

}  // namespace isovp
