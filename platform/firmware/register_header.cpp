#include "platform/firmware/register_header.h"

#include <fmt/format.h>

#include "ip/fsm/registers.h"
#include "ip/keccak/registers.h"
#include "platform/host/text/text.h"

namespace isovp {

std::string register_header() {
    std::string text =
        "// The registers of the coprocessor and the Keccak unit. Generated from the models' own "
        "lists.\n#pragma once\n\n";
    const auto define = [&](std::string_view name, std::uint64_t value) {
        text += fmt::format("#define ISOVP_{} 0x{:02x}U\n", upper_case(name), value);
    };
    text += "// For the Arm boards, the SDK's rules define these two.\n#ifndef ISOVP_COPROCESSOR\n";
    define("coprocessor", coprocessor_map::base);
    define("interrupt_line", coprocessor_map::interrupt);
    text +=
        fmt::format("#endif\n#define ISOVP_WINDOW (ISOVP_COPROCESSOR + {:#x}U)\n", coprocessor_map::window);
    define("window_slots", max_slots);
    define("slot_stride", coprocessor_map::slot_stride);

    const auto declare = [&](const Register& declaration) {
        text += fmt::format("\n/// {}\n", declaration.help);
        define(declaration.name, declaration.offset);
    };
    for (const Register& declaration : register_map::all) declare(declaration);
    text += "\n";
    define("status_busy", register_map::status_busy);
    define("status_full", register_map::status_full);
    define("status_error", register_map::status_error);
    define("control_reset", register_map::control_reset);

    text += "\n";
    define("link_arguments", link_function::arguments);
    define("link_status", link_function::status);
    define("link_wait", link_function::wait);
    define("link_result", link_function::result);

    text += "\n";
    for (unsigned i = 0; i < field_operation_count; ++i)
        define("command_" + std::string(field_operation_names[i]), i);
    define("first_routine", first_routine_command);

    text += fmt::format("\n#define ISOVP_KECCAK (ISOVP_COPROCESSOR + {:#x}U)\n", keccak_map::distance);
    for (const Register& declaration : keccak_map::all) declare(declaration);

    text += "\n";
    std::vector<std::string> descriptions;
    for (const FaultKind& fault : fault_kinds) {
        define("error_" + std::string(fault.name), descriptions.size());
        descriptions.push_back(fmt::format("\"{}\"", fault.description));
    }
    return text + fmt::format("#define ISOVP_ERROR_DESCRIPTIONS {{{}}}\n", joined(descriptions));
}

}  // namespace isovp
