// The outcome of a sweep: its points, the designs that they sample, the front, and the best within each
// budget. The table, the page, the terminal's text and the JSON are views of it.
#pragma once

#include "platform/commands/sweep/design_space.h"
#include "platform/commands/sweep/goals.h"
#include "platform/commands/sweep/point_result.h"

namespace isovp {

struct Design {
    bool passed = false;  ///< with every seed; only then does it have figures, or count in a comparison
    bool pareto = false;  ///< no other is as good in time, energy and area, and better in one
    Figures mean;
    Figures deviation;  ///< the sample standard deviation over the seeds
};

struct SweepResults {
    SweepResults(const DesignSpace& space, Goals goals, std::vector<PointResult> points);

    const DesignSpace& space;
    Goals goals;
    std::vector<PointResult> points;
    std::vector<Design> designs;
    std::vector<std::size_t> front;                ///< designs, the fastest first
    std::vector<std::optional<std::size_t>> best;  ///< for each budget, a design if one fits

    std::size_t count(PointStatus status) const;

    /// "12 points: 10 passed, 2 invalid".
    std::string tally() const;

    /// Its values, less the seed: "ffm2, 2, curve".
    std::string design_name(std::size_t design) const;

    /// The budgets in which the design is the best, as one text.
    std::string budgets_won(std::size_t design) const;

    /// The metrics that a short table of designs shows.
    std::vector<Metric> main_metrics() const;

private:
    void rank();
};

}  // namespace isovp
