#include "platform/rtl/c_driver.h"

#include "ip/fsm/registers.h"
#include "platform/firmware/register_header.h"
#include "platform/host/resources.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

/// A routine's own names. The single operations have those of the manual.
std::vector<std::string> argument_names(const CommandEntry& command, const routines::Program& program,
                                        bool is_routine) {
    std::vector<std::string> names;
    for (const routines::Routine& routine : program.routines) {
        if (!is_routine || routine.name != command.name) continue;
        for (const routines::Binding& parameter : routine.parameters) names.push_back(parameter.name);
    }
    char next_operand = 'a';
    while (names.size() < command.arguments.size()) {
        const Argument& argument = command.arguments[names.size()];
        names.emplace_back(1, argument.slots == 0 ? 'c' : argument.written ? 'd' : next_operand++);
    }
    return names;
}

// The parameters are numbered as the registers are, since a routine's names may be keywords of C or C++.
std::string command_function(const CommandEntry& command, std::size_t number, const std::string& name) {
    std::vector<std::string> parameters;
    std::vector<std::string> values;
    for (std::size_t i = 0; i < command.arguments.size(); ++i) {
        values.push_back(fmt::format("arg{}", i));
        parameters.push_back("int32_t " + values.back());
    }
    if (values.empty()) {
        return fmt::format("static inline void {}(void) {{ isovp_driver_send({}, NULL, 0); }}\n", name,
                           number);
    }
    return fmt::format(
        "static inline void {}({}) {{\n    const int32_t arguments[] = {{{}}};\n"
        "    isovp_driver_send({}, arguments, {});\n}}\n",
        name, joined(parameters), joined(values), number, values.size());
}

std::string commands_header(const ExportedDesign& design) {
    const unsigned prime_bits = bit_length(design.config.prime);
    std::string text = fmt::format(
        R"(// The commands of this design, as `isovp rtl` wrote them. Each function queues its command and returns.
// An argument with slots is the number of its first slot. isovp_driver_result gives a command's result.
#pragma once

#include {}

#define ISOVP_IDENTITY {:#x}U
#define ISOVP_PRIME_BITS {}U
#define ISOVP_ELEMENT_LENGTH {}U  // in bytes
#define ISOVP_USABLE_SLOTS {}U  // from 0 up; the commands keep their own values above
#define ISOVP_WINDOW_OFFSET {:#x}U
)",
        "\"isovp_driver.h\"", register_map::identity, prime_bits, divide_up(prime_bits, 8U),
        design.rom.scratch_base, coprocessor_map::window);
    for (std::size_t number = 0; number < design.rom.commands.size(); ++number) {
        const CommandEntry& command = design.rom.commands[number];
        if (command.name.empty()) continue;
        const std::string prefix = number < first_routine_command ? "isovp_fp_" : "isovp_run_";
        text += fmt::format("\n/// {}\n{}", command_with_names(design.rom, number, design.routines),
                            command_function(command, number, prefix + command.name));
    }
    return text;
}

}  // namespace

std::string command_with_names(const RomImage& rom, std::size_t number, const routines::Program& program) {
    const CommandEntry& command = rom.commands[number];
    std::vector<std::string> parts = argument_names(command, program, number >= first_routine_command);
    for (std::size_t i = 0; i < command.arguments.size(); ++i) {
        const auto& [slots, written, read] = command.arguments[i];
        parts[i] += slots == 0 ? ": integer"
                               : fmt::format(": {} slot{} {}", slots, slots == 1 ? "" : "s",
                                             !written ? "in"
                                             : read   ? "inout"
                                                      : "out");
    }
    return fmt::format("{}({})", command.name, joined(parts));
}

NamedTexts c_driver_files(const ExportedDesign& design) {
    NamedTexts files = {{"driver/isovp_commands.h", commands_header(design)},
                        {"driver/isovp/registers.h", register_header()}};
    for (const char* name : {"driver/isovp_driver.h", "driver/isovp_driver.c"})
        files[name] = resource_content("sw", name);
    if (design.keccak) files["driver/isovp/keccak.h"] = resource_content("sw", "sdk/include/isovp/keccak.h");
    return files;
}

}  // namespace isovp
