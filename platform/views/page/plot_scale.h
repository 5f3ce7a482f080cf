// An axis of a plot: where a value lies on it, and where its ticks are.
#pragma once

#include <string>
#include <vector>

namespace isovp {

/// Logarithmic if the values span a factor of ten or more, and otherwise linear.
class PlotScale {
public:
    /// Covers the values with a margin. None is negative.
    PlotScale(double least, double greatest);

    /// From 0 to 1 for a value that the scale covers.
    double position(double value) const;
    bool covers(double value) const { return position(value) >= 0 && position(value) <= 1; }
    bool logarithmic() const { return logarithmic_; }

    /// At most nine round values.
    std::vector<double> ticks() const;

private:
    double stretched(double value) const;

    bool logarithmic_;
    double start_;
    double end_;
};

/// With an SI prefix and no needless digits: "20 ms", or with no unit "1.5k".
std::string tick_text(double value, const std::string& unit);

}  // namespace isovp
