// The images of the built-in protocols. The program embeds the default one of the sets that sw/CMakeLists.txt
// lists. Any other is built on its first use, with the SDK's rules, and kept in the cache.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platform/firmware/on_demand/variant.h"

namespace isovp {

/// One for each file of sw/routines/parameters, and the two that take parameters from the scenario.
std::vector<std::string> protocol_names();

/// The ELF file of a built-in parameter set's default variant, which needs no compiler. Empty if the program
/// does not embed it.
std::string_view embedded_image(const std::string& protocol);

bool is_embedded(const FirmwareVariant& variant);

/// The ELF file. A process gets each only once, and its children inherit them. Throws InputError if it cannot
/// be built.
std::string_view protocol_image(const FirmwareVariant& variant);

}  // namespace isovp
