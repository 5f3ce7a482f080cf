#include "platform/studies/measure/pipeline_diagram.h"

#include <fmt/format.h>

#include <map>

#include "platform/views/text_table.h"

namespace isovp {

std::string pipeline_diagram(const std::vector<TracedProduct>& products) {
    constexpr Cycles most_columns = 110;
    constexpr Cycles label_spacing = 10;
    Cycles end = 1;
    for (const TracedProduct& product : products) end = std::max(end, product.reservation.done);
    const Cycles scale = divide_up(end, most_columns);

    std::string ruler;
    for (Cycles column = 0; column * scale < end; column += label_spacing)
        ruler += fmt::format("{:<{}}", column * scale, label_spacing);
    TextTable table("rrrl");
    table.add({"unit", "in", "out", ruler});
    std::map<char, std::string_view> legend;
    for (const auto& [multiplier, reservation, phases] : products) {
        std::string row(divide_up(reservation.done, scale), ' ');
        for (const Phase& phase : phases) {
            for (Cycles cycle = phase.begin; cycle < phase.end; ++cycle) row[cycle / scale] = phase.symbol;
        }
        for (const Phase& phase : phases) {
            if (row.find(phase.symbol) != std::string::npos) legend[phase.symbol] = phase.name;
        }
        table.add({std::to_string(multiplier), std::to_string(reservation.start),
                   std::to_string(reservation.done), row});
    }
    std::string text = table.text() + fmt::format("\nA column is {}.",
                                                  scale == 1 ? "a cycle" : fmt::format("{} cycles", scale));
    for (const auto& [symbol, name] : legend) text += fmt::format("  {} {}", symbol, name);
    return text + "\n";
}

}  // namespace isovp
