#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "platform/views/page/chart.h"
#include "platform/views/page/run_charts.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::size_t most_lanes = 12;

/// One for each module, and with users' devices they repeat. Colour-blind readers can tell neighbours apart.
constexpr std::array<std::string_view, 9> module_colours = {
    "#332288", "#999933", "#88ccee", "#882255", "#117733", "#44aa99", "#ddcc77", "#cc6677", "#bbbbbb"};

Markup lane(const std::string& label, const Markup& content) {
    return element("div.label", label, {{"title", label}}) + element("div.lane", content);
}

Markup under_heading(std::string_view heading, const Markup& lanes) {
    return lanes.empty() ? lanes : element("div.heading", heading) + lanes;
}

/// Its coordinates are percentages of its lane.
Markup stretched(const Markup& shapes) {
    return element("svg", shapes, {{"viewBox", "0 0 100 100"}, {"preserveAspectRatio", "none"}});
}

/// Those up to `room`, placed from that side of their box.
Markup tick_labels(double greatest, const std::string& unit, std::string_view side, double room) {
    Markup labels;
    for (const double tick : PlotScale::from_zero(greatest).ticks()) {
        const std::string place = fmt::format("{}:{:.2f}%", side, 100 * tick / greatest);
        if (tick <= room * greatest) labels += element("span", tick_text(tick, unit), {{"style", place}});
    }
    return labels;
}

struct TimeChart {
    const Report& report;
    const std::vector<Interval> intervals;

    double position(Picoseconds time) const { return 100 * share(time, report.time); }

    /// The area under a share that holds for each interval.
    Markup area(std::string_view colour, const std::function<double(const Interval&)>& share_of) const {
        std::string path = "M0 100";
        std::string last = "V100";
        for (const Interval& interval : intervals) {
            std::string level = fmt::format("V{:.3g}", 100 - 100 * std::clamp(share_of(interval), 0.0, 1.0));
            if (level != last) path += fmt::format("H{:.2f}{}", position(interval.before.time), level);
            last = std::move(level);
        }
        return chart::path(path + "H100V100Z", {{"fill", colour}});
    }

    Markup regions(const std::vector<RegionEntry>& entries) const {
        std::vector<Markup> by_depth;
        for (const auto& [name, depth, span] : entries) {
            const Picoseconds length = span.stop - span.start;
            by_depth.resize(std::max<std::size_t>(by_depth.size(), depth + 1));
            by_depth[depth] += element(
                "span", name,
                {{"style", fmt::format("left:{:.3f}%;width:{:.3f}%", position(span.start), position(length))},
                 {"title", name + ": " + with_prefix(to_seconds(length), "s")}});
        }
        Markup lanes;
        for (const Markup& spans : by_depth) lanes += lane("", spans);
        return under_heading("Regions", lanes);
    }

    Markup routines() const {
        const std::vector<CommandCounters>& commands = report.coprocessor.commands;
        std::vector<std::size_t> order(commands.size());
        std::iota(order.begin(), order.end(), 0);
        order = largest_first(order, [&](std::size_t i) { return commands[i].cycles; });
        order.resize(std::min(order.size(), most_lanes));
        Markup lanes;
        for (const std::size_t i : order) {
            const auto load = [i](const Interval& interval) { return interval.command_load(i); };
            lanes += lane(commands[i].name, stretched(area("#3d78b5", load)));
        }
        return under_heading("The longest routines, as shares of the time", lanes);
    }

    Markup loads() const {
        constexpr std::string_view colour = "#4f9a7d";
        Markup lanes = lane("cpu", stretched(area(colour, &Interval::cpu_load)));
        const std::vector<UnitCycles>& units = report.coprocessor.units;
        for (std::size_t i = 0; i < std::min(units.size(), most_lanes); ++i) {
            const auto load = [i](const Interval& interval) { return interval.unit_load(i); };
            lanes += lane(units[i].name, stretched(area(colour, load)));
        }
        return under_heading("Load", lanes);
    }

    /// The modules are stacked: each area holds those before it, which are drawn over it.
    Markup power() const {
        double top = report.average_power_w();
        for (std::size_t i = 0; i + 1 < intervals.size(); ++i)
            top = std::max(top, intervals[i].total_power_w());
        top *= 1.05;
        Markup shapes;
        chart::Legend legend;
        for (std::size_t count = report.energy.size(); count > 0; --count) {
            const std::string_view colour = module_colours[(count - 1) % module_colours.size()];
            shapes += area(colour, [&](const Interval& interval) {
                double sum = 0;
                for (std::size_t module = 0; module < count; ++module) sum += interval.power_w(module);
                return share(sum, top);
            });
            legend.push_back({chart::swatch(colour), report.energy[count - 1].module.name});
        }
        return under_heading("Power", chart::legend_html(legend) +
                                          element("div.ticks.upright", tick_labels(top, "W", "bottom", 1)) +
                                          element("div.lane.tall", stretched(shapes)));
    }
};

}  // namespace

Markup time_chart(const Report& report, const RunHistory& history) {
    const TimeChart parts{report, history.intervals()};
    // A label stands to the right of its tick, and needs room there.
    const Markup axis = element("div.ticks.across", tick_labels(to_seconds(report.time), "s", "left", 0.85));
    return element("div.chart",
                   parts.regions(history.regions) + parts.routines() + parts.loads() + parts.power() + axis);
}

}  // namespace isovp
