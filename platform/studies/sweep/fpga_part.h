// The FPGAs that `sweep --part` knows, and what each has room for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isovp {

struct FpgaPart {
    std::string_view name;
    unsigned luts;
    unsigned flip_flops;
    unsigned dsp;
    unsigned bram36;
};

/// All of them are of the 7 series.
constexpr std::string_view fpga_part_technology = "fpga7";

const std::vector<FpgaPart>& fpga_parts();

/// The name may go on with a package and a speed grade, as in xc7a100tcsg324-1. Throws InputError, which
/// starts with `where`, if there is no such part.
const FpgaPart& fpga_part_named(const std::string& name, const std::string& where);

}  // namespace isovp
