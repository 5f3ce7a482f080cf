#include "platform/commands/command_line.h"

#include <CLI/CLI.hpp>

#include <sstream>

#include "ip/core/error.h"
#include "platform/commands/command_options.h"
#include "platform/commands/commands.h"
#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/host/progress.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

class CommandLine {
public:
    explicit CommandLine(std::vector<std::string> words) : words_(std::move(words)) {
        app_.set_version_flag("--version", "isovp " ISOVP_VERSION);
        app_.footer(
            "Start with: isovp run sikep434\nExit codes: 0 passed, 1 failed, 2 bad input, 3 stopped.");
        app_.require_subcommand(0, 1);

        add("run", "Simulate a scenario or a firmware image", run_command);
        add("list", "List the built-in scenarios", list_command);
        add("show", "Print every setting of a scenario, as TOML that run accepts", show_command);
        add("rom", "List the scheduled microcode", rom_command);
        add("rtl", "Write the coprocessor as SystemVerilog, with a test bench", rtl_command);
        add("compare", "Show what changed between two JSON reports", compare_command);
        add("sdk", "Write a firmware project that builds and runs", sdk_command);
        add("compile", "Turn routine files into C, as that project's Makefile does", compile_command);
        add("measure", "Drive the field ALU alone: timing, area and pipeline", measure_command);
        add("characterise", "Measure a cell library's blocks, and write a technology file",
            characterise_command);
        add("synthesize", "Show the RTL's gates beside the model's area, clock and energy",
            synthesize_command);
        add("validate", "Show the model beside each published figure", validate_command);
        add("kat", "Run a file of known answers through the SoC", kat_command);
        add("leak", "Check that time and power do not depend on a secret", leak_command);
        add("sweep", "Simulate every combination of some settings, and compare them", sweep_command);
        add("sweep-task", "Run one task of sweep --slurm", sweep_task_command).group("");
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
            if (command->parsed()) return function();
        }
        tell(app_.help());
        return exit_bad_input;
    }

private:
    /// Options take a while to declare, so only a command that is named gets its own.
    template <class Options>
    CLI::App& add(const std::string& name, const std::string& help, int (*function)(const Options&)) {
        CLI::App& command = *app_.add_subcommand(name, help)->ignore_case()->footer("");
        const auto options = std::make_shared<Options>();
        command.add_option("--json", options->json, "Write the result as JSON; - is standard output")
            ->type_name("FILE");
        if (match_name(name, words_)) declare_options(command, *options);
        commands_.emplace_back(&command, [function, options] {
            show_progress(!options->quiet);
            return function(*options);
        });
        return command;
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
    std::vector<std::pair<CLI::App*, std::function<int()>>> commands_;
};

}  // namespace

int execute_command_line(int argc, char** argv) {
    return CommandLine({argv + 1, argv + argc}).execute(argc, argv);
}

}  // namespace isovp
