// The names that a step or task shares with the C library.
#pragma once

#include <string_view>

namespace isovp::routines {

/// Whether the C compiler, the SDK or the library itself may refer to a symbol of that name, unasked.
bool is_c_library_name(std::string_view name);

}  // namespace isovp::routines
