#include <fmt/format.h>

#include "platform/views/page/charts.h"
#include "platform/views/rom/microword.h"

namespace isovp {
namespace {

constexpr std::size_t most_rows = 1000;
constexpr double label_width = 330;
constexpr double plot_width = 740;
constexpr std::size_t row_height = 14;
constexpr std::size_t axis_height = 18;

constexpr std::string_view port_colour = "#9aa3b0";
constexpr std::string_view multiplier_colour = "#cc6677";
constexpr std::string_view adder_colour = "#3d78b5";
constexpr std::string_view controller_colour = "#117733";

}  // namespace

std::string schedule_legend() {
    return "<p class=\"legend\">" + legend_entry(port_colour, "RAM read and write") +
           legend_entry(multiplier_colour, "multiplier") + legend_entry(adder_colour, "adder") +
           legend_entry(controller_colour, "controller") + "</p>\n";
}

std::string schedule_chart(const CommandSchedule& schedule) {
    const std::size_t rows = std::min(schedule.words.size(), most_rows);
    Cycles cycles = 1;
    for (std::size_t row = 0; row < rows; ++row) cycles = std::max(cycles, schedule.words[row].end);
    const double scale = plot_width / static_cast<double>(cycles);
    const std::size_t height = axis_height + rows * row_height;

    std::string svg;
    for (const double tick : round_ticks(static_cast<double>(cycles))) {
        if (tick != static_cast<double>(static_cast<Cycles>(tick))) continue;
        svg += fmt::format(
            R"(<path d="M{0:.1f} 0V{1}" stroke="#d8dde4"/><text x="{0:.1f}" dx="3" y="11">{2}</text>)",
            label_width + tick * scale, height, tick);
    }
    for (std::size_t row = 0; row < rows; ++row) {
        const ScheduledWord& word = schedule.words[row];
        const std::size_t top = axis_height + row * row_height;
        const auto bar = [&](std::string_view colour, Cycles begin, Cycles end, int thickness) {
            return fmt::format(R"(<path d="M{:.1f} {}h{:.1f}" stroke="{}" stroke-width="{}"/>)",
                               label_width + static_cast<double>(begin) * scale, top + row_height / 2,
                               std::max(1.0, static_cast<double>(end - begin) * scale), colour, thickness);
        };
        const Opcode opcode = word.op.opcode;
        svg += fmt::format(
            R"(<g><title>{}: issues in {}, result from {}</title><text y="{}">{:06x} {} {}</text>)",
            word.unit, word.issue, word.end, top + 11, word.address, name_of(opcode), operands_text(word.op));
        if (runs_on_falu(opcode)) {
            svg += bar(port_colour, word.issue, word.end, 4) +
                   bar(uses_multiplier(field_operation(opcode)) ? multiplier_colour : adder_colour,
                       word.reservation.start, word.reservation.done, 10);
        } else {
            svg += bar(controller_colour, word.issue, word.end, 10);
        }
        svg += "</g>\n";
    }
    const std::string rest =
        rows == schedule.words.size()
            ? ""
            : fmt::format("<p class=\"note\">The first {} of {} words. <code>isovp rom</code> lists all.</p>",
                          rows, schedule.words.size());
    return fmt::format("<div class=\"schedule\"><svg viewBox=\"0 0 {} {}\">\n{}</svg></div>{}",
                       label_width + plot_width + 40, height, svg, rest);
}

}  // namespace isovp
