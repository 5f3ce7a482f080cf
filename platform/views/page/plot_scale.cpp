#include "platform/views/page/plot_scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace isovp {

PlotScale::PlotScale(double least, double greatest)
    : logarithmic_(least > 0 && greatest >= 10 * least), start_(stretched(least)), end_(stretched(greatest)) {
    // Values that barely differ get a range wide enough for ticks that read differently.
    const double margin =
        logarithmic_ ? 0.07 * (end_ - start_) : std::max(0.07 * (end_ - start_), end_ > 0 ? 0.01 * end_ : 1);
    start_ -= margin;
    end_ += margin;
}

double PlotScale::stretched(double value) const { return logarithmic_ ? std::log10(value) : value; }

double PlotScale::position(double value) const { return (stretched(value) - start_) / (end_ - start_); }

std::vector<double> PlotScale::ticks() const {
    std::vector<double> ticks;
    const double span = end_ - start_;
    if (span <= 0) return ticks;
    if (logarithmic_) {
        const std::vector<double> multiples = span < 2.7 ? std::vector{1.0, 2.0, 5.0} : std::vector{1.0};
        const int stride = static_cast<int>(std::ceil(span / 8));
        for (int decade = static_cast<int>(std::floor(start_)); decade <= end_; decade += stride) {
            for (const double multiple : multiples) {
                if (const double value = multiple * std::pow(10, decade); covers(value))
                    ticks.push_back(value);
            }
        }
        return ticks;
    }
    const double decade = std::pow(10, std::floor(std::log10(span / 7)));
    constexpr std::array multiples = {1.0, 2.0, 5.0, 10.0};
    const double step = decade * *std::lower_bound(multiples.begin(), multiples.end() - 1, span / 7 / decade);
    for (int i = std::max(0, static_cast<int>(std::ceil(start_ / step))); i * step <= end_; ++i)
        ticks.push_back(i * step);
    return ticks;
}

std::string tick_text(double value, const std::string& unit) {
    constexpr std::array prefixes = {"p", "n", "µ", "m", "", "k", "M", "G"};
    constexpr int plain = 4;
    const int thousands = value > 0 ? static_cast<int>(std::floor(std::log10(value) / 3 + 1e-9)) : 0;
    const int power = unit.empty() ? std::clamp(thousands, 0, 3) : std::clamp(thousands, -plain, 0);
    return fmt::format("{:.5g}{}{}{}", value / std::pow(1000, power), unit.empty() ? "" : " ",
                       prefixes[plain + power], unit);
}

}  // namespace isovp
