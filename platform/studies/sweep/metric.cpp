#include "platform/studies/sweep/metric.h"

#include "ip/core/error.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

Metric find_metric(const std::string& name, const std::string& origin, bool area) {
    std::vector<std::string> names;
    for (const MetricInfo& entry : metrics) {
        if (area && !entry.is_area()) continue;
        if (entry.name == lower_case(trimmed(name))) return entry.metric;
        names.emplace_back(entry.name);
    }
    throw InputError("{}: {} is not {}; {}", origin, in_quotes(name),
                     area ? "a measure of area" : "a figure of the results", suggestion(name, names));
}

}  // namespace

Metric metric_named(const std::string& name, const std::string& origin) {
    return find_metric(name, origin, false);
}

Metric area_metric_named(const std::string& name, const std::string& origin) {
    return find_metric(name, origin, true);
}

std::string figure_text(Metric metric, double value, double spread) {
    if (spread > 0) return figure_text(metric, value) + " ± " + figure_text(metric, spread);
    return info(metric).unit.empty() ? four_digits(value) : with_prefix(value, info(metric).unit);
}

}  // namespace isovp
