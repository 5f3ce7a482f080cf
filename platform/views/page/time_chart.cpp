#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "platform/views/page/charts.h"
#include "platform/views/page/html.h"
#include "platform/views/page/plot_scale.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::size_t most_lanes = 12;

/// One for each module, and with users' devices they repeat. Colour-blind readers can tell neighbours apart.
constexpr std::array<std::string_view, 9> module_colours = {
    "#332288", "#999933", "#88ccee", "#882255", "#117733", "#44aa99", "#ddcc77", "#cc6677", "#bbbbbb"};

class TimeChart {
public:
    TimeChart(const Report& report, const RunHistory& history)
        : report_(report), regions_(history.regions), intervals_(history.intervals()) {}

    std::string html() const {
        return fmt::format("<div class=\"chart\">\n{}{}{}{}{}</div>\n", regions(), routines(), loads(),
                           power(), axis());
    }

private:
    double position(Picoseconds time) const { return 100 * share(time, report_.time); }

    static std::string heading(std::string_view text) {
        return fmt::format("<div class=\"heading\">{}</div>\n", text);
    }

    static std::string lane(const std::string& label, const std::string& content) {
        return fmt::format("<div class=\"label\" title=\"{0}\">{0}</div><div class=\"lane\">{1}</div>\n",
                           escaped(label), content);
    }

    static std::string picture(const std::string& shapes) {
        return fmt::format(R"(<svg viewBox="0 0 100 100" preserveAspectRatio="none">{}</svg>)", shapes);
    }

    /// The area under a share that holds for each interval.
    template <class Share>
    std::string area(std::string_view colour, Share share_of) const {
        std::string path = "M0 100";
        std::string last = "V100";
        for (const Interval& interval : intervals_) {
            std::string level = fmt::format("V{:.3g}", 100 - 100 * std::clamp(share_of(interval), 0.0, 1.0));
            if (level != last) path += fmt::format("H{:.2f}{}", position(interval.before.time), level);
            last = std::move(level);
        }
        return fmt::format(R"(<path fill="{}" d="{}H100V100Z"/>)", colour, path);
    }

    std::string regions() const {
        std::vector<std::string> lanes;
        for (const auto& [name, depth, span] : regions_) {
            lanes.resize(std::max<std::size_t>(lanes.size(), depth + 1));
            lanes[depth] += fmt::format(
                R"(<span style="left:{:.3f}%;width:{:.3f}%" title="{name}: {time}">{name}</span>)",
                position(span.start), position(span.stop - span.start), fmt::arg("name", escaped(name)),
                fmt::arg("time", with_prefix(to_seconds(span.stop - span.start), "s")));
        }
        std::string html = lanes.empty() ? "" : heading("Regions");
        for (const std::string& content : lanes) html += lane("", content);
        return html;
    }

    std::string routines() const {
        const std::vector<CommandCounters>& commands = report_.coprocessor.commands;
        std::vector<std::size_t> order(commands.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
            return commands[a].cycles > commands[b].cycles;
        });
        order.resize(std::min(order.size(), most_lanes));
        std::string html;
        for (const std::size_t i : order) {
            if (commands[i].cycles == 0) break;
            html += lane(
                commands[i].name,
                picture(area("#3d78b5", [i](const Interval& interval) { return interval.command_load(i); })));
        }
        return html.empty() ? "" : heading("The longest routines, as shares of the time") + html;
    }

    std::string loads() const {
        constexpr std::string_view colour = "#4f9a7d";
        std::string html =
            heading("Load") +
            lane("cpu", picture(area(colour, [](const Interval& interval) { return interval.cpu_load(); })));
        const std::vector<UnitCycles>& units = report_.coprocessor.units;
        for (std::size_t i = 0; i < std::min(units.size(), most_lanes); ++i)
            html +=
                lane(units[i].name,
                     picture(area(colour, [i](const Interval& interval) { return interval.unit_load(i); })));
        return html;
    }

    /// The modules are stacked: each area holds those before it, which are drawn over it.
    std::string power() const {
        double top = report_.average_power_w();
        for (std::size_t i = 0; i + 1 < intervals_.size(); ++i)
            top = std::max(top, intervals_[i].total_power_w());
        top *= 1.05;
        std::string shapes;
        std::string legend;
        for (std::size_t count = report_.energy.size(); count > 0; --count) {
            const std::string_view colour = module_colours[(count - 1) % module_colours.size()];
            shapes += area(colour, [&](const Interval& interval) {
                double sum = 0;
                for (std::size_t module = 0; module < count; ++module) sum += interval.power_w(module);
                return share(sum, top);
            });
            legend += legend_entry(colour, report_.energy[count - 1].module.name);
        }
        std::string ticks;
        for (const double tick : round_ticks(top))
            ticks += fmt::format(R"(<span style="bottom:{:.1f}%">{}</span>)", 100 * tick / top,
                                 tick_text(tick, "W"));
        return heading("Power") +
               fmt::format(R"(<div></div><div class="legend">{}</div>)"
                           R"(<div class="ticks upright">{}</div><div class="lane tall">{}</div>)",
                           legend, ticks, picture(shapes));
    }

    std::string axis() const {
        std::string ticks;
        // A label stands to the right of its tick, and needs room there.
        for (const double tick : round_ticks(to_seconds(report_.time))) {
            if (const double left = position(to_picoseconds(tick)); left < 85)
                ticks += fmt::format(R"(<span style="left:{:.2f}%">{}</span>)", left, tick_text(tick, "s"));
        }
        return fmt::format(R"(<div></div><div class="ticks">{}</div>)", ticks);
    }

    const Report& report_;
    const std::vector<RegionEntry>& regions_;
    std::vector<Interval> intervals_;
};

}  // namespace

std::string time_chart(const Report& report, const RunHistory& history) {
    return TimeChart(report, history).html();
}

}  // namespace isovp
