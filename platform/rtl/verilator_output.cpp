#include "platform/rtl/verilator_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "platform/host/text/text.h"
#include "platform/host/tool.h"

namespace isovp {
namespace {

/// The Verilog name of a member, as the content of a C string. Verilator puts `__SYM__` before a keyword of
/// C++, and writes the second of two underscores, and any sign, as `__0` and two hexadecimal digits.
std::string verilog_name_of(std::string_view member) {
    constexpr std::string_view keyword_mark = "__SYM__";
    constexpr std::string_view escape = "__0";
    if (starts_with(member, keyword_mark)) member.remove_prefix(keyword_mark.size());
    std::string name;
    while (!member.empty()) {
        const bool is_escaped = starts_with(member, escape) && member.size() >= escape.size() + 2;
        unsigned code = 0;
        if (is_escaped) std::from_chars(&member[escape.size()], member.data() + escape.size() + 2, code, 16);
        name += is_escaped ? fmt::format("\\{:03o}", code) : std::string(1, member[0]);
        member.remove_prefix(is_escaped ? escape.size() + 2 : 1);
    }
    return name;
}

}  // namespace

// They are on lines that start with S and end with the path in quotes. Later versions have a digest in quotes
// before it.
std::vector<std::string> verilator_inputs(const std::string& file_list) {
    std::vector<std::string> paths;
    for (const std::string& line : lines_of(file_list)) {
        const std::size_t quote = line.rfind(" \"/");
        if (starts_with(line, "S") && quote != std::string::npos)
            paths.push_back(line.substr(quote + 2, line.size() - quote - 3));
    }
    return paths;
}

// A message's further lines are indented. Those that start with dots only advise on switching it off.
std::string verilator_warnings(const std::string& messages) {
    std::string warnings;
    bool in_warning = false;
    for (const std::string& line : lines_of(messages)) {
        if (!starts_with(line, " ")) in_warning = starts_with(line, "%Warning");
        if (in_warning && !starts_with(trimmed(line), "...")) warnings += line + "\n";
    }
    return warnings;
}

// It declares a port as in `VL_IN8(&clk,0,0);`, with its highest and lowest bit.
std::string verilated_port_list(const std::string& header) {
    std::string list;
    for (std::string line : lines_of(header)) {
        const bool is_input = starts_with(trimmed(line), "VL_IN");
        const std::size_t mark = line.find("(&");
        if ((!is_input && !starts_with(trimmed(line), "VL_OUT")) || mark == std::string::npos) continue;
        std::replace(line.begin(), line.end(), ',', ' ');
        std::istringstream fields(line.substr(mark + 2));
        std::string member;
        int high = 0;
        int low = 0;
        if (!(fields >> member >> high >> low) || member.back() == ')') continue;  // an array of ports
        list += fmt::format("PORT(\"{}\", {}, {}, {})\n", verilog_name_of(member), member,
                            std::abs(std::int64_t{high} - low) + 1, is_input);
    }
    return list;
}

}  // namespace isovp
