#include "platform/synthesis/opensta.h"

#include <algorithm>
#include <set>

#include "ip/core/error.h"
#include "platform/host/output_file.h"
#include "platform/host/temporary_folder.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/host/tool.h"

namespace isovp {
namespace {

constexpr double trial_period_ns = 100;
constexpr std::string_view slack_mark = "slack in seconds: ";

std::string opensta_program() { return find_tool("sta", "timing analysis", "opensta"); }

/// Writes the library's files with only the netlist's cells. Returns the commands that read them.
std::string write_timing_libraries(const Netlist& netlist, const CellLibrary& library,
                                   const std::string& folder) {
    std::set<const Cell*> cells;
    for (const Netlist::Instance& instance : netlist.instances) cells.insert(instance.cell);
    std::set<std::string> names;
    for (const Cell* cell : cells) names.insert(cell->name);
    std::string commands;
    for (std::size_t i = 0; i < library.timing_files.size(); ++i) {
        std::string text = library.timing_files[i].header;
        for (const auto& [name, cell] : library.timing_files[i].cells)
            text += names.count(name) != 0 ? cell : "";
        write_file(fmt::format("{}/cells{}.lib", folder, i), text + "}\n");
        commands += fmt::format("read_liberty cells{}.lib\n", i);
    }
    return commands;
}

/// What the RTL calls the instance or port that follows `label` in OpenSTA's report.
std::string path_end(const Netlist& netlist, const std::string& report, std::string_view label) {
    const std::size_t at = report.find(label);
    if (at == std::string::npos || at + label.size() >= report.size()) return "";
    const char* name = report.c_str() + at + label.size();
    const std::size_t number = std::strtoul(name + 1, nullptr, 10);
    if (*name == 'g') {
        const auto found = netlist.register_names.find(number);
        return found != netlist.register_names.end() ? found->second : "a register";
    }
    for (const Netlist::Ports* ports : {&netlist.inputs, &netlist.outputs}) {
        for (const auto& [port, nets] : *ports) {
            if (std::find(nets.begin(), nets.end(), number) != nets.end()) return port;
        }
    }
    return "the clock";
}

}  // namespace

std::string opensta_identity() { return tool_identity(opensta_program(), "-version"); }

std::string opensta_version() {
    return "OpenSTA " + printable(trimmed(run_build_tool({opensta_program(), "-version"}, "/").output));
}

std::optional<SlowestPath> read_slowest_path(const Netlist& netlist, const std::string& report) {
    const std::size_t at = report.find(slack_mark);
    if (at == std::string::npos) return std::nullopt;
    const double period =
        trial_period_ns - 1e9 * std::strtod(report.c_str() + at + slack_mark.size(), nullptr);
    if (period > 0)
        return SlowestPath{period, path_end(netlist, report, "Startpoint: "),
                           path_end(netlist, report, "Endpoint: ")};
    return std::nullopt;
}

SlowestPath slowest_path(const Netlist& netlist, const CellLibrary& library) {
    const TemporaryFolder work;
    write_file(work.path() + "/netlist.v", netlist_verilog(netlist));
    write_file(work.path() + "/timing.tcl",
               write_timing_libraries(netlist, library, work.path()) +
                   fmt::format(R"(read_verilog netlist.v
link_design top
set_delay_calculator lumped_cap
create_clock -name clock -period {0} [get_ports clock]
set_clock_transition {1} [get_clocks clock]
set_input_transition {1} [get_ports n*]
set_input_delay 0 -clock clock [all_inputs]
set_output_delay 0 -clock clock [all_outputs]
puts "{2}[sta::worst_slack_cmd max]"
report_checks -path_delay max -format short
)",
                               trial_period_ns / library.ns_per_time_unit,
                               library.typical_slew_ns / library.ns_per_time_unit, slack_mark));
    const ToolResult run = run_build_tool(
        {"HOME=" + work.path(), opensta_program(), "-no_splash", "-no_init", "-exit", "timing.tcl"},
        work.path());
    if (const std::optional<SlowestPath> path = read_slowest_path(netlist, run.output)) return *path;
    throw InputError("OpenSTA finds no timed path with the library {}:\n{}Check that it reads that library",
                     library.name, quoted_output(run.output));
}

}  // namespace isovp
