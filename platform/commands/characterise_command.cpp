#include <boost/json/object.hpp>

#include "ip/core/error.h"
#include "platform/commands/commands.h"
#include "platform/host/outputs.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"
#include "platform/synthesis/blocks.h"
#include "platform/synthesis/scaled_figures.h"
#include "platform/synthesis/technology_text.h"
#include "platform/views/json_text.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

std::string blocks_table(const Technology& t) {
    const auto figure = [](double value) { return fmt::format("{:.4g}", value); };
    TextTable table("lrrrr");
    table.add({"", "µm²", "pJ", "ns", "µW"});
    const auto add = [&](const char* block, double um2, double pj, double ns, double uw) {
        table.add({block, figure(um2), figure(pj), ns == 0 ? "" : figure(ns), figure(uw)});
    };
    add("32-bit multiplier", t.word_multiplier_um2, t.word_product_pj, t.word_multiplier_ns,
        t.word_multiplier_uw);
    add("32-bit adder", t.word_adder_um2, t.word_addition_pj, t.word_adder_ns, t.word_adder_uw);
    add("register bit", t.flip_flop_um2, t.clocked_bit_pj + t.loaded_bit_pj, t.stage_ns, t.flip_flop_uw);
    add("multiplexer bit", t.multiplexer_um2, t.multiplexed_bit_pj, t.multiplexer_ns, t.multiplexer_uw);
    add("gate", t.gate_um2, t.gate_pj, 0, t.gate_uw);
    return table.text();
}

void check_supplies(double nominal_v, double threshold_v, const CharacteriseOptions& options) {
    constexpr double highest_supply_v = 5;
    if (!(threshold_v > 0 && threshold_v < nominal_v)) {
        throw InputError("--threshold must be above 0 and below the library's {} V; correct it", nominal_v);
    }
    if (options.default_v && !(*options.default_v > threshold_v && *options.default_v <= highest_supply_v)) {
        throw InputError("--supply must be above the threshold of {:.3g} V, and at most {} V; correct it",
                         threshold_v, highest_supply_v);
    }
}

}  // namespace

int characterise_command(const CharacteriseOptions& options) {
    const CellLibrary library = load_cell_library(options.liberty);
    Outputs outputs(library.paths);
    OutputFile& file = *outputs.open("--out", options.out);
    OutputFile* json_file = outputs.open("--json", options.json);
    const double threshold_v = options.threshold_v.value_or(estimated_threshold_v(library.supply_v));
    check_supplies(library.supply_v, threshold_v, options);

    promise_orderly_stop();
    Technology technology = characterise(library);
    technology.threshold_v = threshold_v;
    technology.default_v = options.default_v.value_or(0);
    file.write(technology_toml(technology, library));

    if (json_file != nullptr) {
        boost::json::object coefficients;
        for (const Coefficient& each : technology_coefficients)
            coefficients[fmt::format("{}.{}", each.table, each.unit)] = technology.*each.value;
        json_file->write(json_text(boost::json::object{
            {"schema", json_schema}, {"library", library.name}, {"coefficients", coefficients}}));
    }
    if (!options.quiet) {
        outputs.print(fmt::format("{} at {:.4g} V\n\n{}\n{}Use it with: --set power.technology={}\n",
                                  library.name, library.supply_v, blocks_table(technology),
                                  library.note.empty() ? "" : wrapped("", library.note),
                                  printable(options.out)));
    }
    outputs.commit();
    return 0;
}

}  // namespace isovp
