#include "platform/studies/sweep/results_text.h"

#include <algorithm>
#include <map>

#include "platform/host/text/printable.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::size_t max_front_rows = 40;
constexpr std::size_t max_reasons = 5;

/// A table of designs, behind a first column of the caller's.
class DesignTable {
public:
    DesignTable(const SweepResults& results, const std::string& first_heading)
        : results_(results),
          metrics_(results.main_metrics()),
          table_(std::string(1 + results.design_headings().size(), 'l') + std::string(metrics_.size(), 'r') +
                 "l") {
        Texts headings = {first_heading};
        for (const std::string& heading : results.design_headings()) headings.push_back(printable(heading));
        for (const Metric metric : metrics_) headings.emplace_back(info(metric).title);
        headings.emplace_back("bound by");
        table_.add(headings);
    }

    void add(const std::string& first, std::optional<std::size_t> index) {
        if (!index) return table_.add({first, "none fits"});
        const Design& design = results_.designs[*index];
        Texts cells = {first};
        for (const std::string& cell : results_.design_cells(*index)) cells.push_back(printable(cell));
        for (const Metric metric : metrics_)
            cells.push_back(figure_text(metric, design.mean[metric], design.deviation[metric]));
        cells.push_back(printable(results_.bound_by(*index)));
        table_.add(cells);
    }

    std::string text() const { return table_.text(); }

private:
    const SweepResults& results_;
    std::vector<Metric> metrics_;
    TextTable table_;
};

}  // namespace

std::string front_text(const SweepResults& results) {
    if (results.front.empty()) return "No design passed, so there is no Pareto front.\n";
    const std::size_t seeds = results.space.seeds();
    std::string text;
    for (const std::string& warning : results.warnings) text += wrapped("Warning: ", warning);
    text += fmt::format(
        "Pareto front in time, energy and {}: {} of {}{}\n", info(results.goals.area).title,
        with_commas(results.front.size()), counted(results.designs.size(), "design"),
        seeds == 1 ? "" : fmt::format("; mean ± standard deviation of {}", counted(seeds, "seed")));
    DesignTable front(results, "");
    for (std::size_t i = 0; i < std::min(results.front.size(), max_front_rows); ++i)
        front.add("", results.front[i]);
    text += front.text();
    if (results.front.size() > max_front_rows)
        text += fmt::format("  and {} slower\n", with_commas(results.front.size() - max_front_rows));
    if (results.best.empty()) return text;

    DesignTable best(results, "  budget");
    std::string unmet;
    for (std::size_t i = 0; i < results.best.size(); ++i) {
        best.add("  " + results.goals.budgets[i].text(), results.best[i]);
        if (!results.best[i]) unmet.append(printable(results.why_none_fits(i))).append("\n");
    }
    return fmt::format("{}\nLeast {} within each budget\n{}{}", text, info(results.goals.minimise).title,
                       best.text(), unmet);
}

std::string trouble_text(const SweepResults& results) {
    using Reason = std::pair<PointStatus, std::string_view>;
    std::map<Reason, std::size_t> counts;
    for (const PointResult& point : results.points) {
        if (point.status != PointStatus::passed) ++counts[{point.status, point.message}];
    }
    std::vector<std::pair<Reason, std::size_t>> reasons(counts.begin(), counts.end());
    std::stable_sort(reasons.begin(), reasons.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    std::string text;
    for (std::size_t i = 0; i < std::min(reasons.size(), max_reasons); ++i) {
        const auto& [reason, count] = reasons[i];
        text +=
            fmt::format("  {} {}: {}\n", with_commas(count), name_of(reason.first), printable(reason.second));
    }
    if (reasons.size() > max_reasons)
        text += fmt::format("  and {}\n", counted(reasons.size() - max_reasons, "other reason"));
    return text;
}

}  // namespace isovp
