#include "platform/views/page/run_page.h"

#include "platform/host/resources.h"
#include "platform/views/caveats.h"
#include "platform/views/findings.h"
#include "platform/views/page/charts.h"
#include "platform/views/page/html.h"
#include "platform/views/page/html_table.h"
#include "platform/views/summary.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

HtmlCell count_cell(std::uint64_t count) {
    return HtmlCell::number(static_cast<double>(count), with_commas(count));
}
HtmlCell share_cell(double fraction) { return HtmlCell::number(fraction, percent(fraction)); }
HtmlCell figure_cell(double value, std::string_view unit) {
    return HtmlCell::number(value, with_prefix(value, unit));
}

std::string introduction(const Report& report, const Job& job) {
    const std::string& description = job.labels.description;
    std::string html = description.empty() ? "" : text_element("p", description);
    html += html_note(design_text(report, job) + ", in " + job.labels.technology);
    if (report.rom) {
        html += html_note(fmt::format("Bound by {}; {}", bottleneck_text(report.bottleneck),
                                      memories_text(report.memories)));
    }
    Texts problems = report.warnings;
    if (!report.infeasible.empty()) problems.emplace_back(infeasible_notice);
    problems.insert(problems.begin(), {report.message, findings_text(report)});
    for (const std::string& problem : problems) {
        if (!problem.empty()) html += fmt::format("<pre class=\"problem\">{}</pre>\n", escaped(problem));
    }
    return html;
}

std::string card(std::string_view title, const std::string& figure, const std::string& remark) {
    return fmt::format("<div>{}<b>{}</b>{}</div>\n", title, figure, remark);
}

std::string area_card(const ModuleArea& area) {
    if (area.mm2 != 0)
        return card("Area", square_millimetres(area.mm2) + " mm²",
                    with_commas(area.gates) + " gates of logic");
    return card("LUTs", with_commas(area.luts),
                fmt::format("{} flip-flops, {} DSPs, {} BRAMs", with_commas(area.flip_flops),
                            with_commas(area.dsp), area.bram36));
}

std::string headline_figures(const Report& report, const PeakPower& peak, const Job& job) {
    return "<div class=\"cards\">\n" +
           card("Time", with_prefix(to_seconds(report.time), "s"),
                with_commas(report.cpu_cycles) + " CPU cycles") +
           card("Energy", with_prefix(total_j(report.energy), "J"), "an estimate") +
           card("Average power", with_prefix(report.average_power_w(), "W"), "") +
           card("Peak power", with_prefix(peak.power_w, "W"),
                "over " + with_prefix(to_seconds(peak.length), "s")) +
           (report.coprocessor.busy == 0
                ? card("Instructions", with_commas(report.instructions), "")
                : card("Products", with_commas(report.coprocessor.count(FieldOperation::mul)),
                       with_commas(report.instructions) + " instructions")) +
           (job.technology.microcontroller_core.empty() ? area_card(total_area(report.area)) : "") +
           "</div>\n";
}

std::string energy_section(const Report& report, const SocConfig& soc) {
    HtmlTable table({"module", "total", "dynamic", "clock", "leakage"}, "lrrrr");
    for (const ModuleEnergy& module : report.energy) {
        table.add({HtmlCell::text(module.module.name), figure_cell(module.total_j(), "J"),
                   figure_cell(module.dynamic_j, "J"), figure_cell(module.clock_j, "J"),
                   figure_cell(module.leakage_j, "J")});
    }
    return fmt::format("<h2>Where the energy goes</h2>\n<div class=\"figures\">{}{}</div>\n{}",
                       block_diagram(report.energy, soc), table.html(), html_note(accuracy_caveat));
}

class Bars {
public:
    void add(std::string_view name, double fraction) {
        rows_ += fmt::format(R"(<span>{0}</span><div class="track"><div style="width:{1}"></div></div>)"
                             R"(<span class="number">{1}</span>)",
                             escaped(name), percent(fraction));
    }
    std::string html(std::string_view title) const {
        return fmt::format("<div><h3>{}</h3><div class=\"bars\">{}</div></div>\n", title, rows_);
    }

private:
    std::string rows_;
};

std::string utilisation_section(const Report& report) {
    const CoprocessorCounters& coprocessor = report.coprocessor;
    Bars units;
    units.add("cpu", share(report.cpu_running_cycles(), report.cpu_cycles));
    for (const UnitCycles& unit : coprocessor.units)
        units.add(unit.name, share(unit.cycles, coprocessor.elapsed));
    Bars causes;
    if (coprocessor.busy != 0) {
        for (const StateCycles& state : coprocessor.states) {
            if (state.cycles != 0)
                causes.add(state_in_words(state.state), share(state.cycles, coprocessor.elapsed));
        }
    } else {
        for (const InstructionCount& kind : report.instruction_classes) {
            if (kind.count != 0) causes.add(kind.kind, share(kind.count, report.instructions));
        }
    }
    return fmt::format("<h2>Utilisation and stalls</h2>\n<div class=\"figures\">{}{}</div>\n",
                       units.html("Busy"),
                       causes.html(coprocessor.busy != 0 ? "The controller" : "Instructions"));
}

std::string regions_section(const Report& report) {
    if (report.regions.empty()) return "";
    HtmlTable table({"region", "calls", "time", "share", "energy", "products", "instructions"}, "lrrrrrr");
    for (const auto& [name, depth, calls, totals] : report.regions) {
        table.add({HtmlCell::text(std::string(std::size_t{3} * depth, ' ') + name), count_cell(calls),
                   figure_cell(to_seconds(totals.time), "s"), share_cell(share(totals.time, report.time)),
                   figure_cell(totals.energy_j, "J"), count_cell(totals.products),
                   count_cell(totals.instructions)});
    }
    return "<h2>Regions</h2>\n" + table.html();
}

std::string routines_section(const CoprocessorCounters& coprocessor) {
    if (coprocessor.busy == 0) return "";
    std::vector<CommandCounters> commands = coprocessor.commands;
    std::stable_sort(commands.begin(), commands.end(),
                     [](const auto& a, const auto& b) { return a.cycles > b.cycles; });
    HtmlTable table({"routine", "calls", "cycles", "share", "lower bound"}, "lrrrr");
    for (const CommandCounters& command : commands) {
        if (command.calls == 0) continue;
        table.add({HtmlCell::link("#schedule-" + command.name, command.name), count_cell(command.calls),
                   count_cell(command.cycles), share_cell(share(command.cycles, coprocessor.elapsed)),
                   count_cell(command.lower_bound)});
    }
    return "<h2>Routines</h2>\n" + table.html();
}

// A browser opens the `details` around the target of a link.
std::string schedules_section(const RomImage& rom, const Job& job) {
    std::vector<CommandSchedule> schedules =
        schedule_commands(rom, job.soc.coprocessor.machine, *job.multiplier);
    std::stable_partition(schedules.begin(), schedules.end(), [](const CommandSchedule& schedule) {
        return schedule.number >= first_routine_command;
    });
    std::string html =
        "<h2>Schedules</h2>\n" +
        html_note("Each command of the ROM alone on an idle coprocessor, over cycles from its dispatch.");
    for (const CommandSchedule& schedule : schedules) {
        html += fmt::format(
            "<details><summary>{0} <span class=\"note\">{1} words, {2} cycles{3}</span></summary>\n"
            "<div id=\"schedule-{0}\">{4}{5}</div></details>\n",
            escaped(schedule.name), with_commas(schedule.words.size()), with_commas(schedule.cycles),
            schedule.has_jumps ? " with no jump taken" : "", schedule_legend(), schedule_chart(schedule));
    }
    return html;
}

std::string settings_section(const Settings& settings, const std::string& command) {
    return fmt::format(
        "<h2>Settings</h2>\n<p>This command reproduces the run:</p>\n<p class=\"command\">{}</p>\n"
        "<details><summary>Every setting, as a scenario file</summary><pre "
        "class=\"command\">{}</pre></details>\n",
        escaped(command), escaped(settings_as_toml(settings)));
}

}  // namespace

std::string run_page(const Report& report, const RunHistory& history, const ScenarioJob& job,
                     const std::string& command) {
    std::string body = introduction(report, job) + headline_figures(report, history.peak, job) +
                       energy_section(report, job.soc) + "<h2>Over time</h2>\n" +
                       time_chart(report, history) + utilisation_section(report) + regions_section(report) +
                       routines_section(report.coprocessor);
    if (report.rom) body += schedules_section(*report.rom, job);
    body += settings_section(job.settings, command);
    return html_page(fmt::format("{}: {}", job.labels.workload, name_of(report.status)), body,
                     resource_content("page", "run_page.css"));
}

}  // namespace isovp
