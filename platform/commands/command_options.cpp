#include "platform/commands/command_options.h"

#include <limits>

#include "platform/rtl/soc_bus.h"

namespace isovp {
namespace {

CLI::Option* add_overrides(CLI::App& command, std::vector<std::string>& overrides) {
    return command.add_option("--set", overrides, "Override a setting; may repeat")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

template <class Path>
CLI::Option* add_file(CLI::App& command, const std::string& name, Path& path, const std::string& help) {
    return command.add_option(name, path, help)->type_name("FILE");
}

/// An empty name, as a shell gives for a variable that is not set, would put the files into the root.
template <class Path>
CLI::Option* add_folder(CLI::App& command, const std::string& name, Path& path, const std::string& help) {
    const auto complaint = [](const std::string& text) {
        return text.empty() ? "the folder's name is empty; write . for this one" : "";
    };
    return command.add_option(name, path, help)->type_name("DIR")->check(complaint);
}

template <class Count>
CLI::Option* add_count(CLI::App& command, const std::string& name, Count& count, std::int64_t least,
                       std::int64_t most, const std::string& help) {
    return command.add_option(name, count, help)
        ->type_name("N")
        ->check(CLI::Range(least, most).description(""));
}

void add_quiet(CLI::App& command, CommandOptions& options,
               const std::string& help = "Print no summary and no progress") {
    command.add_flag("-q,--quiet", options.quiet, help);
}

void add_scenario(CLI::App& command, ScenarioOptions& options) {
    command.add_option("SCENARIO", options.scenario, "A built-in name, a TOML file or an ELF file")
        ->required();
    add_overrides(command, options.overrides);
}

}  // namespace

void declare_options(CLI::App& command, RunOptions& options) {
    add_scenario(command, options);
    add_file(command, "--vcd", options.vcd,
             "Write a waveform, .vcd or .fst; the trace.* settings choose its content");
    add_file(command, "--html", options.html, "Write a page that shows where time and energy went");
    add_file(command, "--power", options.power, "Write power over time as CSV, and report its peak");
    add_file(command, "--commit-log", options.commit_log, "Write each micro-operation in the trace's window");
    add_file(command, "--profile", options.profile,
             "Write cycles and energy by function, in callgrind's format");
    add_file(command, "--coverage", options.coverage,
             "Write the lines and functions that ran, in lcov's format");
    add_file(command, "--instruction-trace", options.instruction_trace,
             "Write each instruction in the trace's window");
    add_file(command, "--bus-trace", options.bus_trace, "Write each access to a device in that window");
    add_file(command, "--difference", options.difference,
             "Where the waveform goes if coprocessor.rtl fails; by default rtl-difference.vcd");
    command.add_option("--gdb", options.gdb, "Wait for GDB on this port of 127.0.0.1; 0 picks one")
        ->type_name("PORT")
        ->check(CLI::Range(0, 65535).description(""));
    command
        .add_option("--gdb-at", options.gdb_at_s, "Run to this simulated time first, and wait for GDB there")
        ->type_name("SECONDS")
        ->needs("--gdb");
    command.add_flag("-v,--verbose", options.verbose, "Print the whole summary");
    add_quiet(command, options);
}

void declare_options(CLI::App& command, ShowOptions& options) {
    add_scenario(command, options);
    add_file(command, "--elf", options.elf, "Write its firmware image");
    add_file(command, "--technology", options.technology,
             "Write its technology file, to start one of your own from");
}

void declare_options(CLI::App& command, RomOptions& options) {
    add_scenario(command, options);
    add_folder(command, "--hex", options.hex_folder, "Write images for $readmemh instead");
}

void declare_options(CLI::App& command, RtlOptions& options) {
    add_scenario(command, options);
    add_folder(command, "--out", options.folder, "The folder; files that you have changed there are kept")
        ->required();
    std::vector<std::string> buses;
    buses.reserve(soc_buses.size());
    for (const SocBus& bus : soc_buses) buses.emplace_back(bus.name);
    command
        .add_option("--bus", options.bus, "The top module's port; by default the folder's own, or wishbone")
        ->type_name("BUS")
        ->transform(CLI::IsMember(buses, CLI::ignore_case));
    add_quiet(command, options);
}

void declare_options(CLI::App& command, CompareOptions& options) {
    command.add_option("REPORT", options.reports, "Two files that run or measure wrote with --json")
        ->expected(2)
        ->required();
    command.add_flag("--full", options.full, "Add instruction classes, schedules and each module's area");
}

void declare_options(CLI::App& command, SdkOptions& options) {
    add_folder(command, "DIR", options.folder, "A new folder")->type_name("TEXT")->required();
    CLI::Option* from =
        command.add_option("--from", options.from, "Start from that scenario's built-in firmware")
            ->type_name("SCENARIO");
    add_overrides(command, options.overrides)->needs(from);
    command.add_flag("--device", options.device, "Start from a DMA engine in SystemC, and its driver")
        ->excludes(from);
}

void declare_options(CLI::App& command, CompileOptions& options) {
    command.add_option("FILE", options.routine_files, "Routine files")->required();
    add_folder(command, "--out", options.folder, "The folder for the generated files")->required();
    command.add_option("--partition", options.partition, "software, ise, vector, field, curve or controller")
        ->type_name("NAME");
}

void declare_options(CLI::App& command, MeasureOptions& options) {
    add_scenario(command, options);
    command.add_option("--operands", options.operands, "Also compute their product, sum and difference")
        ->type_name("A,B");
    add_file(command, "--vectors", options.vectors, "Write operands and results for $readmemh");
    add_count(command, "--count", options.vector_count, 1, 1'000'000,
              "The number of those vectors, and of random operands for RTL; 256 by default");
    add_count(command, "--seed", options.vector_seed, 0, std::numeric_limits<std::int64_t>::max(),
              "Their seed; workload.seed by default");
    add_file(command, "--vcd", options.vcd, "Write a waveform, .vcd or .fst");
    add_quiet(command, options);
}

void declare_options(CLI::App& command, CharacteriseOptions& options) {
    command.add_option("LIBERTY", options.liberty, "The files of a cell library, plain or gzipped")
        ->required();
    add_file(command, "--out", options.out, "The technology file to write, for power.technology")->required();
    command
        .add_option("--supply", options.default_v,
                    "The supply of runs that set none; by default the library's")
        ->type_name("VOLTS");
    command
        .add_option("--threshold", options.threshold_v, "The transistors' threshold; by default an estimate")
        ->type_name("VOLTS");
    add_quiet(command, options);
}

void declare_options(CLI::App& command, SynthesizeOptions& options) {
    add_scenario(command, options);
    add_file(command, "--liberty", options.liberty, "The files of a cell library, plain or gzipped");
    add_file(command, "--netlist", options.netlist,
             "Write the library's cells as Verilog, as they were timed");
    command.add_flag("--fpga", options.fpga, "In place of a library: count a 7-series FPGA's resources");
    command.add_flag("--whole", options.whole,
                     "The whole coprocessor with its memories, and not one multiplier");
    add_count(command, "--products", options.products, 1, 1000,
              "How many the energy is measured over; by default 16");
    add_quiet(command, options);
}

void declare_options(CLI::App& command, ValidateOptions& options) {
    command.add_flag("--full", options.full, "Add the slow rows");
    add_quiet(command, options, "Print no progress");
}

void declare_options(CLI::App& command, KatOptions& options) {
    add_scenario(command, options);
    command
        .add_option("FILE", options.known_answers, "A NIST .rsp file for SIKE or SQIsign, or JSON for CSIDH")
        ->required();
    add_count(command, "--limit", options.limit, 1, 1'000'000'000, "Check only the first N entries");
    add_quiet(command, options, "Print only what fails");
}

void declare_options(CLI::App& command, SweepTaskOptions& options) {
    command.add_option("FILE", options.task_file)->required();
}

void declare_options(CLI::App& command, LeakOptions& options) {
    add_scenario(command, options);
    CLI::Option* tvla = add_count(command, "--tvla", options.tvla, 20, 10'000'000,
                                  "Compare N power traces, of a fixed secret and of random ones");
    command
        .add_option("--from", options.from,
                    "Open their window at this function's first call, not at the first secret")
        ->type_name("FUNCTION")
        ->needs(tvla);
    add_count(command, "--cycles", options.cycles, 1, 2'000'000, "The window's length; 20000 by default")
        ->needs(tvla);
    command.add_flag("--fixed-only", options.fixed_only, "Give both classes the fixed secret, as a control")
        ->needs(tvla);
    add_file(command, "--plot", options.plot, "Write t over the window, as SVG")->needs(tvla);
    command
        .add_flag("--variable-multiply", options.variable_multiply,
                  "Also report secret operands of the CPU's products")
        ->excludes(tvla);
    add_quiet(command, options, "Print only what fails");
}

void declare_options(CLI::App& command, SweepOptions& options) {
    const auto add_list = [&](const char* name, std::vector<std::string>& words, const char* type,
                              const char* help) {
        return command.add_option(name, words, help)->type_name(type)->allow_extra_args(false);
    };
    add_scenario(command, options);
    add_list("--vary", options.varied, "KEY=A,B,...",
             "The values of a setting; 1..8 and 100..400:50 are ranges; may repeat");
    add_folder(command, "--out", options.out, "The folder for the results; by default sweep-SCENARIO");
    add_count(command, "-j,--jobs", options.jobs, 1, 1'000'000,
              "Points at a time, by default one a core; with --slurm, tasks at a time");
    command.add_option("--timeout", options.timeout_s, "Stop a point after this much host time")
        ->type_name("SECONDS");
    add_list("--limit", options.limits, "FIGURE=MOST",
             "Mark the best design that fits, as in dsp=600; may repeat");
    command
        .add_option("--minimize,--minimise", options.minimise,
                    "What the best design has least of; by default time_s")
        ->type_name("FIGURE");
    command
        .add_option(
            "--area", options.area,
            "gates, mm2, luts, flip_flops, dsp, bram36 or memory_bits; by default it follows the limits")
        ->type_name("FIGURE");
    command.add_option("--part", options.parts, "Mark the best design that fits this FPGA, as in xc7a100t")
        ->type_name("PART,...");
    command
        .add_option("--scope", options.scope,
                    "What the figures of area cover: soc, the default, or coprocessor")
        ->type_name("SCOPE");
    CLI::Option* slurm =
        command.add_flag("--slurm", options.slurm, "Run as a job array; the nodes must share DIR");
    add_list("--sbatch", options.sbatch, "OPTION", "Pass on to sbatch, as in --sbatch=--time=30; may repeat")
        ->needs(slurm);
    add_count(command, "--points-per-task", options.points_per_task, 1, 1'000'000,
              "By default, as many as take a minute")
        ->needs(slurm);
    add_quiet(command, options, "Print nothing if all points pass");
}

}  // namespace isovp
