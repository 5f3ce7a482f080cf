// The input as the firmware's memory, and as its calls to the host. The host offers no folder.
#include "platform/cpu/semihosting.h"

#include "fuzz/harness.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace isovp;
    struct Call {
        std::uint8_t number;
        std::uint8_t argument;
    };
    std::vector<std::uint8_t> memory(data, data + size);
    const AddressRange range{"", 0, size};
    HostServices services;
    services.peek = [&](std::uint64_t address, void* bytes, unsigned count) {
        return range.contains(address, count) &&
               std::memcpy(bytes, memory.data() + address, count) != nullptr;
    };
    services.write = [&](std::uint64_t address, const void* bytes, unsigned count) {
        return range.contains(address, count) &&
               std::memcpy(memory.data() + address, bytes, count) != nullptr;
    };
    services.depends_on = [](std::uint64_t /*address*/, std::uint64_t /*count*/) {};
    services.put = services.put_error = [](char /*c*/) {};
    services.get = [] { return std::optional('x'); };
    services.exit = [](unsigned /*code*/) {};
    services.refuse = services.warn = [](const std::string& /*sentence*/) {};
    for (const unsigned register_bits : {32, 64}) {
        Semihosting host({register_bits, "firmware one two", "", range}, services);
        for_each_record<Call>(data, size, [&](Call call) { host.call(call.number, call.argument, 0); });
    }
    return 0;
}
