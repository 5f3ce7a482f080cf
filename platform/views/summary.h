// A run's report as a person reads it.
#pragma once

#include "platform/run/job.h"
#include "platform/run/report.h"

namespace isovp {

/// It follows the warnings that give the reasons.
constexpr std::string_view infeasible_notice =
    "This design is infeasible: by the estimates, no hardware would reach these figures.";

/// The status with its reason. A run that has passed on a design that cannot be built says so.
std::string verdict_text(const Report& report, const Job& job);

struct Share {
    std::string name;
    std::uint64_t part;
    std::uint64_t whole;

    double fraction() const { return share(part, whole); }
};

// The lists and phrases that it shares with the page.
std::vector<Share> unit_shares(const Report& report);
std::vector<Share> controller_shares(const Report& report);
std::vector<Share> instruction_shares(const Report& report);
std::string design_text(const Report& report, const Job& job);
std::string basis_text(const Job& job);
std::string highest_clock_text(const Report& report, const Job& job);
/// In mm² if it has any, and else in an FPGA's terms. `range` follows the first figure.
std::string area_text(const ModuleArea& area, const std::string& range = "");
std::string memories_text(const MemoryUse& use);
std::string bottleneck_text(Bottleneck part);

// Both give " (low to high)", or nothing if the two would read the same.
std::string range_text(const FigureRange& range, std::string_view unit);
std::string area_range_text(const Ranges& ranges);

/// Without `verbose`: the result, the figures, the regions and the largest modules.
std::string summary_text(const Report& report, const Job& job, bool verbose);

}  // namespace isovp
