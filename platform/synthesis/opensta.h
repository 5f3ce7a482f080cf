// Static timing analysis with OpenSTA.
#pragma once

#include <optional>

#include "platform/synthesis/netlist.h"

namespace isovp {

/// Tells one installation from another. Throws InputError if there is none.
std::string opensta_identity();

/// As in "OpenSTA 2.0.17".
std::string opensta_version();

struct SlowestPath {
    double period_ns = 0;
    std::string from;  ///< a register or a port, as the RTL names it
    std::string to;
};

/// The clock is ideal, inputs arrive with its edge, and outputs are due at the next. Wires have the library's
/// default load, if it has one.
SlowestPath slowest_path(const Netlist& netlist, const CellLibrary& library);

/// From what OpenSTA prints for `slowest_path`. Nothing if it has timed no path.
std::optional<SlowestPath> read_slowest_path(const Netlist& netlist, const std::string& report);

}  // namespace isovp
