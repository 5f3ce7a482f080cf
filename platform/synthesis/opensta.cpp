#include "platform/synthesis/opensta.h"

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

}  // namespace

std::string opensta_identity() { return tool_identity(opensta_program(), "-version"); }

std::string opensta_version() {
    return "OpenSTA " + printable(trimmed(run_build_tool({opensta_program(), "-version"}, "/").output));
}

double shortest_period_ns(const Netlist& netlist, const CellLibrary& library) {
    const TemporaryFolder work;
    write_file(work.path() + "/cells.lib", library.text);
    write_file(work.path() + "/netlist.v", netlist_verilog(netlist));
    write_file(work.path() + "/timing.tcl",
               fmt::format(R"(read_liberty cells.lib
read_verilog netlist.v
link_design top
set_delay_calculator lumped_cap
create_clock -name clock -period {0} [get_ports clock]
set_clock_transition {1} [get_clocks clock]
set_input_transition {1} [get_ports n*]
set_input_delay 0 -clock clock [all_inputs]
set_output_delay 0 -clock clock [all_outputs]
puts "{2}[sta::worst_slack_cmd max]"
)",
                           trial_period_ns / library.ns_per_time_unit,
                           library.typical_slew_ns / library.ns_per_time_unit, slack_mark));
    const ToolResult run = run_build_tool(
        {"HOME=" + work.path(), opensta_program(), "-no_splash", "-no_init", "-exit", "timing.tcl"},
        work.path());
    const std::size_t at = run.output.find(slack_mark);
    const double period =
        at == std::string::npos
            ? 0
            : trial_period_ns - 1e9 * std::strtod(run.output.c_str() + at + slack_mark.size(), nullptr);
    if (period > 0) return period;
    throw InputError("OpenSTA finds no timed path with the library {}:\n{}Check that it reads that library",
                     library.name, quoted_output(run.output));
}

}  // namespace isovp
