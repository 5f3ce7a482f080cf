// The images of the built-in protocols. The program embeds the default one of each parameter set. Any other
// is built on its first use, with the SDK's rules, and kept in the cache.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/firmware/on_demand/variant.h"

namespace isovp {

std::vector<std::string> protocol_names();

/// The ELF file of a built-in parameter set's default variant, which needs no compiler.
std::string_view default_image(const std::string& protocol);

bool is_default(const FirmwareVariant& variant);

/// The ELF file. A process gets each only once, and its children inherit them. Throws InputError if it cannot
/// be built.
std::string_view protocol_image(const FirmwareVariant& variant);

/// `announce` gets a line of text before each build.
void on_firmware_build(std::function<void(const std::string& line)> announce);

}  // namespace isovp
