#include <algorithm>
#include <cmath>

#include "platform/host/text/text.h"
#include "platform/studies/sweep/design_table.h"
#include "platform/studies/sweep/results_views.h"
#include "platform/views/latex.h"

namespace isovp {
namespace {

/// A table cannot break across pages, and a design's name may take four lines.
constexpr std::size_t designs_in_a_table = 12;
constexpr std::size_t longest_latex_name = 200;

/// Lines one above the other, which keep a column narrow. The top or the bottom one is on the row's line.
std::string stacked(const Texts& lines, char aligned) {
    return fmt::format(R"(\begin{{tabular}}[{}]{{@{{}}r@{{}}}}{}\end{{tabular}})", aligned,
                       joined(lines, R"(\\)"));
}

/// A figure whose unit stands in the heading.
struct LatexColumn {
    Metric metric;
    std::string unit;  ///< in LaTeX
    double scale = 1;

    /// The unit is the one that suits the least of the values.
    LatexColumn(Metric metric, double least) : metric(metric) {
        if (!info(metric).unit.empty() && least > 0) {
            const std::string text = with_prefix(least, info(metric).unit);
            unit = latex_text(text.substr(text.find(' ') + 1));
            scale = std::pow(1000, std::round(std::log10(std::stod(text) / least) / 3));
        } else if (metric == Metric::cycles && least >= 1e6) {
            unit = "$10^6$";
            scale = 1e-6;
        }
    }

    std::string heading() const {
        Texts lines;
        for (const std::string_view word : split(info(metric).title, " ")) lines.push_back(latex_text(word));
        if (metric == Metric::flip_flops) lines = {"flip-", "flops"};
        if (!unit.empty()) lines.push_back("(" + unit + ")");
        return stacked(lines, 'b');
    }

    std::string cell(const Design& design) const {
        const double spread = metric == Metric::cycles ? 0 : scale * design.deviation[metric];
        const double mean = scale * design.mean[metric];
        if (unit.empty() || mean <= 0) return latex_text(four_digits(mean));
        const int decimals = std::max(0, 3 - static_cast<int>(std::floor(std::log10(mean))));
        const std::string text = fmt::format("{:.{}f}", mean, decimals);
        return spread > 0 ? stacked({text, fmt::format(R"($\pm${:.{}f})", spread, decimals)}, 't') : text;
    }
};

/// Designs under one subheading.
struct LatexGroup {
    std::string heading;
    std::vector<std::size_t> designs;
};

std::vector<LatexGroup> latex_groups(const SweepResults& results) {
    std::vector<LatexGroup> groups;
    for (const Choice& choice : results.choices) {
        const std::string budget = choice.budget.text();
        if (choice.best) {
            groups.push_back(
                {fmt::format("Least {}: {}", info(results.goals.minimise).title, budget), {*choice.best}});
        } else {
            groups.push_back({"No design fits " + budget, {}});
        }
    }
    groups.push_back({results.front.empty() ? "No design passed"
                                            : fmt::format("Pareto front in time, energy and {}",
                                                          info(results.goals.area).title),
                      results.front});
    return groups;
}

class LatexTables {
public:
    LatexTables(const SweepResults& results, const std::vector<LatexGroup>& groups) : results_(results) {
        std::vector<const Design*> shown;
        for (const LatexGroup& group : groups) {
            for (const std::size_t design : group.designs) shown.push_back(&results.designs[design]);
        }
        for (const Metric metric : results.main_metrics()) {
            double least = shown.empty() ? 0 : shown.front()->mean[metric];
            for (const Design* design : shown) least = std::min(least, design->mean[metric]);
            columns_.emplace_back(metric, least);
        }
        caption_ = caption(shown);
        for (const LatexGroup& group : groups) add(group);
    }

    std::string text() const {
        Texts tables;
        for (const std::string& body : bodies_) tables.push_back(table(body, tables.empty()));
        return "% Written by isovp sweep. It needs \\usepackage{booktabs}.\n" +
               joined(tables, "\\clearpage\n");
    }

private:
    std::string caption(const std::vector<const Design*>& shown) const {
        const auto any = [&](auto condition) { return std::any_of(shown.begin(), shown.end(), condition); };
        std::string text = latex_text(results_.title() + ". " + scope_note(results_.goals));
        if (const std::size_t seeds = results_.space.seeds(); seeds > 1)
            text += latex_text(fmt::format(" Mean ± standard deviation of {} seeds.", seeds));
        text +=
            " The basis says whether the coprocessor is counted from RTL, has stated figures, or is an "
            "estimate.";
        if (any([](const Design* design) { return !design->fits(); })) text += R"( $^\dagger$Does not fit.)";
        if (any([](const Design* design) { return !design->feasible; })) text += R"( $^\ddagger$Infeasible.)";
        return text;
    }

    std::string row(std::size_t index) const {
        const Design& design = results_.designs[index];
        Texts cells = {
            fmt::format(R"(\raggedright\hangindent=1em {}{}{})",
                        latex_text(shortened(results_.space.design_name(index), longest_latex_name)),
                        design.fits() ? "" : R"($^\dagger$)", design.feasible ? "" : R"($^\ddagger$)"),
            std::string(name_of(design.basis))};
        for (const LatexColumn& column : columns_)
            cells.push_back(results_.has_figure(design, column.metric) ? column.cell(design) : "--");
        return joined(cells, " & ") + " \\\\[2pt]\n";
    }

    void add(const LatexGroup& group) {
        for (std::size_t i = 0; i < std::max<std::size_t>(group.designs.size(), 1); ++i) {
            const bool starts_table = rows_++ % designs_in_a_table == 0;
            if (starts_table) bodies_.emplace_back();
            if (starts_table || i == 0) {
                bodies_.back() +=
                    fmt::format("\\midrule\n\\multicolumn{{{}}}{{@{{}}l}}{{\\emph{{{}}}}} \\\\\n",
                                columns_.size() + 2, latex_text(group.heading));
            }
            if (i < group.designs.size()) bodies_.back() += row(group.designs[i]);
        }
    }

    std::string table(const std::string& body, bool is_first) const {
        Texts headings = {"design", "basis"};
        for (const LatexColumn& column : columns_) headings.push_back(column.heading());
        return fmt::format(R"(\begin{{table*}}
\caption{{{}{}}}
\smallskip\centering\scriptsize\setlength{{\tabcolsep}}{{2.5pt}}
\begin{{tabular}}{{@{{}}p{{0.25\linewidth}}l{}@{{}}}}
\toprule
{} \\
{}\bottomrule
\end{{tabular}}
\end{{table*}}
)",
                           is_first ? "" : "Continued: ", caption_, std::string(columns_.size(), 'r'),
                           joined(headings, " &\n"), body);
    }

    const SweepResults& results_;
    std::vector<LatexColumn> columns_;
    std::string caption_;
    Texts bodies_;
    std::size_t rows_ = 0;
};

}  // namespace

std::string results_latex(const SweepResults& results) {
    return LatexTables(results, latex_groups(results)).text();
}

}  // namespace isovp
