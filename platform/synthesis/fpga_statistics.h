// Counts what a design uses of a Xilinx 7-series FPGA, from Yosys's statistics.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace isovp {

struct FpgaResources {
    std::int64_t luts = 0;  ///< with those that serve as memory or as shift registers
    std::int64_t flip_flops = 0;
    std::int64_t dsp = 0;
    double bram36 = 0;

    void add(const FpgaResources& other);
};

/// Takes the output of `stat` after `synth_xilinx`. Gives what all instances of each module use together,
/// without the modules inside them. Throws InputError if the hierarchy has no end.
std::map<std::string, FpgaResources> read_fpga_statistics(const std::string& statistics,
                                                          const std::string& top);

}  // namespace isovp
