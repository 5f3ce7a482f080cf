// A netlist in BLIF, on the cells of seed.lib.
#include "platform/synthesis/netlist.h"

#include <stdexcept>

#include "platform/host/files.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const isovp::CellLibrary library = isovp::read_cell_library(
        isovp::read_file(ISOVP_SOURCE "/fuzz/seed.lib", std::size_t{1} << 20), "seed.lib");
    try {
        isovp::read_blif({reinterpret_cast<const char*>(data), size}, library, "clock", "fuzz.blif");
    } catch (const std::runtime_error&) {
        return 0;
    }
    return 0;
}
