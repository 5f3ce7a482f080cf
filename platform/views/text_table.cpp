#include "platform/views/text_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "platform/host/text/printable.h"

namespace isovp {
namespace {

/// In characters, which UTF-8 spreads over several bytes.
std::size_t width_of(const std::string& text) {
    return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; });
}

/// Takes the first line from a cell: up to a space if there is one, and with the cell's indentation left for
/// the next.
std::string take_line(std::string& cell, std::size_t width) {
    if (width_of(cell) <= width) return std::exchange(cell, "");
    const std::size_t indentation = std::min(cell.find_first_not_of(' '), width / 2);
    const std::size_t limit = first_characters(cell, width).size();
    const std::size_t space = cell.rfind(' ', limit);
    const bool at_space = space != std::string::npos && space > cell.find_first_not_of(' ');
    std::string line = cell.substr(0, at_space ? space : limit);
    cell = std::string(indentation, ' ') + cell.substr(line.size() + (at_space ? 1 : 0));
    return line;
}

}  // namespace

std::string with_prefix(double value, std::string_view unit) {
    constexpr std::array<std::string_view, 5> prefixes = {"", "m", "µ", "n", "p"};
    std::size_t step = 0;
    for (; value != 0 && value < 0.9995 && step + 1 < prefixes.size(); ++step) value *= 1000;
    const int decimals = value == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
    return fmt::format("{:.{}f} {}{}", value, decimals, prefixes[step], unit);
}

std::string with_commas(std::uint64_t value) {
    return value < 1000 ? std::to_string(value)
                        : fmt::format("{},{:03}", with_commas(value / 1000), value % 1000);
}

std::string three_digits(double value) {
    return value >= 100 ? with_commas(std::llround(value)) : fmt::format("{:.3g}", value);
}

std::string four_digits(double value) {
    return value >= 1000 ? with_commas(std::llround(value)) : fmt::format("{:.4g}", value);
}

std::string duration_text(double seconds) {
    if (seconds < 1) return fmt::format("{:.2f} s", seconds);
    if (seconds < 100) return fmt::format("{:.0f} s", seconds);
    if (seconds < 100 * 60) return fmt::format("{:.0f} min", seconds / 60);
    return fmt::format("{:.1f} h", seconds / 3600);
}

std::string counted(std::uint64_t count, const std::string& noun) {
    return with_commas(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string percent(double fraction) { return fmt::format("{:.1f}%", 100 * fraction); }

std::string bar(double fraction) {
    constexpr int width = 20;
    std::string text;
    for (long i = std::lround(std::clamp(fraction, 0.0, 1.0) * width); i > 0; --i) text += "█";
    return text;
}

std::string shortened(const std::string& text, std::size_t longest) {
    return width_of(text) <= longest ? text : std::string(first_characters(text, longest - 3)) + "...";
}

std::string wrapped(const std::string& label, const std::string& text) {
    constexpr std::size_t width = 110;
    const std::size_t cut =
        label.size() + text.size() > width ? text.rfind(' ', width - label.size()) : std::string::npos;
    if (cut == std::string::npos) return label + text + "\n";
    return label + text.substr(0, cut) + "\n" + wrapped(std::string(label.size(), ' '), text.substr(cut + 1));
}

std::vector<std::size_t> TextTable::column_widths() const {
    std::vector<std::size_t> widths(alignment_.size());
    for (const auto& row : rows_) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
    }
    return widths;
}

std::string TextTable::fitted_text() const {
    constexpr std::size_t terminal_width = 120;
    constexpr std::size_t narrowest = 8;
    std::vector<std::size_t> widths = column_widths();
    const std::size_t gaps = 2 * (widths.size() - 1);
    for (std::size_t width = std::accumulate(widths.begin(), widths.end(), gaps); width > terminal_width;
         --width) {
        std::size_t& widest = *std::max_element(widths.begin(), widths.end());
        widest = std::max(widest - 1, std::min(widest, narrowest));
    }
    TextTable fitted(alignment_);
    const auto is_empty = [](const std::string& cell) { return cell.empty(); };
    for (std::vector<std::string> rest : rows_) {
        do {
            std::vector<std::string> line;
            for (std::size_t i = 0; i < rest.size(); ++i) line.push_back(take_line(rest[i], widths[i]));
            fitted.add(std::move(line));
        } while (!std::all_of(rest.begin(), rest.end(), is_empty));
    }
    return fitted.text();
}

std::string TextTable::text() const {
    const std::vector<std::size_t> widths = column_widths();
    std::string text;
    for (const auto& row : rows_) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - width_of(row[i]), ' ');
            line += (alignment_[i] == 'l' ? row[i] + padding : padding + row[i]) + "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

}  // namespace isovp
