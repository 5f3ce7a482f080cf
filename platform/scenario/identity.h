// All that a scenario's result depends on, apart from the program.
#pragma once

#include <string>

#include "platform/scenario/settings.h"

namespace isovp {

/// Two settings with the same text and the same content of their files give the same result.
std::string identity_text(const Settings& settings);

/// The first may hold folders; the second has their files instead.
Texts paths_named_by(const Settings& settings);
Texts files_named_by(const Settings& settings);

/// Of those files, the libraries of users' devices.
Texts device_libraries_of(const Settings& settings);

}  // namespace isovp
