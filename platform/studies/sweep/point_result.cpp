#include "platform/studies/sweep/point_result.h"

#include <algorithm>

#include "platform/host/text/text.h"
#include "platform/views/json_input.h"
#include "platform/views/json_text.h"
#include "platform/views/stored_report.h"

namespace isovp {
namespace {

/// The measures of area are those in the object at `area`.
std::optional<Figures> figures_of(const boost::json::value& report, std::string_view area) {
    Figures figures;
    for (const MetricInfo& entry : metrics) {
        if (entry.pointer.empty()) continue;
        const std::optional<double> value = field_at<double>(
            report, entry.is_area() ? fmt::format("{}/{}", area, entry.name) : std::string(entry.pointer));
        // Stored reports of the first release lack these two.
        if (!value && (entry.metric == Metric::mm2 || entry.metric == Metric::bram36)) continue;
        if (!value || *value < 0) return std::nullopt;
        figures[entry.metric] = *value;
    }
    return figures;
}

}  // namespace

std::optional<PointResult> parse_point_file(const std::string& text) {
    const boost::json::value report = current_report(json_or_null(text));
    const auto words = [&](std::string_view pointer) {
        return field_at<std::string>(report, pointer).value_or("");
    };
    const auto* status = std::find(point_status_names.begin(), point_status_names.end(), words("/status"));
    if (status == point_status_names.end()) return std::nullopt;
    PointResult result{static_cast<PointStatus>(status - point_status_names.begin()), words("/message"),
                       figures_of(report, "/area"), "", field_at<double>(report, "/timeout_s").value_or(0)};
    result.feasible = field_at<bool>(report, "/feasible").value_or(true);
    result.why_infeasible = words("/why_infeasible");
    result.bound_by = words("/bound_by");
    for (const Basis basis : {Basis::rtl, Basis::stated}) {
        if (words("/basis") == name_of(basis)) result.basis = basis;
    }
    result.coprocessor_area = figures_of(report, "/area/coprocessor");
    result.workload = words("/workload");
    result.technology = words("/config/power/technology");
    result.part = words("/config/power/part");
    if (result.status == PointStatus::passed && !result.figures) return std::nullopt;
    return result;
}

std::string reason_of(const InputError& error) {
    constexpr std::string_view origin = "--set: ";
    return std::string(error.what()).substr(starts_with(error.what(), origin) ? origin.size() : 0);
}

std::string point_record(PointStatus status, const std::string& message, double timeout_s) {
    boost::json::object record = {{"schema", json_schema}, {"status", name_of(status)}, {"message", message}};
    if (timeout_s > 0) record["timeout_s"] = timeout_s;
    return json_text(record);
}

}  // namespace isovp
