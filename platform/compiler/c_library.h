// The names that a step or task shares with the C library.
#pragma once

#include <string>
#include <string_view>

namespace isovp::routines {

/// Whether the C compiler, the SDK or the library itself may refer to a symbol of that name, unasked.
bool is_c_library_name(std::string_view name);

/// The symbol of a step or task. Under the library's name, it would take that function's place in the whole
/// image.
inline std::string c_symbol(const std::string& name) {
    return is_c_library_name(name) ? "routine_" + name : name;
}

}  // namespace isovp::routines
