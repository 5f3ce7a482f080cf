#include "ip/core/error.h"
#include "platform/commands/commands.h"
#include "platform/compiler/prime.h"
#include "platform/host/outputs.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"
#include "platform/run/energy.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/physical_settings.h"
#include "platform/scenario/rtl_settings.h"
#include "platform/scenario/scenario_job.h"
#include "platform/synthesis/blocks.h"
#include "platform/synthesis/comparison.h"
#include "platform/synthesis/gate_flow.h"
#include "platform/synthesis/trial.h"
#include "platform/synthesis/yosys.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

/// Whether it has a coprocessor, and firmware that was built for its prime.
bool can_run_on_coprocessor(const Job& job) {
    const BigInt& prime = job.soc.coprocessor.prime;
    return job.image && job.has_coprocessor() &&
           routines::declared_prime(job.routines, /*built_in=*/true).value_or(prime) == prime;
}

GateComparison compare_on_fpga(const Trial& trial, SynthesisSteps& steps) {
    const FpgaResources used = map_to_fpga(trial.design(), steps);
    const ModuleArea predicted = total_area(area_by_module(trial.parts(), {}));
    GateComparison result{trial.name() + ", on a 7-series FPGA"};
    result.model.luts = predicted.luts;
    result.model.flip_flops = predicted.flip_flops;
    result.model.dsp = predicted.dsp;
    result.gates.luts = used.luts;
    result.gates.flip_flops = used.flip_flops;
    result.gates.dsp = used.dsp;
    result.as_settings =
        fmt::format("--set multiplier.luts={} --set multiplier.flip_flops={} --set multiplier.dsp={}",
                    used.luts, used.flip_flops, used.dsp);
    result.notes = {"These are Yosys's counts before placement. It gives no clock and no power for an FPGA."};
    if (used.bram36 != 0)
        result.notes.push_back(fmt::format("The logic also takes {} block RAMs.", used.bram36));
    return result;
}

/// Like the gates, the model has its clock running in every cycle.
UnitFigures predicted_figures(const Trial& trial, const Job& job, const Technology& technology,
                              Exercise exercise) {
    UnitFigures figures;
    if (technology.has_areas()) figures.mm2 = total_area(area_by_module(exercise.usage, technology)).mm2;
    figures.max_frequency_mhz =
        trial.highest_mhz(clock_limits(job.soc.coprocessor, *job.multiplier, technology));
    figures.flip_flops = 0;
    for (Usage& part : exercise.usage) {
        part.clock_for(exercise.stimulus.measured_cycles());
        *figures.flip_flops += part.stated.flip_flops.value_or(part.structure.flip_flops);
    }
    const double energy_j = total_j(energy_by_module(exercise.usage, technology, 0));
    figures.product_energy_j = energy_j / exercise.products;
    figures.leakage_w = total_j(energy_by_module(exercise.usage, technology, to_picoseconds(1))) - energy_j;
    return figures;
}

GateComparison compare_in_library(const Trial& trial, const ScenarioJob& job, const CellLibrary& library,
                                  unsigned products, OutputFile* netlist_file, SynthesisSteps& steps) {
    const GateDesign design = trial.design();
    GateComparison result{fmt::format("{}, in {} at {:.4g} V", trial.name(), library.name, library.supply_v)};
    if (!library.note.empty()) result.notes.push_back(library.note);
    std::optional<Technology> technology =
        technology_for_library(job.settings, library.name, library.supply_v, result.notes);
    if (!technology) {
        technology = characterise(library, steps);
        result.notes.emplace_back(
            "The model's coefficients are this library's blocks, as 'isovp characterise' gives them.");
    }

    const GateCircuit circuit(design, library, steps);
    if (netlist_file != nullptr) netlist_file->write(netlist_verilog(circuit.netlist()));
    Exercise exercise = trial.exercise(circuit.netlist(), products);
    const SlowestPath path = circuit.slowest_path();
    result.gates.max_frequency_mhz = 1e3 / path.period_ns;
    result.slowest_from = path.from;
    result.slowest_to = path.to;
    const GateActivity activity = circuit.activity(exercise.stimulus);
    result.gates.mm2 = circuit.netlist().area_um2() * 1e-6;
    result.gates.product_energy_j = activity.energy_pj * 1e-12 / exercise.products;
    result.gates.leakage_w = circuit.leakage_uw() * 1e-6;
    result.gates.flip_flops = circuit.netlist().count(Cell::Kind::flip_flop);
    result.notes.push_back(fmt::format(
        "The energy is the mean of {} in {}, with glitches, with no clock gated, and without leakage. {} The "
        "{} gave the model's results.",
        counted(exercise.products, "product"), counted(exercise.stimulus.measured_cycles(), "cycle"),
        exercise.description, counted(circuit.netlist().instances.size(), "cell")));
    result.notes.emplace_back("The gates have no placement, no clock tree and no energy in wires.");
    result.as_settings = fmt::format(
        "--set multiplier.mm2={:.4g} --set multiplier.energy_pj={:.5g} --set multiplier.max_mhz={:.1f}",
        *result.gates.mm2, 1e12 * *result.gates.product_energy_j / technology->stated_energy_scale,
        *result.gates.max_frequency_mhz * technology->stated_delay_scale);
    result.model = predicted_figures(trial, job, *technology, std::move(exercise));
    return result;
}

}  // namespace

int synthesize_command(const SynthesizeOptions& options) {
    if (options.fpga != options.liberty.empty())
        throw InputError("give either --liberty FILE, for a cell library, or --fpga");
    if (options.fpga && options.netlist)
        throw InputError("--netlist needs --liberty; leave it out with --fpga");
    const Settings settings = load_settings(options.scenario, options.overrides);
    ScenarioJob job = prepare_job(settings, options.whole ? Purpose::run : Purpose::inspect_image);
    require_synthesizable(job, job.settings, options.whole);
    Texts inputs = job.settings.files;
    std::optional<CellLibrary> library;
    if (!options.fpga) {
        library = load_cell_library(options.liberty);
        inputs.insert(inputs.end(), library->paths.begin(), library->paths.end());
    }
    Outputs outputs(inputs);
    OutputFile* json_file = outputs.open("--json", options.json);
    OutputFile* netlist_file = outputs.open("--netlist", options.netlist);

    const bool is_users = job.soc.rtl.multiplier.has_value();
    promise_orderly_stop();
    SynthesisSteps steps(options.quiet);
    const std::unique_ptr<Trial> trial =
        options.whole ? coprocessor_trial(job) : multiplier_trial(job, can_run_on_coprocessor(job));
    GateComparison comparison =
        library ? compare_in_library(*trial, job, *library, options.products, netlist_file, steps)
                : compare_on_fpga(*trial, steps);
    if (is_users) {
        comparison.notes.emplace_back(
            "The model knows only your multiplier's timing. For runs and sweeps to use the gates' figures, "
            "add:");
        comparison.notes.push_back(comparison.as_settings);
    }

    if (json_file != nullptr) {
        boost::json::object report = {{"schema", json_schema}, {"config", config_json(job.settings)}};
        add_comparison(report, comparison);
        json_file->write(json_text(report));
    }
    if (!options.quiet) outputs.print(comparison_summary(comparison));
    outputs.commit();
    return 0;
}

}  // namespace isovp
