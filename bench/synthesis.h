// What the benchmarks share that set the model beside the gates.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "tests/support/process.h"

namespace isovp::testing {

/// A figure of the report of `isovp synthesize`, and how far the model may miss it.
struct Aim {
    const char* key;
    double allowed_error;
    double unit = 1;  ///< in which a table gives it

    bool is_met_by(double error) const { return std::abs(error) <= allowed_error; }

    /// In bold, if it misses the aim.
    std::string error_cell(double error) const {
        return fmt::format("{1}{0:+.0f}%{1}", 100 * error, is_met_by(error) ? "" : "**");
    }
};

inline boost::json::value synthesized(const Words& arguments) {
    const Outcome outcome = isovp(Words{"synthesize", "--quiet", "--json", "-"} + arguments);
    if (outcome.exit_code != 0) throw std::runtime_error(outcome.err);
    return outcome.json();
}

}  // namespace isovp::testing
