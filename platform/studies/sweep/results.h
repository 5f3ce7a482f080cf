// The outcome of a sweep: its points, the designs that they sample, the front, and the best within each
// budget. The table, the page, the terminal's text and the JSON are views of it.
#pragma once

#include "platform/studies/sweep/design_space.h"
#include "platform/studies/sweep/goals.h"
#include "platform/studies/sweep/point_result.h"
#include "platform/views/text_table.h"

namespace isovp {

struct Design {
    bool passed = false;  ///< with every seed; only then does it have figures, or count in a comparison
    bool feasible = true;
    bool pareto = false;  ///< no other is as good in time, energy and area, and better in one
    Figures mean;
    Figures deviation;  ///< the sample standard deviation over the seeds
};

/// For a budget that no design fits: the design that is closest, and the limits that it is beyond.
struct NearestDesign {
    std::size_t design = 0;
    std::vector<Limit> exceeded;  ///< none if all that keeps it out is that it is infeasible
};

struct SweepResults {
    SweepResults(const DesignSpace& space, Goals goals, std::vector<PointResult> points);

    const DesignSpace& space;
    Goals goals;
    std::vector<PointResult> points;
    std::vector<Design> designs;
    std::vector<std::size_t> front;                ///< designs, the fastest first
    std::vector<std::optional<std::size_t>> best;  ///< for each budget, a design if one fits
    std::vector<std::optional<NearestDesign>>
        nearest;     ///< for each budget without one, if any has its figures
    Texts warnings;  ///< about the front

    std::size_t count(PointStatus status) const;

    /// "12 points: 10 passed (3 of them infeasible), 2 invalid".
    std::string tally() const;

    /// Its values, less the seed: "ffm2, multipliers=2, curve".
    std::string design_name(std::size_t design) const;

    /// A short table of designs: the same values, of which the axes of single kinds share one column; then
    /// the main figures, and what bounds the design.
    Texts design_headings() const;
    std::vector<TableCell> design_cells(std::size_t design) const;

    /// The budgets in which the design is the best, as one text.
    std::string budgets_won(std::size_t design) const;

    /// For a budget that has no best design: a few sentences that name the nearest one, and its obstacle.
    std::string why_none_fits(std::size_t budget) const;

    /// Whether the design has a value for the metric. A technology without areas gives no mm².
    bool has_figure(const Design& design, Metric metric) const;

    /// The metrics that a short table of designs shows.
    std::vector<Metric> main_metrics() const;

private:
    void rank();
    void find_front();
    bool can_be_judged(const Design& design, const Budget& budget) const;
    std::optional<std::size_t> best_within(const Budget& budget) const;
    std::optional<NearestDesign> nearest_to(const Budget& budget) const;
};

}  // namespace isovp
