#include "platform/synthesis/fpga_statistics.h"

#include <charconv>
#include <map>
#include <sstream>

#include "platform/host/text/text.h"
#include "platform/host/tool.h"

namespace isovp {
namespace {

/// How many LUTs a cell of `synth_xilinx` takes; from Xilinx's 7 Series CLB User Guide (UG474).
std::int64_t luts_of(const std::string& cell) {
    static const std::map<std::string, std::int64_t> others = {
        {"INV", 1},       {"SRL16E", 1},    {"SRLC32E", 1},  {"RAM32X1S", 1},
        {"RAM64X1S", 1},  {"RAM32X1D", 2},  {"RAM64X1D", 2}, {"RAM128X1S", 2},
        {"RAM128X1D", 4}, {"RAM256X1S", 4}, {"RAM32M", 4},   {"RAM64M", 4}};
    const auto found = others.find(cell);
    return starts_with(cell, "LUT") ? 1 : found != others.end() ? found->second : 0;
}

}  // namespace

FpgaResources read_fpga_statistics(const std::string& statistics) {
    FpgaResources used;
    for (const std::string& line : lines_of(statistics)) {
        // A cell's count stands after its name or, in newer versions of Yosys, before it.
        std::istringstream words(line);
        std::string cell;
        std::string number;
        if (!(words >> cell >> number)) continue;
        if (std::isdigit(static_cast<unsigned char>(cell[0])) != 0) std::swap(cell, number);
        std::uint32_t count = 0;
        std::from_chars(number.data(), number.data() + number.size(), count);
        used.luts += count * luts_of(cell);
        if (starts_with(cell, "FD") || starts_with(cell, "LD")) used.flip_flops += count;
        if (starts_with(cell, "DSP")) used.dsp += count;
        if (starts_with(cell, "RAMB")) used.bram36 += count * (starts_with(cell, "RAMB18") ? 0.5 : 1);
    }
    return used;
}

}  // namespace isovp
