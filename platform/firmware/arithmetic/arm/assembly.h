// Montgomery arithmetic for the Arm cores, as unrolled assembly: element_mul, element_add and element_sub of
// <isovp/software.h>. Operands and results are below p, and the time depends on neither.
#pragma once

#include <fmt/format.h>

#include <map>
#include <string>

#include "ip/core/element.h"

namespace isovp::arm {

/// By their file names.
std::map<std::string, std::string> assembly_files(const BigInt& prime);

/// On the Cortex-M4's umaal.
std::string armv7m_montgomery(const BigInt& prime);

/// On A64's mul and umulh.
std::string aarch64_montgomery(const BigInt& prime);

/// Assembly text, line by line.
class Listing {
public:
    template <class... Args>
    void operator()(fmt::format_string<Args...> line, Args&&... args) {
        text += "    " + fmt::format(line, std::forward<Args>(args)...) + "\n";
    }

    void begin_function(std::string_view name) {
        text += fmt::format(
            "\n    .section .text.{0}, \"ax\"\n    .global {0}\n    .type {0}, %function\n    .balign "
            "4\n{0}:\n    .cfi_startproc\n",
            name);
    }
    void end_function(std::string_view name) {
        text += fmt::format("    .cfi_endproc\n    .size {0}, . - {0}\n", name);
    }

    /// Words of that many bits, the lowest first.
    void table(std::string_view label, const BigInt& value, unsigned count, unsigned bits) {
        text += fmt::format("\n    .section .rodata.{0}, \"a\"\n    .balign 8\n{0}:\n", label);
        for (unsigned i = 0; i < count; ++i)
            (*this)(".{}byte {}", bits / 8, to_hex((value >> (i * bits)) % (BigInt(1) << bits)));
    }

    std::string text = "// Generated from the prime.\n    .cfi_sections .debug_frame\n";
};

}  // namespace isovp::arm
