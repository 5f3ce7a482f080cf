#include "platform/synthesis/compare.h"

#include <fmt/format.h>

#include "platform/run/energy.h"
#include "platform/scenario/physical_settings.h"
#include "platform/synthesis/blocks.h"
#include "platform/synthesis/gate_flow.h"
#include "platform/synthesis/yosys.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

/// Of a `ModuleArea` or of `FpgaResources`.
template <class Resources>
UnitFigures fpga_figures(const Resources& used) {
    UnitFigures figures;
    figures.luts = used.luts;
    figures.flip_flops = used.flip_flops;
    figures.dsp = used.dsp;
    figures.bram36 = used.bram36;
    return figures;
}

/// The area, the leakage and, if there are products, the energy of one.
UnitFigures priced_figures(const std::vector<Usage>& usage, const Technology& technology, unsigned products) {
    UnitFigures figures;
    if (technology.has_areas()) figures.mm2 = total_area(area_by_module(usage, technology)).cell_mm2;
    const double energy_j = total_j(energy_by_module(usage, technology, 0));
    if (products != 0) figures.product_energy_j = energy_j / products;
    figures.leakage_w = total_j(energy_by_module(usage, technology, to_picoseconds(1))) - energy_j;
    return figures;
}

UnitFigures macro_figures(const std::vector<Usage>& usage, Technology technology, unsigned products) {
    std::vector<Usage> arrays;
    for (const Usage& part : usage) {
        Usage& array = arrays.emplace_back(Usage{part.module, {}, {}});
        array.structure.memory_bits = part.structure.memory_bits;
        array.structure.array_bits = part.structure.array_bits;
        array.structure.array_columns = part.structure.array_columns;
        array.structure.array_ports = part.structure.array_ports;
        array.activity.accessed_bits = part.activity.accessed_bits;
    }
    technology.device_uw = 0;
    return priced_figures(arrays, technology, products);
}

Technology technology_of(const CellLibrary& library, const Settings& settings, Texts& notes) {
    if (const auto known = technology_for_library(settings, library.name, library.supply_v, notes))
        return *known;
    notes.emplace_back(
        "The model's coefficients are this library's blocks, as 'isovp characterise' gives them.");
    return characterise(library);
}

std::string energy_note(const Exercise& exercise, const Netlist& netlist) {
    return fmt::format(
        "The energy is the mean of {} in {}, with glitches, with {}, and without leakage. {} The {} gave the "
        "model's results.",
        counted(exercise.products, "product"), counted(exercise.stimulus.measured_cycles(), "cycle"),
        counted(netlist.count(Cell::Kind::clock_gate), "clock gate"), exercise.description,
        counted(netlist.instances.size(), "cell"));
}

}  // namespace

GateComparison compare_on_fpga(const Trial& trial) {
    std::map<std::string, FpgaResources> by_part = map_to_fpga(trial.design());
    FpgaResources used;
    for (const auto& [name, part] : by_part) used.add(part);
    const std::vector<ModuleArea> predicted = area_by_module(trial.parts(), {});
    GateComparison result{trial.name() + ", on a 7-series FPGA",
                          {"", fpga_figures(total_area(predicted)), fpga_figures(used)}};
    for (const ModuleArea& part : predicted) {
        if (predicted.size() > 1)
            result.by_module.push_back(
                {part.module.name, fpga_figures(part), fpga_figures(by_part[part.module.name])});
    }
    result.as_settings =
        fmt::format("--set multiplier.luts={} --set multiplier.flip_flops={} --set multiplier.dsp={}",
                    used.luts, used.flip_flops, used.dsp);
    result.notes = {"These are Yosys's counts before placement. It gives no clock and no power for an FPGA."};
    return result;
}

GateComparison compare_in_library(const Trial& trial, const ScenarioJob& job, const CellLibrary& library,
                                  const GateOptions& options) {
    const GateDesign design = trial.design();
    GateComparison result{fmt::format("{}, in {} at {:.4g} V", trial.name(), library.name, library.supply_v)};
    if (!library.note.empty()) result.notes.push_back(library.note);
    const Technology technology = technology_of(library, job.settings, result.notes).before_layout();

    const GateCircuit circuit(design, library);
    const Netlist& netlist = circuit.netlist();
    if (options.netlist_file != nullptr) options.netlist_file->write(netlist_verilog(netlist));
    const SlowestPath path = circuit.slowest_path();
    result.slowest_path = {{path.from, trial.part_of(path.from)}, {path.to, trial.part_of(path.to)}};

    const std::optional<Exercise> exercise = trial.exercise(netlist, options.products);
    const unsigned products = exercise ? exercise->products : 0;
    std::vector<Usage> usage = exercise ? exercise->usage : trial.parts();
    double flip_flops = 0;
    for (Usage& part : usage) {
        if (exercise && !design.gates_clocks) part.clock_for(exercise->stimulus.measured_cycles());
        flip_flops += part.stated.flip_flops.value_or(part.structure.flip_flops);
    }
    UnitFigures& model = result.total.model = priced_figures(usage, technology, products);
    model.max_frequency_mhz =
        trial.highest_mhz(clock_limits(job.soc.coprocessor, *job.multiplier, technology));
    model.flip_flops = flip_flops;

    if (!design.memories.empty()) result.memories = macro_figures(usage, technology, products);
    const UnitFigures macros = result.memories.value_or(UnitFigures());
    UnitFigures& gates = result.total.gates;
    gates.mm2 = netlist.area_um2() * 1e-6 + macros.mm2.value_or(0);
    gates.max_frequency_mhz = 1e3 / path.period_ns;
    gates.leakage_w = circuit.leakage_uw() * 1e-6 + macros.leakage_w.value_or(0);
    gates.flip_flops = netlist.count(Cell::Kind::flip_flop);
    if (exercise) {
        gates.product_energy_j = circuit.activity(exercise->stimulus).energy_pj * 1e-12 / products +
                                 macros.product_energy_j.value_or(0);
        result.notes.push_back(energy_note(*exercise, netlist));
        result.as_settings = fmt::format(
            "--set multiplier.mm2={:.4g} --set multiplier.energy_pj={:.5g} --set multiplier.max_mhz={:.1f}",
            *gates.mm2, 1e12 * *gates.product_energy_j / technology.stated_energy_scale,
            *gates.max_frequency_mhz * technology.stated_delay_scale);
    } else {
        result.notes.emplace_back(
            "The RTL is checked by values, so its gates cannot replay the model's cycles, and have no "
            "energy.");
    }
    if (result.memories)
        result.notes.emplace_back("The memories are macros, at the technology's prices on both sides.");
    result.notes.emplace_back(
        "Both sides are before layout: they have no placement, no clock tree and no energy in wires.");
    return result;
}

}  // namespace isovp
