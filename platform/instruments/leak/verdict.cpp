#include "platform/instruments/leak/verdict.h"

#include "platform/instruments/leak/t_plot.h"
#include "platform/views/findings.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

std::string findings_table(const std::string& title, const std::vector<Finding>& findings) {
    if (findings.empty()) return "";
    TextTable table("llrl");
    table.add({title, "function", "times", ""});
    for (const Finding& finding : findings) {
        const StackFrame& origin = finding.origin();
        table.add({"  " + (origin.location.empty() ? fmt::format("{:#x}", origin.pc) : origin.location),
                   origin.function, with_commas(finding.count), finding.message});
    }
    return table.text() + "\n";
}

}  // namespace

LeakVerdict timing_verdict(const Report& report, const TaintTracker& tracker) {
    LeakVerdict verdict{report.status,
                        report.message,
                        findings_text(report) + findings_table("Declassified at", tracker.declassifications) +
                            findings_table("Leaks at", tracker.leaks),
                        {{"leaks", findings_json(tracker.leaks)},
                         {"declassifications", findings_json(tracker.declassifications)},
                         {"secret_bytes", tracker.secret_bytes}}};
    if (!tracker.leaks.empty()) {
        verdict.status = Status::failed;
        verdict.message = counted(tracker.leaks.size(), "leak") +
                          (report.message.empty() ? "" : "; also, " + report.message);
    } else if (report.status == Status::passed && (tracker.secret_bytes == 0 || !tracker.unchecked.empty())) {
        verdict.status = Status::stopped;
        verdict.message = !tracker.unchecked.empty()
                              ? "not all was checked: " + tracker.unchecked
                              : "nothing was checked, since the firmware marks no secret with ISOVP_SECRET";
    } else if (report.status == Status::passed) {
        verdict.message = fmt::format("nothing that this run did in time depends on its {} secret bytes",
                                      tracker.secret_bytes);
    }
    return verdict;
}

LeakVerdict power_verdict(const TvlaPlan& plan, const TvlaResult& result) {
    boost::json::array leaks;
    boost::json::array places;
    TextTable table("llrl");
    table.add({"Above 4.5", "on", "|t|", ""});
    for (const auto& [function, location, on_coprocessor, t] : result.places) {
        const char* unit = on_coprocessor ? "coprocessor" : "cpu";
        places.push_back(
            {{"kind", "power"}, {"function", function}, {"location", location}, {"unit", unit}, {"t", t}});
        if (t <= t_threshold) continue;
        leaks.push_back(places.back());
        table.add({"  " + function, unit, fmt::format("{:.1f}", t), location});
    }
    std::string message =
        fmt::format("|t| passes 4.5 in {} of {}, after {} traces of {}", leaks.size(),
                    counted(places.size(), "routine"), result.traces, counted(plan.cycles, "cycle"));
    if (plan.fixed_only) message += "; this is the control, in which no secret varies";
    if (!result.cut_off.empty()) message = result.cut_off + (places.empty() ? "" : "; " + message);
    return {!result.cut_off.empty() ? Status::stopped
            : leaks.empty()         ? Status::passed
                                    : Status::failed,
            message,
            t_plot_text(result) + "\n" + (leaks.empty() ? "" : table.text() + "\n"),
            {{"leaks", leaks},
             {"tvla", {{"traces", result.traces}, {"cycles", plan.cycles}, {"routines", places}}}}};
}

}  // namespace isovp
