// A Liberty file, as `characterise` and `synthesize` read it.
#include "fuzz/harness.h"
#include "platform/synthesis/cell_library.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    isovp::may_refuse([&] { isovp::read_cell_library({data, data + size}, "fuzz.lib"); });
    return 0;
}
