// For tests of the folders that `isovp rtl` writes.
#pragma once

#include <map>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace isovp::testing {

/// Their content, by their names counted from the folder.
inline std::map<std::string, std::string> files_below(const std::string& folder) {
    std::map<std::string, std::string> all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) all[entry.path().lexically_relative(folder)] = content_of(entry.path());
    }
    return all;
}

/// Without optimisation, since the tests' recordings are short.
inline Outcome make_in(const std::string& folder, const std::string& target) {
    return run_program(
        {"make", "-C", folder, target, "VERILATOR_FLAGS=-MAKEFLAGS OPT_FAST=-O0 -MAKEFLAGS OPT_GLOBAL=-O0"});
}

}  // namespace isovp::testing
