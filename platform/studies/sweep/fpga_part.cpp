#include "platform/studies/sweep/fpga_part.h"

#include <cctype>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {

// docs/sweeps.md says where these figures come from.
const std::vector<FpgaPart>& fpga_parts() {
    static const std::vector<FpgaPart> parts = {
        // Artix-7
        {"xc7a35t", 20'800, 41'600, 90, 50},
        {"xc7a50t", 32'600, 65'200, 120, 75},
        {"xc7a75t", 47'200, 94'400, 180, 105},
        {"xc7a100t", 63'400, 126'800, 240, 135},
        {"xc7a200t", 134'600, 269'200, 740, 365},
        // Kintex-7
        {"xc7k160t", 101'400, 202'800, 600, 325},
        {"xc7k325t", 203'800, 407'600, 840, 445},
        // Zynq-7000
        {"xc7z010", 17'600, 35'200, 80, 60},
        {"xc7z020", 53'200, 106'400, 220, 140},
        {"xc7z030", 78'600, 157'200, 400, 265},
        {"xc7z045", 218'600, 437'200, 900, 545},
    };
    return parts;
}

const FpgaPart& fpga_part_named(const std::string& name, const std::string& where) {
    const std::string typed = lower_case(trimmed(name));
    std::vector<std::string> names;
    for (const FpgaPart& part : fpga_parts()) {
        if (starts_with(typed, part.name) &&
            std::isdigit(static_cast<unsigned char>(typed[part.name.size()])) == 0)
            return part;
        names.emplace_back(part.name);
    }
    throw InputError(
        "{}: {} is not a known part; choose one of {}, or give its room with --limit on luts, flip_flops, "
        "dsp and bram36",
        where, in_quotes(name), joined(names));
}

}  // namespace isovp
