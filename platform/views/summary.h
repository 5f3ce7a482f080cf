// A run's report as a person reads it.
#pragma once

#include "platform/run/job.h"
#include "platform/run/report.h"

namespace isovp {

/// It follows the warnings that give the reasons.
constexpr std::string_view infeasible_notice =
    "This design is infeasible: by the estimates, no hardware would reach these figures.";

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
std::string area_text(const ModuleArea& area);  ///< in mm² if it has any, and else in an FPGA's terms
std::string square_millimetres(double mm2);     ///< the number alone
std::string memories_text(const MemoryUse& use);
std::string bottleneck_text(Bottleneck part);
std::string peak_text(const PeakPower& peak);

std::string summary_text(const Report& report, const Job& job);

}  // namespace isovp
