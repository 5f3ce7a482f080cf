#include "platform/views/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "platform/host/text/text.h"
#include "platform/views/findings.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::size_t shown_regions = 6;
constexpr std::size_t shown_modules = 3;
constexpr std::size_t shown_routines = 5;
constexpr std::size_t shown_functions = 10;
constexpr std::size_t shown_output_digits = 56;

std::string headline(const Report& report, const Job& job) {
    return fmt::format("{}: {}\n", job.labels.workload, verdict_text(report, job));
}

/// " (low to high)", or nothing if both read the same.
std::string range_remark(const std::string& low, const std::string& high) {
    return low == high ? "" : fmt::format(" ({} to {})", low, high);
}

std::string peak_text(const PeakPower& peak) {
    return fmt::format("{}, over the {} from {}", with_prefix(peak.power_w, "W"),
                       with_prefix(to_seconds(peak.length), "s"), with_prefix(to_seconds(peak.begin), "s"));
}

void add_outputs(TextTable& table, const Report& report) {
    for (const auto& [name, bytes] : report.outputs) {
        const std::string digits = hex_of(bytes);
        const bool whole = digits.size() <= shown_output_digits + 8;
        table.add({name, whole ? digits
                               : fmt::format("{}... ({} bytes)", digits.substr(0, shown_output_digits),
                                             bytes.size())});
    }
}

void add_figures(TextTable& table, const Report& report, const Job& job) {
    const Measured& measured = report.measured;
    const Ranges& ranges = report.ranges;
    table.add({"Design", design_text(report, job)});
    if (!report.infeasible.empty()) table.add({"Feasible", "no; see the warning below"});
    if (job.part != nullptr)
        table.add({"Fits", fmt::format("{} {}", report.why_not_fit.empty() ? "yes, in" : "no, not in",
                                       job.part->name)});
    table.add({"Time", fmt::format("{}{}, {}{}, simulated in {}", with_prefix(to_seconds(measured.time), "s"),
                                   range_text(ranges.time_s, "s"), counted(measured.cycles, "cycle"),
                                   measured.time == report.time ? "" : ", without setup",
                                   with_prefix(report.wall_s, "s"))});
    table.add({"Energy", fmt::format("{}{}, at {} on average, in {}", with_prefix(measured.energy_j, "J"),
                                     range_text(ranges.energy_j, "J"), with_prefix(measured.power_w(), "W"),
                                     job.labels.technology)});
    if (measured.batch > 1) {
        table.add({"Batch", fmt::format("{} operations; each takes {}, {} and {}", measured.batch,
                                        with_prefix(measured.time_s_each(), "s"),
                                        counted(measured.cycles_each(), "cycle"),
                                        with_prefix(measured.energy_j_each(), "J"))});
    }
    if (report.peak) table.add({"Peak power", peak_text(*report.peak)});
    if (job.technology.microcontroller_core.empty())
        table.add({"Area", area_text(total_area(report.area), area_range_text(ranges))});
    if (ranges.max_frequency_mhz) table.add({"Highest clock", highest_clock_text(report, job)});
    table.add({"Basis", basis_text(job) + "; see docs/models/area-and-clock.md"});
    if (report.rom) table.add({"Bound by", bottleneck_text(report.bottleneck)});
    if (const std::optional<VectorUse>& use = report.vector) {
        table.add({"Lanes", fmt::format("{} did useful work; {} in multiply-adds",
                                        percent(use->useful_share(use->counters.arithmetic())),
                                        percent(use->useful_share(use->counters.multiply_adds)))});
    }
    if (report.rtl) table.add({"RTL", rtl_text(*report.rtl)});
}

void add_details(TextTable& table, const Report& report, const Job& job) {
    const CoprocessorCounters& coprocessor = report.coprocessor;
    if (report.rom) table.add({"Memories", memories_text(report.memories)});
    std::string work = with_commas(report.instructions) + " instructions";
    for (auto unit = coprocessor.units.rbegin(); unit != coprocessor.units.rend(); ++unit) {
        if (unit->kind == UnitCycles::Kind::own_unit)
            work = fmt::format("{} uses of {}, {}", with_commas(unit->uses), unit->name, work);
    }
    if (coprocessor.busy != 0) {
        work = fmt::format(
            "{} products, {} sums and differences, {}", with_commas(coprocessor.count(FieldOperation::mul)),
            with_commas(coprocessor.count(FieldOperation::add) + coprocessor.count(FieldOperation::sub)),
            work);
    }
    table.add({"Work", work});
    if (report.communication != 0) {
        table.add({"Communication", fmt::format("{} of the time, over the {} link",
                                                percent(share(report.communication, report.time)),
                                                job.soc.core.command_link ? "custom" : "bus")});
    }
    table.add(
        {"Firmware",
         fmt::format("{} bytes of code{}", with_commas(report.code_bytes),
                     report.stack_bytes == 0 ? "" : ", " + with_commas(report.stack_bytes) + " of stack")});
}

std::string overview(const Report& report, const Job& job, bool verbose) {
    TextTable table("ll");
    add_outputs(table, report);
    add_figures(table, report, job);
    if (verbose) add_details(table, report, job);
    return table.fitted_text();
}

std::string regions(const Report& report, bool verbose) {
    if (report.regions.empty()) return "";
    TextTable table("lrrrrr");
    table.add({"Region", "calls", "time", "share", "energy", "coprocessor cycles"});
    const bool is_whole = verbose || report.regions.size() <= shown_regions + 1;
    const std::size_t shown = is_whole ? report.regions.size() : shown_regions;
    for (std::size_t i = 0; i < shown; ++i) {
        const auto& [name, depth, calls, totals] = report.regions[i];
        table.add({std::string(std::size_t{2} * (depth + 1), ' ') + name, with_commas(calls),
                   with_prefix(to_seconds(totals.time), "s"), percent(share(totals.time, report.time)),
                   with_prefix(totals.energy_j, "J"), with_commas(totals.coprocessor_cycles)});
    }
    return "\n" + table.fitted_text() +
           (is_whole ? "" : fmt::format("  --verbose shows {} more.\n", report.regions.size() - shown));
}

std::string state_in_words(ControllerState state) {
    switch (state) {
        case ControllerState::dispatch: return "starts a command";
        case ControllerState::issue: return "issues";
        case ControllerState::operands: return "waits for operands";
        case ControllerState::multiplier: return "waits for a multiplier";
        case ControllerState::adder: return "waits for an adder";
        case ControllerState::own_unit: return "waits for a unit of your own";
        case ControllerState::read_port: return "waits for the RAM's read port";
        case ControllerState::previous: return "waits for the operation before";
        case ControllerState::condition: return "waits for a zero test or a bit";
        case ControllerState::sequencer: return "works on integers, jumps and constants";
        case ControllerState::drain: return "waits for the last results";
        case ControllerState::busy: return "works, on the RTL's own time";
        case ControllerState::idle: break;
    }
    return "waits for the CPU";
}

/// The lists are in one table, so that their bars line up.
std::string shares(const Report& report, bool verbose) {
    TextTable table("lrrl");
    const auto add = [&](const std::string& name, const std::string& amount, double fraction) {
        table.add({"  " + name, amount, percent(fraction), bar(fraction)});
    };
    const auto add_list = [&](const char* title, const char* quantity, const std::vector<Share>& list) {
        table.add({});
        table.add({title, quantity, "share"});
        for (const Share& entry : list) add(entry.name, with_commas(entry.part), entry.fraction());
    };
    add_list("Module", "energy", {});
    std::vector<ModuleEnergy> modules = largest_first(report.energy, std::mem_fn(&ModuleEnergy::total_j));
    if (!verbose) modules.resize(std::min(modules.size(), shown_modules));
    for (const ModuleEnergy& module : modules)
        add(module.module.name, with_prefix(module.total_j(), "J"),
            share(module.total_j(), total_j(report.energy)));
    if (!verbose) return table.fitted_text();
    const auto part = std::mem_fn(&Share::part);
    if (report.coprocessor.busy == 0) {
        add_list("Instruction class", "count", largest_first(instruction_shares(report), part));
    } else {
        add_list("Unit", "busy cycles", unit_shares(report));
        add_list("The controller", "cycles", largest_first(controller_shares(report), part));
    }
    return table.fitted_text();
}

std::string longest_routines(const CoprocessorCounters& coprocessor) {
    std::vector<CommandCounters> commands =
        largest_first(coprocessor.commands, [](const auto& c) { return c.cycles; });
    if (commands.empty()) return "";
    commands.resize(std::min(commands.size(), shown_routines));
    TextTable table("lrrrr");
    table.add({"Longest routines", "calls", "cycles", "share", "lower bound"});
    for (const CommandCounters& command : commands) {
        table.add({"  " + command.name, with_commas(command.calls), with_commas(command.cycles),
                   percent(share(command.cycles, coprocessor.elapsed)), with_commas(command.lower_bound)});
    }
    return "\n" + table.fitted_text();
}

std::string profile(const Report& report) {
    if (report.profile.empty()) return "";
    TextTable table("llrrr");
    table.add({"Profile", "on", "calls", "own cycles", "own energy"});
    for (std::size_t i = 0; i < std::min(shown_functions, report.profile.size()); ++i) {
        const FunctionCost& cost = report.profile[i];
        table.add({"  " + cost.name, cost.on_coprocessor ? "coprocessor" : "cpu", with_commas(cost.calls),
                   with_commas(cost.cycles), with_prefix(cost.energy_j, "J")});
    }
    return "\n" + table.fitted_text();
}

}  // namespace

std::string design_text(const Report& report, const Job& job) {
    const CoprocessorConfig& coprocessor = job.soc.coprocessor;
    std::string text = "partition " + routines::name_of(job.partition);
    if (job.has_coprocessor()) {
        const FaluConfig& falu = coprocessor.machine.falu;
        text += fmt::format(", {} × {}", falu.multipliers, falu.multiplier.kind);
        for (const OwnUnitConfig& unit : coprocessor.machine.own_units)
            text += fmt::format(" + {} × {}", unit.timing.ways, unit.name);
        text += fmt::format(" at {:.4g} MHz", coprocessor.frequency_mhz);
    } else if (const std::optional<VectorConfig>& unit = job.soc.core.vector) {
        text += fmt::format(", {}, {} bits to memory", counted(unit->lanes, "lane"), unit->memory_bits);
    } else if (!job.labels.arithmetic.empty()) {
        text += ", " + job.labels.arithmetic;
    }
    text += fmt::format(", {} at {:.4g} MHz", job.soc.core.name, job.soc.cpu_frequency_mhz);
    if (report.changed_cpu_mhz)
        text += fmt::format(", which the firmware changed to {:.4g} MHz", *report.changed_cpu_mhz);
    return text;
}

std::vector<Share> unit_shares(const Report& report) {
    std::vector<Share> list = {{"cpu", report.cpu_running_cycles(), report.cpu_cycles}};
    for (const UnitCycles& unit : report.coprocessor.units)
        list.push_back({unit.name, unit.cycles, report.coprocessor.elapsed});
    return list;
}

std::vector<Share> controller_shares(const Report& report) {
    std::vector<Share> list;
    for (const auto& [state, cycles] : report.coprocessor.states) {
        if (cycles != 0) list.push_back({state_in_words(state), cycles, report.coprocessor.elapsed});
    }
    return list;
}

std::vector<Share> instruction_shares(const Report& report) {
    std::vector<Share> list;
    for (const InstructionCount& kind : report.instruction_classes) {
        if (kind.count != 0) list.push_back({std::string(kind.kind), kind.count, report.instructions});
    }
    return list;
}

std::string verdict_text(const Report& report, const Job& job) {
    const std::string status(name_of(report.status));
    if (!report.message.empty()) return status + ": " + report.message;
    Texts obstacles;
    if (!report.infeasible.empty()) obstacles.emplace_back("is infeasible");
    if (!report.why_not_fit.empty()) obstacles.push_back(fmt::format("does not fit {}", job.part->name));
    return obstacles.empty() ? status : status + ", but the design " + joined(obstacles, " and ");
}

std::string summary_text(const Report& report, const Job& job, bool verbose) {
    std::string text = "\n" + headline(report, job) + overview(report, job, verbose) +
                       regions(report, verbose) + shares(report, verbose) +
                       (verbose ? longest_routines(report.coprocessor) : "") + profile(report);
    std::string problems;
    for (const std::string& warning : report.warnings) problems += "Warning: " + warning + "\n";
    if (!report.why_not_fit.empty()) problems += "Warning: " + report.why_not_fit + "\n";
    if (!report.infeasible.empty()) problems.append(infeasible_notice).append("\n");
    // What went wrong comes last, where it is seen.
    return fmt::format("{}{}{}{}{}", text, problems.empty() ? "" : "\n", problems, findings_text(report),
                       report.fault || report.stopped_at || (report.rtl && report.rtl->failure)
                           ? "\n" + headline(report, job)
                           : "");
}

std::string range_text(const FigureRange& range, std::string_view unit) {
    return range_remark(with_prefix(range.low, unit), with_prefix(range.high, unit));
}

std::string area_range_text(const Ranges& ranges) {
    if (ranges.mm2) return range_remark(three_digits(ranges.mm2->low), three_digits(ranges.mm2->high));
    const FigureRange luts = ranges.luts.value_or(FigureRange());
    const auto in_hundreds = [](double count) { return with_commas(100 * std::llround(count / 100)); };
    return range_remark(in_hundreds(luts.low), in_hundreds(luts.high));
}

std::string highest_clock_text(const Report& report, const Job& job) {
    const FigureRange range = report.ranges.max_frequency_mhz.value_or(FigureRange());
    const bool is_published =
        job.soc.coprocessor.frequency_mhz > report.max_frequency_mhz && job.infeasible.empty();
    return fmt::format("{:.5g} MHz{}, set by the {}{}", report.max_frequency_mhz,
                       range_remark(three_digits(range.low), three_digits(range.high)),
                       job.clock_limits.slowest_part, is_published ? "; a paper has built it faster" : "");
}

std::string basis_text(const Job& job) {
    if (!job.has_coprocessor()) return "estimate";
    if (job.basis == Basis::estimate)
        return job.has_controller_rtl ? "estimate, for the multiplier"
                                      : "estimate, since no RTL has these settings";
    return fmt::format("{}, with estimates for the CPU and the memories", name_of(job.basis));
}

std::string area_text(const ModuleArea& area, const std::string& range) {
    if (area.mm2 != 0) {
        return fmt::format("{} mm²{}, with {} gates of logic and {} memory bits", three_digits(area.mm2),
                           range, with_commas(area.gates), with_commas(area.memory_bits));
    }
    return fmt::format("{} LUTs{}, {} flip-flops, {} DSPs, {} BRAMs", with_commas(area.luts), range,
                       with_commas(area.flip_flops), with_commas(area.dsp), area.bram36);
}

std::string memories_text(const MemoryUse& use) {
    return fmt::format("{} of {} ROM words and {} of {} RAM slots in use", with_commas(use.rom_words_in_use),
                       with_commas(use.rom_words), with_commas(use.ram_slots_in_use),
                       with_commas(use.ram_slots));
}

std::string bottleneck_text(Bottleneck part) {
    if (part == Bottleneck::unit) return "a unit of your own";
    return part == Bottleneck::cpu ? "the CPU" : fmt::format("the {}", name_of(part));
}

}  // namespace isovp
