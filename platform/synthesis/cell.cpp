#include "platform/synthesis/cell.h"

#include <algorithm>

namespace isovp {
namespace {

/// An axis with a single point is one along which nothing changes.
std::vector<double> joined_axis(const std::vector<double>& a, const std::vector<double>& b) {
    if (a.size() == 1 || b.size() == 1) return a.size() == 1 ? b : a;
    std::vector<double> both;
    std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
    return both;
}

}  // namespace

AxisPosition::AxisPosition(const std::vector<double>& axis, double value) {
    if (axis.size() < 2) return;
    second = std::upper_bound(axis.begin() + 1, axis.end() - 1, value) - axis.begin();
    first = second - 1;
    fraction = (value - axis[first]) / (axis[second] - axis[first]);
}

LookupTable LookupTable::operator+(const LookupTable& other) const {
    LookupTable sum{joined_axis(slews, other.slews), joined_axis(loads, other.loads), {}};
    for (const double slew : sum.slews) {
        for (const double load : sum.loads) sum.values.push_back(at(slew, load) + other.at(slew, load));
    }
    return sum;
}

double LookupTable::at(double slew, double load) const {
    const AxisPosition row(slews, slew);
    const AxisPosition column(loads, load);
    const auto in_row = [&](std::size_t index) {
        const double* figures = &values[index * loads.size()];
        return column.between(figures[column.first], figures[column.second]);
    };
    return row.between(in_row(row.first), in_row(row.second));
}

const Cell::Output* Cell::output_with(TruthTable function) const {
    const auto found = std::find_if(outputs.begin(), outputs.end(),
                                    [&](const Output& output) { return output.function == function; });
    return found == outputs.end() ? nullptr : &*found;
}

}  // namespace isovp
