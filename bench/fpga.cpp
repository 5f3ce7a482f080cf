// The report's resources beside what Yosys maps the whole coprocessor to on a 7-series FPGA: bench-fpga
// It prints each design's figures, which docs/evidence/gates.md summarises, and fails if a figure misses its
// aim.
#include <boost/json.hpp>
#include <fmt/format.h>

#include <array>
#include <cstdio>

#include "bench/synthesis.h"

namespace isovp::testing {
namespace {

constexpr std::array<Aim, 4> aims = {{{"luts", 0.2}, {"flip_flops", 0.2}, {"dsp", 0.1}, {"bram36", 0.1}}};

/// Prints its row. Returns whether all figures meet their aims.
bool compare(const std::string& scenario, const std::string& kind) {
    const boost::json::value report =
        synthesized({scenario, "--whole", "--fpga", "--set", "multiplier.kind=" + kind});
    bool all_met = true;
    fmt::print("| `{}` | `{}` |", scenario, kind);
    for (const Aim& aim : aims) {
        const auto gates = report.at("gates").at(aim.key).to_number<double>();
        const auto model = report.at("model").at(aim.key).to_number<double>();
        const double error = model == gates ? 0 : model / gates - 1;
        fmt::print(" {} | {} |", gates, aim.error_cell(error));
        all_met = all_met && aim.is_met_by(error);
    }
    fmt::print("\n");
    std::fflush(stdout);
    return all_met;
}

}  // namespace
}  // namespace isovp::testing

int main() {
    using isovp::testing::compare;
    try {
        fmt::print(
            "| scenario | kind | LUTs | error | flip-flops | error | DSP blocks | error | block RAMs | error "
            "|\n"
            "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
        bool all_met = true;
        for (const char* kind : {"montgomery", "systolic", "ffm2", "barrett", "radix"})
            all_met = compare("sike-toy", kind) && all_met;
        for (const char* scenario : {"sikep434", "csidh512"})
            all_met = compare(scenario, "montgomery") && all_met;
        return all_met ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench-fpga: %s\n", error.what());
        return 1;
    }
}
