// Routine files, and errors that point into them.
#pragma once

#include <string>

#include "ip/core/error.h"

namespace isovp::routines {

constexpr std::size_t max_source_bytes = std::size_t{1} << 20;
constexpr std::size_t max_source_files = 256;

struct SourceFile {
    std::string name;
    std::string text;
    /// The file is inside a firmware image, which an earlier release may have built under laxer rules.
    bool in_image = false;
    /// The compiler that built that image has checked the reads through run-time indices.
    bool indices_checked = false;
};

struct Location {
    const SourceFile* file = nullptr;
    unsigned line = 1;
    unsigned column = 1;
};

inline std::string to_string(const Location& where) {
    return fmt::format("{}:{}:{}", where.file->name, where.line, where.column);
}

template <class... Args>
[[noreturn]] void fail(const Location& where, fmt::format_string<Args...> text, Args&&... args) {
    throw InputError("{}: {}", to_string(where), fmt::format(text, std::forward<Args>(args)...));
}

}  // namespace isovp::routines
