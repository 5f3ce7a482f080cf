// The folders of RTL that release 0.1 wrote. Those whose modules the user has changed keep them, and so need
// their settings and images in the form that those modules read.
#pragma once

#include "platform/rtl/reference_files.h"

namespace isovp {

constexpr unsigned first_folder_format = 1;

/// As `reference_data`. Throws InputError if those modules cannot be this design.
NamedTexts first_format_data(const CoprocessorConfig& config, const RomImage& rom);

/// A message with its remedy. `lack` continues "the folder's modules".
std::string first_format_refusal(std::string_view lack);

/// The SHA-256 of the files that it wrote alike for every design, by their names.
NamedTexts first_format_digests();

}  // namespace isovp
