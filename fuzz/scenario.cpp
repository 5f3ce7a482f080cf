// One text as a scenario and as a technology.
#include "fuzz/harness.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/technology_file.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace isovp;
    may_refuse([&] { load_settings(file_with(data, size), {}); });
    may_refuse([&] { load_technology(file_with(data, size)); });
    return 0;
}
