// The one exception for mistakes in what a user supplied.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace isovp {

/// Its text is complete: where the mistake is, what it is, and the remedy.
class InputError : public std::runtime_error {
public:
    template <class... Args>
    explicit InputError(fmt::format_string<Args...> text, Args&&... args)
        : std::runtime_error(fmt::format(text, std::forward<Args>(args)...)) {}
};

}  // namespace isovp
