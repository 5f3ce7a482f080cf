#include "platform/synthesis/comparison.h"

#include <boost/json/value_from.hpp>
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "platform/host/text/printable.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

struct ComparedFigure {
    const char* key;
    const char* label;
    UnitFigures::Figure UnitFigures::*figure;
    std::string (*text)(double);
};

std::string as_count(double value) { return with_commas(std::llround(value)); }

constexpr std::array<ComparedFigure, 7> compared_figures = {{
    {"mm2", "area", &UnitFigures::mm2, [](double value) { return fmt::format("{:.4g} mm²", value); }},
    {"max_frequency_mhz", "highest clock", &UnitFigures::max_frequency_mhz,
     [](double value) { return fmt::format("{:.1f} MHz", value); }},
    {"product_energy_j", "energy of a product", &UnitFigures::product_energy_j,
     [](double value) { return with_prefix(value, "J"); }},
    {"leakage_w", "leakage", &UnitFigures::leakage_w, [](double value) { return with_prefix(value, "W"); }},
    {"luts", "LUTs", &UnitFigures::luts, as_count},
    {"flip_flops", "flip-flops", &UnitFigures::flip_flops, as_count},
    {"dsp", "DSP blocks", &UnitFigures::dsp, as_count},
}};

UnitFigures::Figure error_of(const GateComparison& comparison, const ComparedFigure& row) {
    const UnitFigures::Figure& model = comparison.model.*row.figure;
    const UnitFigures::Figure& gates = comparison.gates.*row.figure;
    return model && gates && *gates != 0 ? std::optional(*model / *gates - 1) : std::nullopt;
}

}  // namespace

std::string comparison_summary(const GateComparison& comparison) {
    TextTable table("lrrr");
    table.add({"", "model", "gates", "model's error"});
    for (const ComparedFigure& row : compared_figures) {
        const UnitFigures::Figure& model = comparison.model.*row.figure;
        const UnitFigures::Figure& gates = comparison.gates.*row.figure;
        const UnitFigures::Figure error = error_of(comparison, row);
        if (!gates) continue;
        table.add({row.label, model ? row.text(*model) : "none", row.text(*gates),
                   error ? fmt::format("{:+.1f}%", 100 * *error) : ""});
    }
    std::string text = fmt::format("{}\n\n{}\n", comparison.title, table.text());
    if (!comparison.slowest_to.empty()) {
        text +=
            wrapped("", fmt::format("The slowest path runs from {} to {}.",
                                    printable(comparison.slowest_from), printable(comparison.slowest_to)));
    }
    for (const std::string& note : comparison.notes) text += wrapped("", note);
    return text;
}

void add_comparison(boost::json::object& report, const GateComparison& comparison) {
    const auto value = [](const UnitFigures::Figure& figure) {
        return figure ? boost::json::value(*figure) : boost::json::value();
    };
    boost::json::object model;
    boost::json::object gates;
    boost::json::object errors;
    for (const ComparedFigure& row : compared_figures) {
        model[row.key] = value(comparison.model.*row.figure);
        gates[row.key] = value(comparison.gates.*row.figure);
        errors[row.key] = value(error_of(comparison, row));
    }
    report["model"] = model;
    report["gates"] = gates;
    report["error"] = errors;
    report["slowest_path"] =
        comparison.slowest_to.empty()
            ? boost::json::value()
            : boost::json::object{{"from", comparison.slowest_from}, {"to", comparison.slowest_to}};
    report["notes"] = boost::json::value_from(comparison.notes);
}

}  // namespace isovp
