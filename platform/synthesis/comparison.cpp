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

constexpr std::array<ComparedFigure, 8> compared_figures = {{
    {"mm2", "area", &UnitFigures::mm2, [](double value) { return fmt::format("{:.4g} mm²", value); }},
    {"max_frequency_mhz", "highest clock", &UnitFigures::max_frequency_mhz,
     [](double value) { return fmt::format("{:.1f} MHz", value); }},
    {"product_energy_j", "energy of a product", &UnitFigures::product_energy_j,
     [](double value) { return with_prefix(value, "J"); }},
    {"leakage_w", "leakage", &UnitFigures::leakage_w, [](double value) { return with_prefix(value, "W"); }},
    {"luts", "LUTs", &UnitFigures::luts, as_count},
    {"flip_flops", "flip-flops", &UnitFigures::flip_flops, as_count},
    {"dsp", "DSP blocks", &UnitFigures::dsp, as_count},
    {"bram36", "block RAMs", &UnitFigures::bram36, [](double value) { return fmt::to_string(value); }},
}};

UnitFigures errors_of(const FigurePair& pair) {
    UnitFigures errors;
    for (const ComparedFigure& row : compared_figures) {
        const UnitFigures::Figure& model = pair.model.*row.figure;
        const UnitFigures::Figure& gates = pair.gates.*row.figure;
        if (model && gates && *gates != 0) errors.*row.figure = *model / *gates - 1;
    }
    return errors;
}

/// Returns false if the pair has nothing of that figure.
bool add_row(TextTable& table, const std::string& label, const FigurePair& pair, const ComparedFigure& row) {
    const UnitFigures::Figure& model = pair.model.*row.figure;
    const UnitFigures::Figure& gates = pair.gates.*row.figure;
    const UnitFigures::Figure error = errors_of(pair).*row.figure;
    if (!gates || (*gates == 0 && model.value_or(0) == 0)) return false;
    table.add({label, model ? row.text(*model) : "none", row.text(*gates),
               error ? fmt::format("{:+.1f}%", 100 * *error) : ""});
    return true;
}

boost::json::object figures_json(const UnitFigures& figures) {
    boost::json::object object;
    for (const ComparedFigure& row : compared_figures) {
        const UnitFigures::Figure& figure = figures.*row.figure;
        object[row.key] = figure ? boost::json::value(*figure) : boost::json::value();
    }
    return object;
}

void add_pair(boost::json::object& object, const FigurePair& pair) {
    object["model"] = figures_json(pair.model);
    object["gates"] = figures_json(pair.gates);
    object["error"] = figures_json(errors_of(pair));
}

}  // namespace

std::string comparison_summary(const GateComparison& comparison) {
    TextTable table("lrrr");
    table.add({"", "model", "gates", "model's error"});
    for (const ComparedFigure& row : compared_figures) {
        if (!add_row(table, row.label, comparison.total, row)) continue;
        for (const FigurePair& module : comparison.by_module) add_row(table, "  " + module.name, module, row);
        if (comparison.memories && *comparison.memories.*row.figure) {
            const std::string text = row.text(*(*comparison.memories.*row.figure));
            table.add({"  memories", text, text});
        }
    }
    std::string text = fmt::format("{}\n\n{}\n", comparison.title, table.text());
    if (comparison.slowest_path) {
        const auto& [from, to] = *comparison.slowest_path;
        text +=
            fmt::format("The slowest path {}:\n  from {}\n  to   {}\n",
                        from.part == to.part ? "lies in the " + to.part
                                             : fmt::format("runs from the {} to the {}", from.part, to.part),
                        printable(from.signal), printable(to.signal));
    }
    for (const std::string& note : comparison.notes) text += wrapped("", note);
    return text;
}

void add_comparison(boost::json::object& report, const GateComparison& comparison) {
    add_pair(report, comparison.total);
    boost::json::object by_module;
    for (const FigurePair& module : comparison.by_module)
        add_pair(by_module[module.name].emplace_object(), module);
    report["by_module"] = by_module;
    report["memories"] = comparison.memories ? figures_json(*comparison.memories) : boost::json::value();
    report["slowest_path"] = nullptr;
    if (comparison.slowest_path) {
        const auto& [from, to] = *comparison.slowest_path;
        report["slowest_path"] = {
            {"from", from.signal}, {"from_module", from.part}, {"to", to.signal}, {"to_module", to.part}};
    }
    report["notes"] = boost::json::value_from(comparison.notes);
}

}  // namespace isovp
