#include "platform/views/page/run_page.h"

#include "platform/views/caveats.h"
#include "platform/views/findings.h"
#include "platform/views/page/html.h"
#include "platform/views/page/run_charts.h"
#include "platform/views/summary.h"

namespace isovp {
namespace {

TableCell count_cell(std::uint64_t count) { return {with_commas(count), count}; }
TableCell share_cell(double fraction) { return {percent(fraction), fraction}; }
TableCell figure_cell(double value, std::string_view unit) { return {with_prefix(value, unit), value}; }

Markup introduction(const Report& report, const Job& job) {
    Markup html = job.labels.description.empty() ? Markup() : element("p", job.labels.description);
    html += element("p.note", design_text(report, job) + ", in " + job.labels.technology +
                                  (job.part != nullptr ? fmt::format(" on {}", job.part->name) : ""));
    html += element("p.note", "Basis: " + basis_text(job));
    if (report.ranges.max_frequency_mhz)
        html += element("p.note", "Highest clock: " + highest_clock_text(report, job));
    if (report.rom)
        html += element("p.note", "Bound by " + bottleneck_text(report.bottleneck) + "; " +
                                      memories_text(report.memories));
    Texts problems = report.warnings;
    if (!report.infeasible.empty()) problems.emplace_back(infeasible_notice);
    problems.insert(problems.begin(), {report.message, findings_text(report), report.why_not_fit});
    for (const std::string& problem : problems) {
        if (!problem.empty()) html += element("pre.problem", problem);
    }
    return html;
}

Markup card(std::string_view title, const std::string& figure, const std::string& remark = "") {
    return element("div", title + element("b", figure) + remark);
}

Markup area_card(const ModuleArea& area, const Ranges& ranges) {
    if (area.mm2 != 0)
        return card(
            "Area", three_digits(area.mm2) + " mm²",
            fmt::format("{} with {} gates of logic", area_range_text(ranges), with_commas(area.gates)));
    return card("LUTs", with_commas(area.luts),
                fmt::format("{} with {} flip-flops, {} DSPs, {} BRAMs", area_range_text(ranges),
                            with_commas(area.flip_flops), with_commas(area.dsp), area.bram36));
}

Markup headline_figures(const Report& report, const PeakPower& peak, const Job& job) {
    const Measured& measured = report.measured;
    Markup cards = card(measured.time == report.time ? "Time" : "Time without setup",
                        with_prefix(to_seconds(measured.time), "s"),
                        range_text(report.ranges.time_s, "s") + " " + counted(measured.cycles, "cycle"));
    cards += card("Energy", with_prefix(measured.energy_j, "J"), range_text(report.ranges.energy_j, "J"));
    if (measured.batch > 1) {
        cards += card(fmt::format("Each of {} operations", measured.batch),
                      with_prefix(measured.time_s_each(), "s"), with_prefix(measured.energy_j_each(), "J"));
    }
    cards += card("Average power", with_prefix(measured.power_w(), "W"));
    cards += card("Peak power", with_prefix(peak.power_w, "W"),
                  "over " + with_prefix(to_seconds(peak.length), "s"));
    const std::string instructions = with_commas(report.instructions);
    const std::string products = with_commas(report.coprocessor.count(FieldOperation::mul));
    cards += report.coprocessor.busy == 0 ? card("Instructions", instructions)
                                          : card("Products", products, instructions + " instructions");
    if (job.technology.microcontroller_core.empty())
        cards += area_card(total_area(report.area), report.ranges);
    return element("div.cards", cards);
}

Markup energy_section(const Report& report) {
    HtmlTable table({"module", "total", "dynamic", "clock", "leakage"});
    for (const ModuleEnergy& module : report.energy) {
        table.add({{module.module.name},
                   figure_cell(module.total_j(), "J"),
                   figure_cell(module.dynamic_j, "J"),
                   figure_cell(module.clock_j, "J"),
                   figure_cell(module.leakage_j, "J")});
    }
    return element("h2", "Where the energy goes") +
           element("div.figures", block_diagram(report.energy) + table.html()) +
           element("p.note", accuracy_caveat);
}

Markup bars(std::string_view title, const std::vector<Share>& shares) {
    Markup rows;
    for (const Share& part : shares) {
        const Markup filled = element("div", {}, {{"style", "width:" + percent(part.fraction())}});
        rows += element("span", part.name) + element("div.track", filled) +
                element("span.number", percent(part.fraction()));
    }
    return element("div", element("h3", title) + element("div.bars", rows));
}

Markup utilisation_section(const Report& report) {
    const Markup causes = report.coprocessor.busy != 0 ? bars("The controller", controller_shares(report))
                                                       : bars("Instructions", instruction_shares(report));
    return element("h2", "Utilisation and stalls") +
           element("div.figures", bars("Busy", unit_shares(report)) + causes);
}

Markup regions_section(const Report& report) {
    if (report.regions.empty()) return {};
    HtmlTable table({"region", "calls", "time", "share", "energy", "products", "instructions"});
    for (const auto& [name, depth, calls, totals] : report.regions) {
        table.add({{std::string(std::size_t{3} * depth, ' ') + name},
                   count_cell(calls),
                   figure_cell(to_seconds(totals.time), "s"),
                   share_cell(share(totals.time, report.time)),
                   figure_cell(totals.energy_j, "J"),
                   count_cell(totals.products),
                   count_cell(totals.instructions)});
    }
    return element("h2", "Regions") + table.html();
}

Markup routines_section(const CoprocessorCounters& coprocessor) {
    if (coprocessor.busy == 0) return {};
    HtmlTable table({"routine", "calls", "cycles", "share", "lower bound"});
    // A routine that was called is listed even if others had all of its cycles.
    const auto weight = [](const CommandCounters& command) {
        return command.calls == 0 ? 0 : command.cycles + 1;
    };
    for (const auto& [name, calls, cycles, lower_bound] : largest_first(coprocessor.commands, weight)) {
        table.add({TableCell::linked(name, "#schedule-" + name), count_cell(calls), count_cell(cycles),
                   share_cell(share(cycles, coprocessor.elapsed)), count_cell(lower_bound)});
    }
    return element("h2", "Routines") + table.html();
}

// A browser opens the `details` around the target of a link.
Markup schedules_section(const RomImage& rom, const Job& job) {
    std::vector<CommandSchedule> schedules =
        schedule_commands(rom, job.soc.coprocessor.machine, *job.multiplier);
    std::stable_partition(schedules.begin(), schedules.end(), [](const CommandSchedule& schedule) {
        return schedule.number >= first_routine_command;
    });
    Markup html =
        element("h2", "Schedules") +
        element("p.note",
                "Each command of the ROM alone on an idle coprocessor, over cycles from its dispatch.");
    for (const CommandSchedule& schedule : schedules) {
        const std::string size =
            fmt::format(" {} words, {} cycles{}", with_commas(schedule.words.size()),
                        with_commas(schedule.cycles), schedule.has_jumps ? " with no jump taken" : "");
        const Markup drawing =
            element("div", schedule_chart(schedule), {{"id", "schedule-" + schedule.name}});
        html += element("details", element("summary", schedule.name + element("span.note", size)) + drawing);
    }
    return html;
}

Markup settings_section(const Settings& settings, const std::string& command) {
    return element("h2", "Settings") + element("p", "This command reproduces the run:") +
           element("p.command", command) +
           element("details", element("summary", "Every setting, as a scenario file") +
                                  element("pre.command", settings_as_toml(settings)));
}

}  // namespace

std::string run_page(const Report& report, const RunHistory& history, const ScenarioJob& job,
                     const std::string& command) {
    Markup body = introduction(report, job) + headline_figures(report, history.peak, job) +
                  energy_section(report) + element("h2", "Over time") + time_chart(report, history) +
                  utilisation_section(report) + regions_section(report) +
                  routines_section(report.coprocessor);
    if (report.rom) body += schedules_section(*report.rom, job);
    body += settings_section(job.settings, command);
    return html_page(fmt::format("{}: {}", job.labels.workload, name_of(report.status)), body,
                     "run_page.css");
}

}  // namespace isovp
