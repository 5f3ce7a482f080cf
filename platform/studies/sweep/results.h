// The outcome of a sweep: its points, the designs that they sample, the front, and the best within each
// budget. The table, the page, the terminal's text and the JSON are views of it.
#pragma once

#include "platform/studies/sweep/design_space.h"
#include "platform/studies/sweep/goals.h"
#include "platform/studies/sweep/point_result.h"

namespace isovp {

struct Design {
    bool passed = false;  ///< with every seed; only then does it have figures, or count in a comparison
    bool feasible = true;
    bool pareto = false;  ///< no other is as good in time, energy and area, and better in one
    Basis basis = Basis::estimate;
    bool has_coprocessor = false;
    bool has_mm2 = false;  ///< an FPGA's technology gives none
    const FpgaPart* part = nullptr;
    std::vector<Limit> exceeded;  ///< of the budget that it comes nearest to; none if it fits one
    Figures mean;
    Figures deviation;  ///< the sample standard deviation over the seeds

    bool fits() const { return exceeded.empty(); }

    /// A design without a coprocessor is neither, since all designs have the same estimated CPU.
    bool is_estimated() const { return has_coprocessor && basis == Basis::estimate; }
    bool is_counted() const { return has_coprocessor && basis != Basis::estimate; }
};

/// For a budget that no design fits: the design that is closest, and the limits that it is beyond.
struct NearestDesign {
    std::size_t design = 0;
    std::vector<Limit> exceeded;  ///< none if all that keeps it out is that it is infeasible
};

/// What a sweep has found within one budget. The numbers are those of designs.
struct Choice {
    Budget budget;
    std::optional<std::size_t> best = {};       ///< if any fits
    std::optional<NearestDesign> nearest = {};  ///< otherwise, if any has the budget's figures
    std::optional<std::size_t> better_estimate =
        {};  ///< it fits too, and would beat the best if estimates counted
};

struct SweepResults {
    SweepResults(const DesignSpace& space, Goals wanted, std::vector<PointResult> found);

    const DesignSpace& space;
    Goals goals;
    std::vector<PointResult> points;
    std::vector<Design> designs;
    std::vector<std::size_t> front;  ///< designs, the fastest first
    std::vector<Choice> choices;     ///< one for each budget
    Texts warnings;                  ///< about the front

    std::size_t count(PointStatus status) const;

    /// "12 points: 10 passed (3 of them infeasible), 2 invalid".
    std::string tally() const;

    /// What really ran: "csidh512 keygen, ctidh, in fpga7".
    std::string title() const;

    /// Those of a point that has some, with the areas of the goals' scope.
    Figures figures_of(const PointResult& point) const;

    /// The budgets in which the design is the best, as one text.
    std::string budgets_won(std::size_t design) const;

    /// For a budget that has no best design: a few sentences that name the nearest one, and its obstacle.
    std::string why_none_fits(const Choice& choice) const;

    /// "needs 280 DSP blocks where the limit is 240". Empty if the design fits.
    std::string why_not_fit(std::size_t design) const;

    /// A sentence for a budget that has a `better_estimate`, and otherwise nothing.
    std::string estimate_note(const Choice& choice) const;

    /// Whether the design has a value for the metric. A technology without areas gives no mm².
    bool has_figure(const Design& design, Metric metric) const;

    /// The metrics that a short table of designs shows.
    std::vector<Metric> main_metrics() const;

private:
    void find_front();
    void warn_of_missing_areas(const std::vector<std::size_t>& candidates);
    void mark_front_of(const std::vector<std::size_t>& candidates);
    bool can_be_judged(const Design& design, const Budget& budget) const;
    Choice choose_within(const Budget& budget) const;
    std::optional<NearestDesign> nearest_to(const Budget& budget) const;
};

}  // namespace isovp
