#include "platform/synthesis/gate_flow.h"

#include <fmt/format.h>

#include <sstream>

#include "platform/host/digest.h"
#include "platform/host/tool.h"
#include "platform/synthesis/leakage.h"
#include "platform/synthesis/steps.h"
#include "platform/synthesis/yosys.h"

namespace isovp {
namespace {

/// The cache keeps periods and energies. Raise this with any change to how a library is read, or to how
/// buffers, timing or simulation work.
constexpr unsigned gate_method_version = 3;

std::string stimulus_digest(const Stimulus& stimulus) {
    std::string text = std::to_string(stimulus.first_measured);
    for (const Stimulus::Cycle& cycle : stimulus.cycles) {
        for (const auto* levels : {&cycle.inputs, &cycle.expected}) {
            for (const auto& [port, value] : *levels) text += fmt::format("{}={} ", port, value.get_str(16));
            text += '\n';
        }
    }
    return sha256(text);
}

}  // namespace

GateCircuit::GateCircuit(const GateDesign& design, const CellLibrary& library)
    : design_(design), library_(library) {
    opensta_identity();  // a missing tool is reported before the long steps
    const std::string blif = map_to_cells(design, library);
    identity_ = fmt::format("{} {} {}", gate_method_version, library.digest, sha256(blif));
    netlist_ = read_blif(blif, library, design.clock, design.origin);
    add_buffers(netlist_, library.cells[library.buffer]);
}

double GateCircuit::leakage_uw() const { return isovp::leakage_uw(netlist_, design_.origin); }

SlowestPath GateCircuit::slowest_path() const {
    const std::vector<std::string> lines = lines_of(
        cached_step("period", identity_ + opensta_identity(),
                    fmt::format("Timing {} with OpenSTA", design_.label), [&](Progress& /*progress*/) {
                        const SlowestPath path = isovp::slowest_path(netlist_, library_);
                        return fmt::format("{}\n{}\n{}\n", path.period_ns, path.from, path.to);
                    }));
    return {std::stod(lines.at(0)), lines.at(1), lines.at(2)};
}

GateActivity GateCircuit::activity(const Stimulus& stimulus) const {
    std::istringstream figures(cached_step(
        "energy", identity_ + stimulus_digest(stimulus),
        fmt::format("Simulating the gates of {}", design_.label),
        [&](Progress& progress) {
            const GateActivity result =
                simulate_gates(netlist_, library_, stimulus, design_.origin, progress);
            return fmt::format("{} {} {}", result.energy_pj, result.edges, result.values_checked);
        },
        stimulus.cycles.size()));
    GateActivity activity;
    figures >> activity.energy_pj >> activity.edges >> activity.values_checked;
    return activity;
}

}  // namespace isovp
