#include "platform/cli/command_line.h"

#include <CLI/CLI.hpp>

#include <sstream>

#include "ip/core/error.h"
#include "ip/core/spelling.h"
#include "platform/cli/commands.h"
#include "platform/cli/outputs.h"

namespace isovp {
namespace {

class CommandLine {
public:
    explicit CommandLine(std::vector<std::string> words) : words_(std::move(words)) {
        app_.set_version_flag("--version", "isovp " ISOVP_VERSION);
        app_.footer(
            "Start with: isovp run sikep434\nExit codes: 0 passed, 1 failed, 2 bad input, 3 stopped.");
        app_.require_subcommand(0, 1);

        add("run", "Simulate a scenario or a firmware image", run_command, &CommandLine::add_run);
        add("list", "List the built-in scenarios", list_command);
        add("show", "Print every setting of a scenario, as TOML that run accepts", show_command,
            &CommandLine::add_show);
        add("rom", "List the scheduled microcode", rom_command, &CommandLine::add_rom);
        add("compare", "Show what changed between two JSON reports", compare_command,
            &CommandLine::add_compare);
        add("sdk", "Write a firmware project that builds and runs", sdk_command, &CommandLine::add_sdk);
        add("compile", "Turn routine files into C, as that project's Makefile does", compile_command,
            &CommandLine::add_compile);
        add("measure", "Drive the field ALU alone: timing, area and pipeline", measure_command,
            &CommandLine::add_measure);
        add("validate", "Show the model beside each published figure", validate_command,
            &CommandLine::add_validate);
        add("kat", "Run a file of known answers through the SoC", kat_command, &CommandLine::add_kat);
        add("leak", "Check that time and power do not depend on a secret", leak_command,
            &CommandLine::add_leak);
        add("sweep", "Simulate every combination of some settings, and compare them", sweep_command,
            &CommandLine::add_sweep);
        add("sweep-task", "Run one task of sweep --slurm", sweep_task_command, &CommandLine::add_sweep_task)
            .group("");
    }

    int execute(int argc, char** argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            const int exit_code = app_.exit(request, text);
            write_file("-", text.str());
            return exit_code;
        } catch (const CLI::ParseError& error) {
            throw InputError("{}", explain(error));
        }
        for (const auto& [command, function] : commands_) {
            if (command->parsed()) return function(options_);
        }
        tell(app_.help());
        return exit_bad_input;
    }

private:
    using Function = int (*)(const Options&);

    /// Options take a while to declare, so only a command that is named gets its own.
    CLI::App& add(const std::string& name, const std::string& help, Function function,
                  void (CommandLine::*add_options)(CLI::App&) = nullptr) {
        CLI::App& command = *app_.add_subcommand(name, help)->ignore_case()->footer("");
        command.add_option("--json", options_.json, "Write the result as JSON; - is standard output")
            ->type_name("FILE");
        if (add_options != nullptr && match_name(name, words_)) (this->*add_options)(command);
        commands_.emplace_back(&command, function);
        return command;
    }

    void add_run(CLI::App& command) {
        add_scenario(command);
        add_file(command, "--vcd", options_.vcd,
                 "Write a waveform, .vcd or .fst; the trace.* settings choose its content");
        add_file(command, "--html", options_.html, "Write a page that shows where time and energy went");
        add_file(command, "--power", options_.power, "Write power over time as CSV, and report its peak");
        add_file(command, "--commit-log", options_.commit_log,
                 "Write each micro-operation in the trace's window");
        add_file(command, "--profile", options_.profile,
                 "Write cycles and energy by function, in callgrind's format");
        add_file(command, "--instruction-trace", options_.instruction_trace,
                 "Write each instruction in the trace's window");
        add_file(command, "--bus-trace", options_.bus_trace, "Write each access to a device in that window");
        command.add_option("--gdb", options_.gdb, "Wait for GDB on this port of 127.0.0.1; 0 picks one")
            ->type_name("PORT")
            ->check(CLI::Range(0, 65535).description(""));
        command.add_flag("-q,--quiet", options_.quiet, "Print no summary and no progress");
    }

    void add_show(CLI::App& command) {
        add_scenario(command);
        add_file(command, "--elf", options_.elf, "Write its firmware image");
    }

    void add_rom(CLI::App& command) {
        add_scenario(command);
        command.add_option("--hex", options_.hex_folder, "Write images for $readmemh instead")
            ->type_name("DIR");
    }

    void add_compare(CLI::App& command) {
        command.add_option("REPORT", options_.reports, "Two files that run or measure wrote with --json")
            ->expected(2)
            ->required();
        command.add_flag("--full", options_.full,
                         "Add instruction classes, schedules and each module's area");
    }

    void add_sdk(CLI::App& command) {
        command.add_option("DIR", options_.folder, "A new folder")->required();
    }

    void add_compile(CLI::App& command) {
        command.add_option("FILE", options_.routine_files, "Routine files")->required();
        command.add_option("--out", options_.folder, "The folder for the generated files")
            ->type_name("DIR")
            ->required();
        command.add_option("--partition", options_.partition, "software, ise, field, curve or controller")
            ->type_name("NAME");
    }

    void add_measure(CLI::App& command) {
        add_scenario(command);
        command.add_option("--operands", options_.operands, "Also compute their product, sum and difference")
            ->type_name("A,B");
        add_file(command, "--vectors", options_.vectors, "Write operands and results for $readmemh");
        command.add_option("--count", options_.vector_count, "The number of those vectors; 256 by default")
            ->type_name("N")
            ->check(CLI::Range(1, 1'000'000).description(""))
            ->needs("--vectors");
        command.add_option("--seed", options_.vector_seed, "Their seed; workload.seed by default")
            ->type_name("N")
            ->check(CLI::Range(std::int64_t{0}, std::numeric_limits<std::int64_t>::max()).description(""))
            ->needs("--vectors");
        add_file(command, "--vcd", options_.vcd, "Write a waveform, .vcd or .fst");
        command.add_flag("-q,--quiet", options_.quiet, "Print no summary");
    }

    void add_validate(CLI::App& command) { command.add_flag("--full", options_.full, "Add the slow rows"); }

    void add_kat(CLI::App& command) {
        add_scenario(command);
        command
            .add_option("FILE", options_.known_answers, "A NIST .rsp file for SIKE, or a JSON file for CSIDH")
            ->required();
        command.add_option("--limit", options_.limit, "Check only the first N entries")
            ->type_name("N")
            ->check(CLI::Range(1, 1'000'000'000).description(""));
        command.add_flag("-q,--quiet", options_.quiet, "Print only what fails");
    }

    void add_sweep_task(CLI::App& command) {
        command.add_option("FILE", options_.sweep.task_file)->required();
    }

    void add_leak(CLI::App& command) {
        add_scenario(command);
        LeakOptions& leak = options_.leak;
        CLI::Option* tvla = command
                                .add_option("--tvla", leak.tvla,
                                            "Compare N power traces, of a fixed secret and of random ones")
                                ->type_name("N")
                                ->check(CLI::Range(20, 10'000'000).description(""));
        command
            .add_option("--from", leak.from,
                        "Open their window at this function's first call, not at the first secret")
            ->type_name("FUNCTION")
            ->needs(tvla);
        command.add_option("--cycles", leak.cycles, "The window's length; 20000 by default")
            ->type_name("N")
            ->check(CLI::Range(1, 2'000'000).description(""))
            ->needs(tvla);
        command.add_flag("--fixed-only", leak.fixed_only, "Give both classes the fixed secret, as a control")
            ->needs(tvla);
        command.add_option("--plot", leak.plot, "Write t over the window, as SVG")
            ->type_name("FILE")
            ->needs(tvla);
        command.add_flag("-q,--quiet", options_.quiet, "Print only what fails");
    }

    static void add_file(CLI::App& command, const std::string& name, std::optional<std::string>& path,
                         const std::string& help) {
        command.add_option(name, path, help)->type_name("FILE");
    }

    void add_scenario(CLI::App& command) {
        command.add_option("SCENARIO", options_.scenario, "A built-in name, a TOML file or an ELF file")
            ->required();
        command.add_option("--set", options_.overrides, "Override a setting; may repeat")
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false);
    }

    void add_sweep(CLI::App& command) {
        SweepOptions& sweep = options_.sweep;
        const auto add_list = [&](const char* name, std::vector<std::string>& words, const char* type,
                                  const char* help) {
            return command.add_option(name, words, help)->type_name(type)->allow_extra_args(false);
        };
        const auto add_count = [&](const char* name, std::optional<unsigned>& count, const char* help) {
            return command.add_option(name, count, help)
                ->type_name("N")
                ->check(CLI::Range(1, 1'000'000).description(""));
        };
        add_scenario(command);
        add_list("--vary", sweep.varied, "KEY=A,B,...",
                 "The values of a setting; 1..8 and 100..400:50 are ranges; may repeat");
        command.add_option("--out", sweep.out, "The folder for the results; by default sweep-SCENARIO")
            ->type_name("DIR");
        add_count("-j,--jobs", sweep.jobs,
                  "Points at a time, by default one a core; with --slurm, tasks at a time");
        command.add_option("--timeout", sweep.timeout_s, "Stop a point after this much host time")
            ->type_name("SECONDS");
        add_list("--limit", sweep.limits, "FIGURE=MOST",
                 "Mark the best design that fits, as in dsp=600; may repeat");
        command
            .add_option("--minimize", sweep.minimise, "What the best design has least of; by default time_s")
            ->type_name("FIGURE");
        command.add_option("--area", sweep.area, "gates (the default), dsp, luts, flip_flops or memory_bits")
            ->type_name("FIGURE");
        CLI::Option* slurm =
            command.add_flag("--slurm", sweep.slurm, "Run as a job array; the nodes must share DIR");
        add_list("--sbatch", sweep.sbatch, "OPTION",
                 "Pass on to sbatch, as in --sbatch=--time=30; may repeat")
            ->needs(slurm);
        add_count("--points-per-task", sweep.points_per_task, "By default, as many as take a minute")
            ->needs(slurm);
        command.add_flag("-q,--quiet", options_.quiet, "Print nothing if all points pass");
    }

    /// Adds the nearest valid name to a complaint about an unknown command or option.
    std::string explain(const CLI::ParseError& error) const {
        const std::vector<std::string> extras = app_.remaining(true);
        std::vector<std::string> names;
        for (const auto& [command, function] : commands_) {
            if (!command->get_group().empty()) names.push_back(command->get_name());
            if (!command->parsed()) continue;
            if (extras.empty() || !starts_with(extras[0], "-")) {
                return fmt::format("{}; see 'isovp {} --help'", printable(error.what()), command->get_name());
            }
            names.clear();
            for (const CLI::Option* option : command->get_options()) {
                if (option->nonpositional()) names.push_back(option->get_name());
            }
            return fmt::format("unknown option {}; {}", in_quotes(extras[0]), suggestion(extras[0], names));
        }
        if (extras.empty()) return printable(error.what());
        return fmt::format("unknown command {}; {}", in_quotes(extras[0]), suggestion(extras[0], names));
    }

    std::vector<std::string> words_;
    CLI::App app_{"A virtual platform of a system-on-chip for isogeny cryptography", "isovp"};
    Options options_;
    std::vector<std::pair<CLI::App*, Function>> commands_;
};

}  // namespace

int execute_command_line(int argc, char** argv) {
    return CommandLine({argv + 1, argv + argc}).execute(argc, argv);
}

}  // namespace isovp
