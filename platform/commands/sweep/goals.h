// What makes one design better than another: the measure of area, the budgets, and what to minimise in each.
#pragma once

#include "platform/commands/sweep/metric.h"
#include "platform/scenario/loader.h"

namespace isovp {

struct Limit {
    Metric metric;
    double at_most;
};

/// Limits that a design must keep all at once.
struct Budget {
    std::vector<Limit> limits;

    bool admits(const Figures& figures) const;

    /// "dsp<=600 & luts<=50000".
    std::string text() const;
};

struct Goals {
    Metric area = Metric::gates;
    Metric minimise = Metric::time_s;
    std::vector<Budget> budgets;  ///< every combination of the limits' values
};

/// The words of `--area`, `--minimize` and `--limit`.
struct GoalOptions {
    std::optional<std::string> area;
    std::optional<std::string> minimise;
    Texts limits;
};

/// Whether a key of [sweep] states a goal, rather than naming a setting to vary.
bool is_goal(const std::string& key);

/// An option replaces the table's line of the same meaning.
Goals read_goals(const std::vector<SweepEntry>& table, const GoalOptions& options);

}  // namespace isovp
