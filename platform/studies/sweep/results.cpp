#include "platform/studies/sweep/results.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>
#include <tuple>

#include "platform/host/text/text.h"
#include "platform/studies/sweep/pareto.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

/// A title counts more workloads or technologies than these, and does not name them.
constexpr std::size_t most_names_in_title = 3;

/// Welford's method, which gives equal samples their own value as the mean, and no deviation.
Design summarise(const SweepResults& results, std::size_t index) {
    Design design{true};
    Figures squares;
    const std::size_t seeds = results.space.seeds();
    for (std::size_t seed = 0; seed < seeds; ++seed) {
        const PointResult& point = results.points[results.space.point_of(index, seed)];
        if (point.status != PointStatus::passed || !point.figures) return {};
        design.feasible = design.feasible && point.feasible;
        const Figures figures = results.figures_of(point);
        for (const MetricInfo& entry : metrics) {
            const double value = figures[entry.metric];
            const double distance = value - design.mean[entry.metric];
            design.mean[entry.metric] += distance / static_cast<double>(seed + 1);
            squares[entry.metric] += distance * (value - design.mean[entry.metric]);
        }
    }
    for (const MetricInfo& entry : metrics)
        design.deviation[entry.metric] =
            seeds == 1 ? 0 : std::sqrt(squares[entry.metric] / static_cast<double>(seeds - 1));
    const PointResult& first = results.points[results.space.point_of(index)];
    design.basis = first.basis;
    design.has_coprocessor = first.coprocessor_area.has_value();
    design.has_mm2 = first.figures.value_or(Figures())[Metric::mm2] > 0;
    if (!first.part.empty()) design.part = &fpga_part_named(first.part, first.file);
    return design;
}

Costs costs_of(const Design& design, const Goals& goals) {
    return {design.mean[Metric::time_s], design.mean[Metric::energy_j], design.mean[goals.area]};
}

/// With several parts, each has designs of its own.
bool is_meant_for(const Design& design, const Budget& budget) {
    return budget.part == nullptr || design.part == nullptr || budget.part == design.part;
}

/// A design whose scenario names a part must fit that in every budget.
std::vector<Limit> exceeded_by(const Design& design, const Budget& budget) {
    std::vector<Limit> limits = budget.limits;
    if (budget.part == nullptr && design.part != nullptr) {
        for (const Limit& limit : Budget::room_of(*design.part).limits) limits.push_back(limit);
    }
    const auto is_kept = [&](const Limit& limit) { return design.mean[limit.metric] <= limit.at_most; };
    limits.erase(std::remove_if(limits.begin(), limits.end(), is_kept), limits.end());
    return limits;
}

/// The largest multiple of one of the limits that the design needs, and at least 1.
double excess_over(const Design& design, const std::vector<Limit>& limits) {
    double worst = 1;
    for (const Limit& limit : limits) worst = std::max(worst, design.mean[limit.metric] / limit.at_most);
    return worst;
}

std::vector<Limit> least_exceeded(const Design& design, const std::vector<Budget>& budgets) {
    std::optional<std::vector<Limit>> least;
    for (const Budget& budget : budgets) {
        if (!is_meant_for(design, budget)) continue;
        std::vector<Limit> exceeded = exceeded_by(design, budget);
        if (!least || excess_over(design, exceeded) < excess_over(design, *least))
            least = std::move(exceeded);
    }
    return least ? *least : exceeded_by(design, {});
}

std::string names_or_count(const std::set<std::string>& names, std::string_view plural) {
    return names.size() > most_names_in_title ? fmt::format("{} {}", names.size(), plural)
                                              : joined(Texts(names.begin(), names.end()), " and ");
}

/// "128 DSP blocks", or "12.5 ms".
std::string amount_text(Metric metric, double value) {
    const MetricInfo& entry = info(metric);
    const std::string number = figure_text(metric, value);
    return entry.unit.empty() ? fmt::format("{} {}", number, entry.title) : number;
}

Texts obstacles_of(const Design& design, const std::vector<Limit>& exceeded) {
    Texts obstacles;
    for (const Limit& limit : exceeded) {
        obstacles.push_back(fmt::format(
            "needs {} where the limit is {}{}", amount_text(limit.metric, design.mean[limit.metric]),
            figure_text(limit.metric, limit.at_most),
            limit.of_part && limit.metric == Metric::luts ? " with room to route" : ""));
    }
    return obstacles;
}

}  // namespace

SweepResults::SweepResults(const DesignSpace& space, Goals wanted, std::vector<PointResult> found)
    : space(space), goals(std::move(wanted)), points(std::move(found)) {
    designs.reserve(space.designs());
    for (std::size_t i = 0; i < space.designs(); ++i) {
        Design& design = designs.emplace_back(summarise(*this, i));
        design.exceeded = least_exceeded(design, goals.budgets);
    }
    find_front();
    for (const Budget& budget : goals.budgets) choices.push_back(choose_within(budget));
}

Figures SweepResults::figures_of(const PointResult& point) const {
    Figures figures = point.figures.value_or(Figures());
    if (goals.scope == Scope::coprocessor) {
        const Figures own = point.coprocessor_area.value_or(Figures());
        for (const MetricInfo& entry : metrics) {
            if (entry.is_area()) figures[entry.metric] = own[entry.metric];
        }
    }
    figures[Metric::area_time] = figures[goals.area] * figures[Metric::time_s];
    return figures;
}

void SweepResults::warn_of_missing_areas(const std::vector<std::size_t>& candidates) {
    const auto lacking = std::count_if(candidates.begin(), candidates.end(),
                                       [&](std::size_t i) { return !designs[i].has_mm2; });
    if (lacking == 0 || (goals.area != Metric::mm2 && !goals.is_about(Metric::mm2))) return;
    warnings.push_back(fmt::format(
        "The technology of {} gives no area in mm², so that figure cannot rank them. For an FPGA, use "
        "--part, or the figures luts, flip_flops, dsp and bram36.",
        counted(lacking, "design")));
}

void SweepResults::mark_front_of(const std::vector<std::size_t>& candidates) {
    std::vector<Costs> costs;
    costs.reserve(candidates.size());
    for (const std::size_t i : candidates) costs.push_back(costs_of(designs[i], goals));
    const std::vector<bool> on_front = pareto_front(costs);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (on_front[i]) designs[candidates[i]].pareto = true;
    }
}

void SweepResults::find_front() {
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < designs.size(); ++i) {
        if (designs[i].passed) candidates.push_back(i);
    }
    if (candidates.empty()) return;
    warn_of_missing_areas(candidates);

    // Returns false, and keeps all candidates, if none meets the condition.
    const auto narrow_to = [&](auto condition) {
        const auto rest = std::stable_partition(candidates.begin(), candidates.end(), condition);
        if (rest == candidates.begin()) return false;
        candidates.erase(rest, candidates.end());
        return true;
    };
    if (!narrow_to([&](std::size_t i) { return designs[i].feasible; })) {
        warnings.emplace_back(
            "No design is feasible, so the front is one of designs that cannot be built. With --set "
            "coprocessor.frequency_mhz=max, each coprocessor runs at its own highest clock.");
    }
    narrow_to([&](std::size_t i) { return has_figure(designs[i], goals.area); });

    // An estimate displaces only other estimates, and a design that does not fit only others that do not.
    for (const bool with_estimates : {true, false}) {
        for (const bool with_misfits : {true, false}) {
            std::vector<std::size_t> rivals;
            std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(rivals),
                         [&](std::size_t i) {
                             return (with_estimates || !designs[i].is_estimated()) &&
                                    (with_misfits || designs[i].fits());
                         });
            mark_front_of(rivals);
        }
    }
    std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(front),
                 [&](std::size_t i) { return designs[i].pareto; });
    std::stable_sort(front.begin(), front.end(), [&](std::size_t a, std::size_t b) {
        return costs_of(designs[a], goals) < costs_of(designs[b], goals);
    });
}

bool SweepResults::has_figure(const Design& design, Metric metric) const {
    const Metric source = metric == Metric::area_time ? goals.area : metric;
    return design.passed && (source != Metric::mm2 || design.has_mm2);
}

bool SweepResults::can_be_judged(const Design& design, const Budget& budget) const {
    return has_figure(design, goals.minimise) && is_meant_for(design, budget) &&
           std::all_of(budget.limits.begin(), budget.limits.end(),
                       [&](const Limit& limit) { return has_figure(design, limit.metric); });
}

/// A tie goes to the faster design, then to the one with less energy, then to the smaller.
Choice SweepResults::choose_within(const Budget& budget) const {
    const auto rank = [&](std::size_t i) {
        return std::pair(designs[i].mean[goals.minimise], costs_of(designs[i], goals));
    };
    std::optional<std::size_t> of_all;
    std::optional<std::size_t> without_estimates;
    bool any_counted = false;
    for (std::size_t i = 0; i < designs.size(); ++i) {
        const Design& design = designs[i];
        if (!design.feasible || !can_be_judged(design, budget) || !exceeded_by(design, budget).empty())
            continue;
        any_counted = any_counted || design.is_counted();
        if (!of_all || rank(i) < rank(*of_all)) of_all = i;
        if (!design.is_estimated() && (!without_estimates || rank(i) < rank(*without_estimates)))
            without_estimates = i;
    }
    Choice choice{budget, any_counted ? without_estimates : of_all};
    if (!choice.best) choice.nearest = nearest_to(budget);
    if (choice.best && of_all && rank(*of_all).first < rank(*choice.best).first)
        choice.better_estimate = of_all;
    return choice;
}

/// The design whose worst figure is the smallest multiple of its limit. Any feasible one comes first.
std::optional<NearestDesign> SweepResults::nearest_to(const Budget& budget) const {
    const auto rank = [&](std::size_t i) {
        return std::tuple(!designs[i].feasible, excess_over(designs[i], exceeded_by(designs[i], budget)),
                          designs[i].mean[goals.minimise]);
    };
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < designs.size(); ++i) {
        if (can_be_judged(designs[i], budget) && (!found || rank(i) < rank(*found))) found = i;
    }
    if (!found) return std::nullopt;
    return NearestDesign{*found, exceeded_by(designs[*found], budget)};
}

std::string SweepResults::why_none_fits(const Choice& choice) const {
    const std::string verdict = fmt::format("No design fits {}.", choice.budget.text());
    const std::optional<NearestDesign>& near = choice.nearest;
    if (!near) return verdict + " None has the figures to compare with it.";
    const Design& design = designs[near->design];
    Texts obstacles = obstacles_of(design, near->exceeded);
    if (!design.feasible) obstacles.emplace_back("is infeasible");
    return fmt::format("{} The nearest ({}) {}.", verdict, space.design_name(near->design),
                       joined(obstacles, ", and "));
}

std::string SweepResults::why_not_fit(std::size_t design) const {
    return joined(obstacles_of(designs[design], designs[design].exceeded), ", and ");
}

std::string SweepResults::estimate_note(const Choice& choice) const {
    const std::optional<std::size_t>& design = choice.better_estimate;
    if (!design) return "";
    return fmt::format(
        "For {}, an estimate ({}) would need only {}. It does not count, since it has neither RTL nor stated "
        "figures.",
        choice.budget.text(), space.design_name(*design),
        amount_text(goals.minimise, designs[*design].mean[goals.minimise]));
}

std::size_t SweepResults::count(PointStatus status) const {
    return std::count_if(points.begin(), points.end(),
                         [&](const PointResult& point) { return point.status == status; });
}

std::string SweepResults::tally() const {
    Texts parts;
    for (std::size_t status = 0; status < point_status_names.size(); ++status) {
        if (const std::size_t number = count(static_cast<PointStatus>(status)))
            parts.push_back(fmt::format("{} {}", with_commas(number), point_status_names[status]));
    }
    const auto infeasible = std::count_if(points.begin(), points.end(), [](const PointResult& point) {
        return point.status == PointStatus::passed && !point.feasible;
    });
    if (infeasible != 0) parts.front() += fmt::format(" ({} of them infeasible)", with_commas(infeasible));
    return counted(points.size(), "point") + ": " + joined(parts);
}

std::string SweepResults::title() const {
    std::set<std::string> workloads;
    std::set<std::string> technologies;
    for (const PointResult& point : points) {
        if (!point.figures) continue;
        workloads.insert(point.workload);
        technologies.insert(point.part.empty() ? point.technology : point.technology + " on " + point.part);
    }
    if (workloads.empty()) return space.name();
    std::set<std::string> without_folders;
    for (const std::string& name : technologies)
        without_folders.insert(std::filesystem::path(name).filename());
    return fmt::format("{}, in {}", names_or_count(workloads, "workloads"),
                       names_or_count(without_folders, "technologies"));
}

std::string SweepResults::budgets_won(std::size_t design) const {
    Texts won;
    for (const Choice& choice : choices) {
        if (choice.best == design) won.push_back(choice.budget.text());
    }
    return joined(won, "; ");
}

std::vector<Metric> SweepResults::main_metrics() const {
    std::vector<Metric> shown = {Metric::clock_mhz, Metric::cycles, Metric::time_s, Metric::energy_j,
                                 goals.area};
    const auto add = [&](Metric metric) {
        if (std::find(shown.begin(), shown.end(), metric) == shown.end()) shown.push_back(metric);
    };
    add(goals.budgets.empty() ? Metric::area_time : goals.minimise);
    for (const Budget& budget : goals.budgets) {
        for (const Limit& limit : budget.limits) add(limit.metric);
    }
    return shown;
}

}  // namespace isovp
