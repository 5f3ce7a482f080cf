// A sweep's designs, with one figure against another.
#pragma once

#include "platform/studies/sweep/results.h"
#include "platform/views/page/scatter_plot.h"

namespace isovp {

/// The points that a page or a plot has room for, in their order: first those of the best designs and of the
/// front, then an even sample of the others.
std::vector<std::size_t> shown_points(const SweepResults& results);

/// A dot for each design that passed and whose first point is among `shown`. With `linked`, a dot leads to
/// the element whose id is `point_id` of that point.
ScatterPlot plot_designs(const SweepResults& results, const std::vector<std::size_t>& shown, Metric x,
                         Metric y, bool linked);

std::string point_id(std::size_t point);

/// Time against area, as a file of its own.
std::string results_svg(const SweepResults& results);

}  // namespace isovp
