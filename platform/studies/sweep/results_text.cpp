#include <algorithm>
#include <map>

#include "platform/host/text/printable.h"
#include "platform/studies/sweep/results_views.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::size_t max_front_rows = 40;
constexpr std::size_t max_reasons = 5;

/// A table of designs, behind a first column of the caller's.
TextTable design_table(const SweepResults& results, const std::string& first_heading) {
    Texts headings = {first_heading};
    for (const std::string& heading : results.design_headings()) headings.push_back(printable(heading));
    const std::size_t figures = results.main_metrics().size();
    TextTable table(std::string(headings.size() - figures - 1, 'l') + std::string(figures, 'r') + "l");
    table.add(headings);
    return table;
}

Texts design_line(const SweepResults& results, const std::string& first, std::optional<std::size_t> design) {
    if (!design) return {first, "none fits"};
    Texts cells = {first};
    for (const TableCell& cell : results.design_cells(*design)) cells.push_back(printable(cell.text));
    return cells;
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
    TextTable front = design_table(results, "");
    for (std::size_t i = 0; i < std::min(results.front.size(), max_front_rows); ++i)
        front.add(design_line(results, "", results.front[i]));
    text += front.text();
    if (results.front.size() > max_front_rows)
        text += fmt::format("  and {} slower\n", with_commas(results.front.size() - max_front_rows));
    if (results.best.empty()) return text;

    TextTable best = design_table(results, "  budget");
    std::string unmet;
    for (std::size_t i = 0; i < results.best.size(); ++i) {
        best.add(design_line(results, "  " + results.goals.budgets[i].text(), results.best[i]));
        if (!results.best[i]) unmet.append(printable(results.why_none_fits(i))).append("\n");
    }
    return fmt::format("{}\nLeast {} within each budget\n{}{}", text, info(results.goals.minimise).title,
                       best.text(), unmet);
}

std::string ending_text(const SweepResults& results, const Sweep& sweep, double wall_s) {
    const SweepProgress& progress = sweep.progress();
    const std::size_t missing = progress.total - progress.done();
    return fmt::format(
        "{}\n{}Ran {} in {}, and reused {}.{}\nResults: {} and {}\n", results.tally(), trouble_text(results),
        with_commas(progress.ran), duration_text(wall_s), with_commas(progress.reused),
        missing == 0 ? "" : fmt::format(" The same command runs the missing {}.", with_commas(missing)),
        printable(sweep.folder().path_of(SweepFolder::page_file)),
        printable(sweep.folder().path_of(SweepFolder::table_file)));
}

}  // namespace isovp
