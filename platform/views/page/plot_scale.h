// An axis of a plot: where a value lies on it, and where its ticks are.
#pragma once

#include <string>
#include <vector>

namespace isovp {

class PlotScale {
public:
    /// Covers the values, of which none is negative, with a margin. It is logarithmic if they span a factor
    /// of ten.
    PlotScale(double least, double greatest);

    /// Linear, and without a margin.
    static PlotScale from_zero(double greatest) { return PlotScale(greatest); }

    /// From 0 to 1 for a value that the scale covers.
    double position(double value) const;
    bool covers(double value) const { return position(value) >= 0 && position(value) <= 1; }
    bool logarithmic() const { return logarithmic_; }

    /// At most nine round values.
    std::vector<double> ticks() const;

private:
    explicit PlotScale(double end) : logarithmic_(false), start_(0), end_(end) {}
    double stretched(double value) const;

    bool logarithmic_;
    double start_;
    double end_;
};

/// With an SI prefix and no needless digits: "20 ms", or with no unit "1.5k".
std::string tick_text(double value, const std::string& unit);

}  // namespace isovp
