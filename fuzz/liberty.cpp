// A Liberty file, as `characterise` and `synthesize` read it.
#include "ip/core/error.h"
#include "platform/synthesis/cell_library.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        isovp::read_cell_library({data, data + size}, "fuzz.lib");
    } catch (const isovp::InputError&) {
        return 0;
    }
    return 0;
}
