#include "platform/instruments/leak/t_plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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
    constexpr int left = 50;
    constexpr int width = 720;
    constexpr int height = 130;
    constexpr int pitch = 190;
    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 {0}" width="800" height="{0}" font-family="sans-serif" font-size="12">)"
        R"(<rect width="800" height="{0}" fill="white"/>)"
        "\n",
        2 * pitch);
    const auto label = [&](double x, double y, const char* anchor, const std::string& text) {
        svg += fmt::format(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>)"
                           "\n",
                           x, y, anchor, text);
    };
    for (std::size_t channel = 0; channel < result.t.size(); ++channel) {
        const std::vector<double> columns = peaks(result.t[channel], width);
        const double top = std::ceil(std::max(2 * t_threshold, greatest(columns)));
        const double base = pitch * static_cast<double>(channel) + 30 + height;
        const double step = width / std::max(1.0, static_cast<double>(columns.size()));
        const double threshold = base - height * t_threshold / top;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (columns[i] == 0) continue;
            svg += fmt::format(R"(<path d="M{:.1f} {}v-{:.1f}" stroke="{}" stroke-width="{:.1f}"/>)",
                               left + step * (static_cast<double>(i) + 0.5), base, height * columns[i] / top,
                               columns[i] > t_threshold ? "#c0392b" : "#7f93a8", std::min(step, 4.0) + 0.4);
        }
        svg += fmt::format(
            R"(<path d="M{0} {1}v{2}h{3}" fill="none" stroke="#333"/><path d="M{0} {4:.1f}h{3}" stroke="#333" stroke-dasharray="4"/>)"
            "\n",
            left - 4, base - height, height, width + 4, threshold);
        label(left, base - height - 10, "start",
              fmt::format("{}: Welch's |t| by cycle, from {} simulated traces", channel_names[channel],
                          result.traces));
        label(left - 10, base - height + 4, "end", fmt::format("{}", top));
        label(left - 10, threshold + 4, "end", "4.5");
        for (int quarter = 0; quarter <= 4; ++quarter)
            label(left + quarter * width / 4.0, base + 16, "middle",
                  with_commas(quarter * result.t[channel].size() / 4));
    }
    return svg + "</svg>\n";
}

}  // namespace isovp
