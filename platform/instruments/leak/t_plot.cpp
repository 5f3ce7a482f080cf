#include "platform/instruments/leak/t_plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "platform/views/page/chart.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::array<const char*, 2> channel_names = {"CPU", "coprocessor"};

/// The greatest of each of that many stretches.
std::vector<double> peaks(const std::vector<double>& values, std::size_t count) {
    std::vector<double> result(std::min(count, values.size()));
    for (std::size_t i = 0; i < values.size(); ++i) {
        double& peak = result[i * result.size() / values.size()];
        peak = std::max(peak, values[i]);
    }
    return result;
}

double greatest(const std::vector<double>& values) {
    return values.empty() ? 0 : *std::max_element(values.begin(), values.end());
}

}  // namespace

std::string t_plot_text(const TvlaResult& result) {
    constexpr std::array<const char*, 4> quiet = {" ", "▁", "▂", "▃"};
    TextTable table("llr");
    for (std::size_t channel = 0; channel < result.t.size(); ++channel) {
        std::string bars;
        for (const double t : peaks(result.t[channel], 72))
            bars += t > t_threshold ? "█" : quiet[std::lround(std::ceil(3 * t / t_threshold))];
        table.add({channel_names[channel], "|" + bars + "|",
                   fmt::format("|t| up to {:.1f}", greatest(result.t[channel]))});
    }
    return table.text();
}

std::string t_plot_svg(const TvlaResult& result) {
    constexpr int panel_height = 200;
    constexpr std::size_t most_bars = 720;
    Markup panels;
    for (std::size_t channel = 0; channel < result.t.size(); ++channel) {
        const std::vector<double> bars = peaks(result.t[channel], most_bars);
        const double cycles = std::max<std::size_t>(result.t[channel].size(), 1);
        const chart::Axis x{PlotScale::from_zero(cycles), 50, 50 + most_bars, "cycle"};
        const chart::Axis y{PlotScale::from_zero(std::ceil(std::max(2 * t_threshold, greatest(bars)))), 160,
                            30, "|t|"};
        const std::string title = fmt::format("{}: Welch's |t| by cycle, from {} simulated traces",
                                              channel_names[channel], result.traces);
        Markup shapes = chart::axes(x, y) + chart::text({x.from, y.to - 10}, "start", title);
        for (std::size_t i = 0; i < bars.size(); ++i) {
            if (bars[i] == 0) continue;
            const double step = (x.to - x.from) / bars.size();
            const double middle = x.from + step * (i + 0.5);
            shapes += chart::line({middle, y.from}, {middle, y.pixel(bars[i])},
                                  bars[i] > t_threshold ? "#c0392b" : "#7f93a8",
                                  {{"stroke-width", std::min(step, 4.0) + 0.4}});
        }
        const double threshold = y.pixel(t_threshold);
        shapes += chart::line({x.from, threshold}, {x.to, threshold}, chart::ink, {{"stroke-dasharray", 4}}) +
                  chart::text({x.to + 4, threshold + 4}, "start", fmt::to_string(t_threshold));
        panels += chart::moved({0, static_cast<double>(panel_height * channel)}, shapes);
    }
    return chart::picture(800, 2 * panel_height, "Welch's |t| by cycle", panels).source();
}

}  // namespace isovp
