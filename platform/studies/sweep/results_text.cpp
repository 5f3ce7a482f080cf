#include <algorithm>
#include <map>

#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/studies/sweep/design_table.h"
#include "platform/studies/sweep/results_views.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::size_t max_front_rows = 40;
constexpr std::size_t max_reasons = 5;

constexpr std::size_t terminal_columns = 120;
constexpr std::size_t longest_cell = 100;

/// Its first two rows hold the headings, so that a key can break after its section.
class TerminalTable {
public:
    /// Its first columns say which design a row has, and the others what became of it.
    TerminalTable(const DesignTable& table, const Texts& own_headings) : rows_(2) {
        for (const std::string& heading : own_headings) add_column(heading, 'l');
        for (const std::string& heading : table.setting_headings()) add_column(heading, 'l');
        for (const std::string& heading : table.mark_headings()) add_column(heading, 'l');
        first_figure_ = alignment_.size();
        for (const std::string& heading : table.figure_headings()) add_column(heading, 'r');
        alignment_.back() = 'l';
    }

    void add(Texts own_cells, const std::vector<TableCell>& cells) {
        for (const TableCell& cell : cells) own_cells.push_back(cell.text);
        for (std::string& cell : own_cells) cell = shortened(printable(cell), longest_cell);
        own_cells.resize(alignment_.size());
        rows_.push_back(std::move(own_cells));
    }

    /// If it is too wide for a terminal, it is cut into blocks that number their rows.
    std::string text() const {
        std::string whole = block(0, alignment_.size(), false);
        if (fits(whole)) return whole;
        Texts blocks;
        for (std::size_t from = 0, to = 1; from < alignment_.size(); from = to++) {
            while (to < alignment_.size() && to != first_figure_ && fits(block(from, to + 1, true))) ++to;
            blocks.push_back(block(from, to, true));
        }
        return joined(blocks, "\n");
    }

private:
    static bool fits(const std::string& text) {
        const std::vector<std::string_view> lines = split(text, "\n");
        return std::all_of(lines.begin(), lines.end(), [](std::string_view line) {
            return first_characters(line, terminal_columns) == line;
        });
    }

    void add_column(const std::string& heading, char alignment) {
        const std::size_t cut = heading.rfind('.') + 1;
        rows_[0].push_back(shortened(printable(heading.substr(0, cut)), longest_cell));
        rows_[1].push_back(shortened(printable(heading.substr(cut)), longest_cell));
        alignment_ += alignment;
    }

    std::string block(std::size_t from, std::size_t to, bool numbered) const {
        TextTable table("r" + alignment_.substr(from, to - from));
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            Texts cells = {numbered && i >= 2 ? fmt::format("{:>3}", i - 1) : ""};
            for (std::size_t column = from; column < to; ++column) cells.push_back(rows_[i][column]);
            if (!joined(cells, "").empty()) table.add(std::move(cells));
        }
        return table.text();
    }

    std::string alignment_;
    std::size_t first_figure_ = 0;
    std::vector<Texts> rows_;
};

/// Of a front that is too long for a terminal, the designs that fit get the room first.
std::vector<std::size_t> front_rows(const SweepResults& results) {
    const auto fits = [&](std::size_t design) { return results.designs[design].fits(); };
    const std::size_t fitting = std::count_if(results.front.begin(), results.front.end(), fits);
    std::size_t room_for_others = max_front_rows - std::min(fitting, max_front_rows);
    std::vector<std::size_t> rows;
    for (const std::size_t design : results.front) {
        if (rows.size() == max_front_rows || (!fits(design) && room_for_others == 0)) continue;
        if (!fits(design)) --room_for_others;
        rows.push_back(design);
    }
    return rows;
}

std::string budgets_text(const SweepResults& results, const DesignTable& designs) {
    TerminalTable table(designs, {"budget"});
    std::string notes;
    for (const Choice& choice : results.choices) {
        const std::optional<std::size_t>& best = choice.best;
        table.add({choice.budget.text()},
                  best ? designs.design_cells(*best) : std::vector<TableCell>{{"none fits"}});
        const std::string note = best ? results.estimate_note(choice) : results.why_none_fits(choice);
        if (!note.empty()) notes += wrapped("", printable(note));
    }
    return fmt::format("Least {} within each budget\n{}{}", info(results.goals.minimise).title, table.text(),
                       notes);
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
    std::string text = wrapped("", printable(results.title()) + ". " + scope_note(results.goals));
    for (const std::string& warning : results.warnings) text += wrapped("Warning: ", warning);
    text += fmt::format(
        "Pareto front in time, energy and {}: {} of {}{}\n", info(results.goals.area).title,
        with_commas(results.front.size()), counted(results.designs.size(), "design"),
        seeds == 1 ? "" : fmt::format("; mean ± standard deviation of {}", counted(seeds, "seed")));
    const DesignTable designs(results);
    TerminalTable front(designs, {});
    for (const std::size_t design : front_rows(results)) front.add({}, designs.design_cells(design));
    text += front.text();
    if (results.front.size() > max_front_rows)
        text += fmt::format("  and {} more\n", with_commas(results.front.size() - max_front_rows));
    return results.choices.empty() ? text : text + "\n" + budgets_text(results, designs);
}

std::string ending_text(const SweepResults& results, const Sweep& sweep, double wall_s) {
    const SweepProgress& progress = sweep.progress();
    const std::size_t missing = progress.total - progress.done();
    return fmt::format(
        "{}\n{}Ran {} in {}, and reused {}.{}\nResults: {}, {} and {}\n", results.tally(),
        trouble_text(results), with_commas(progress.ran), duration_text(wall_s), with_commas(progress.reused),
        missing == 0 ? "" : fmt::format(" The same command runs the missing {}.", with_commas(missing)),
        printable(sweep.folder().path_of(SweepFolder::page_file)),
        printable(sweep.folder().path_of(SweepFolder::table_file)),
        printable(sweep.folder().path_of(SweepFolder::latex_file)));
}

}  // namespace isovp
