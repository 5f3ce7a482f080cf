#include "platform/synthesis/cell.h"

#include <algorithm>

namespace isovp {
namespace {

/// The two points of an axis to use for a value, and how far it lies from the first toward the second.
struct AxisPosition {
    AxisPosition(const std::vector<double>& axis, double value) {
        if (axis.size() < 2) return;
        second = std::upper_bound(axis.begin() + 1, axis.end() - 1, value) - axis.begin();
        first = second - 1;
        fraction = (value - axis[first]) / (axis[second] - axis[first]);
    }

    double between(double at_first, double at_second) const {
        return at_first + fraction * (at_second - at_first);
    }

    std::size_t first = 0;
    std::size_t second = 0;
    double fraction = 0;
};

}  // namespace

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
