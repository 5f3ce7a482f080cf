#include "platform/views/page/charts.h"

#include <fmt/format.h>

#include <cmath>

#include "platform/views/page/html.h"

namespace isovp {

std::vector<double> round_ticks(double greatest) {
    if (greatest <= 0) return {};
    const double decade = std::pow(10, std::floor(std::log10(greatest / 7)));
    double step = 10 * decade;
    for (const double multiple : {5, 2}) {
        if (7 * multiple * decade > greatest) step = multiple * decade;
    }
    std::vector<double> ticks;
    for (int i = 0; i * step <= greatest; ++i) ticks.push_back(i * step);
    return ticks;
}

std::string legend_entry(std::string_view colour, std::string_view text) {
    return fmt::format(R"(<span><i style="background:{}"></i>{}</span>)", colour, escaped(text));
}

}  // namespace isovp
