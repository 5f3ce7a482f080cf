// |t| over a window, for a terminal and as a picture.
#pragma once

#include "platform/instruments/leak/tvla.h"

namespace isovp {

/// A line of bars for the CPU, and one for the coprocessor.
std::string t_plot_text(const TvlaResult& result);
std::string t_plot_svg(const TvlaResult& result);

}  // namespace isovp
