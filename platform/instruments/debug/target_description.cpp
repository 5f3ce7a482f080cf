#include "platform/instruments/debug/target_description.h"

#include <fmt/format.h>

#include <utility>

namespace isovp {
namespace {

/// The type of a vector register of 128 bits, with the names that GDB's users know: `$v0.d.u` is its two
/// halves as unsigned integers.
constexpr std::string_view simd_type = "simd128";

std::string simd_type_definition() {
    std::string definitions;
    std::string members;
    for (const auto& [size, bits, real] : {std::tuple('d', 64, "ieee_double"),
                                           {'s', 32, "ieee_single"},
                                           {'h', 16, "ieee_half"},
                                           {'b', 8, ""},
                                           {'q', 128, ""}}) {
        std::string views;
        for (const auto& [view, lane] : {std::pair('f', std::string(real)),
                                         {'u', fmt::format("uint{}", bits)},
                                         {'s', fmt::format("int{}", bits)}}) {
            if (lane.empty()) continue;
            definitions +=
                fmt::format(R"(<vector id="v{}{}" type="{}" count="{}"/>)", size, view, lane, 128 / bits);
            views += fmt::format(R"(<field name="{1}" type="v{0}{1}"/>)", size, view);
        }
        definitions += fmt::format(R"(<union id="v{}">{}</union>)", size, views);
        members += fmt::format(R"(<field name="{0}" type="v{0}"/>)", size);
    }
    return fmt::format(R"({}<union id="{}">{}</union>)", definitions, simd_type, members);
}

std::string_view type_of(const RegisterInfo& info) {
    // In the order of RegisterInfo::Role.
    constexpr std::array<std::string_view, 5> types = {"int", "code_ptr", "code_ptr", "data_ptr", "data_ptr"};
    if (info.gdb_type == "uint128") return simd_type;
    return info.gdb_type.empty() ? types[static_cast<std::size_t>(info.role)] : info.gdb_type;
}

/// LLDB needs more than GDB to unwind and to find local variables: each register's number in DWARF, and the
/// roles of some. GDB ignores those attributes.
std::string register_element(const RegisterInfo& info, unsigned bits) {
    // In the order of RegisterInfo::Role.
    constexpr std::array<std::string_view, 5> generic_names = {"", "pc", "ra", "sp", "fp"};
    const auto role = static_cast<std::size_t>(info.role);
    const std::string name = info.role == RegisterInfo::Role::frame_pointer ? "fp" : info.name;
    std::string text = fmt::format(R"(<reg name="{}" bitsize="{}" regnum="{}" type="{}")", name, bits,
                                   info.number, type_of(info));
    if (info.dwarf_number) text += fmt::format(R"( dwarf_regnum="{}")", *info.dwarf_number);
    if (info.role != RegisterInfo::Role::none) text += fmt::format(R"( generic="{}")", generic_names[role]);
    return text + "/>";
}

}  // namespace

std::string target_description(DebugTarget& target) {
    const Architecture& architecture = target.architecture();
    std::string text = fmt::format(
        R"(<?xml version="1.0"?><target version="1.0"><architecture>{}</architecture><osabi>none</osabi>)",
        architecture.gdb_name);
    std::string_view feature;
    bool lanes_defined = false;
    bool simd_defined = false;
    for (const RegisterInfo& info : architecture.registers) {
        if (!info.general && !target.read_register(info.number)) continue;
        if (info.feature != feature)
            text +=
                fmt::format(R"({}<feature name="{}">)", feature.empty() ? "" : "</feature>", info.feature);
        feature = info.feature;
        if (info.gdb_type == gdb_lanes_type && !std::exchange(lanes_defined, true))
            text +=
                fmt::format(R"(<vector id="{}" type="uint64" count="{}"/>)", gdb_lanes_type, info.bits / 64);
        if (type_of(info) == simd_type && !std::exchange(simd_defined, true)) text += simd_type_definition();
        text += register_element(info, info.bits != 0 ? info.bits : architecture.register_bits);
    }
    return text + "</feature></target>";
}

}  // namespace isovp
