#include "platform/rtl/verilator_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "platform/host/text/text.h"
#include "platform/host/tool.h"

namespace isovp {

// They are on lines that start with S and end with the path in quotes.
std::vector<std::string> verilator_inputs(const std::string& file_list) {
    std::vector<std::string> paths;
    for (const std::string& line : lines_of(file_list)) {
        const std::size_t quote = line.find('"');
        if (starts_with(line, "S") && quote != std::string::npos && line[quote + 1] == '/')
            paths.push_back(line.substr(quote + 1, line.size() - quote - 2));
    }
    return paths;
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
        constexpr std::string_view keyword_mark = "__SYM__";
        list += fmt::format("PORT(\"{}\", {}, {}, {})\n",
                            member.substr(starts_with(member, keyword_mark) ? keyword_mark.size() : 0),
                            member, std::abs(std::int64_t{high} - low) + 1, is_input);
    }
    return list;
}

}  // namespace isovp
