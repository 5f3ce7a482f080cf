#include "platform/synthesis/fpga_statistics.h"

#include <map>
#include <sstream>
#include <utility>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/scan.h"
#include "platform/host/text/text.h"
#include "platform/host/tool.h"

namespace isovp {
namespace {

constexpr std::int64_t max_instances = std::int64_t{1} << 40;

/// How many LUTs a cell of `synth_xilinx` takes; from Xilinx's 7 Series CLB User Guide (UG474).
std::int64_t luts_of(const std::string& cell) {
    static const std::map<std::string, std::int64_t> others = {
        {"INV", 1},       {"SRL16E", 1},    {"SRLC32E", 1},  {"RAM32X1S", 1},
        {"RAM64X1S", 1},  {"RAM32X1D", 2},  {"RAM64X1D", 2}, {"RAM128X1S", 2},
        {"RAM128X1D", 4}, {"RAM256X1S", 4}, {"RAM32M", 4},   {"RAM64M", 4}};
    const auto found = others.find(cell);
    return starts_with(cell, "LUT") ? 1 : found != others.end() ? found->second : 0;
}

/// For each module, how many cells or modules of each type it has.
using CellCounts = std::map<std::string, std::map<std::string, std::int64_t>>;

CellCounts cell_counts(const std::string& statistics) {
    CellCounts counts;
    std::string module;
    for (const std::string& line : lines_of(statistics)) {
        std::istringstream words(line);
        std::string cell;
        std::string number;
        if (!(words >> cell >> number)) continue;
        if (cell == "===") module = number;
        // A cell's count stands after its name or, in newer versions of Yosys, before it.
        if (std::isdigit(static_cast<unsigned char>(cell[0])) != 0) std::swap(cell, number);
        if (const std::uint32_t count = number_in<std::uint32_t>(number).value_or(0))
            counts[module][cell] = count;
    }
    return counts;
}

void add_cells(FpgaResources& used, const std::string& cell, std::int64_t count) {
    used.luts += count * luts_of(cell);
    if (starts_with(cell, "FD") || starts_with(cell, "LD")) used.flip_flops += count;
    if (starts_with(cell, "DSP")) used.dsp += count;
    if (starts_with(cell, "RAMB"))
        used.bram36 += static_cast<double>(count) / (starts_with(cell, "RAMB18") ? 2 : 1);
}

}  // namespace

void FpgaResources::add(const FpgaResources& other) {
    luts += other.luts;
    flip_flops += other.flip_flops;
    dsp += other.dsp;
    bram36 += other.bram36;
}

std::map<std::string, FpgaResources> read_fpga_statistics(const std::string& statistics,
                                                          const std::string& top) {
    std::map<std::string, FpgaResources> by_module;
    const CellCounts counts = cell_counts(statistics);
    std::int64_t all = 0;
    std::map<std::string, std::int64_t> level = {{top, 1}};  // the instances at one depth of the hierarchy
    for (std::size_t depth = 0; !level.empty(); ++depth) {
        for (const auto& [module, instances] : std::exchange(level, {})) {
            const auto found = counts.find(module);
            if (found == counts.end()) continue;
            for (const auto& [cell, each] : found->second) {
                if (depth == counts.size() || instances > (max_instances - all) / each)
                    throw InputError(
                        "in Yosys's statistics, the module {} contains itself or more cells than any FPGA; "
                        "check its instances",
                        printable(module));
                all += instances * each;
                level[cell] += instances * each;
                add_cells(by_module[module], cell, instances * each);
            }
        }
    }
    return by_module;
}

}  // namespace isovp
