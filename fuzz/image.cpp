// An ELF file with its symbols and debug data, and the same bytes as the manifest in one.
#include "fuzz/harness.h"
#include "platform/instruments/profile/line_counts.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace isovp;
    const std::string bytes(data, data + size);
    may_refuse([&] { parse_manifest(bytes, "fuzz.elf"); });
    may_refuse([&] {
        Image image = parse_image(bytes, "fuzz.elf", {{EM_RISCV, "RISC-V", ""}, {EM_ARM, "Arm", ""}});
        image.drop_headers_below(image.entry);
        find_functions(image, {"main"});
        const Symbols symbols(image);
        for (const Symbols::Function& function : symbols.functions())
            symbols.frames_at(function.start + (function.end - function.start) / 2);
        count_compiled_lines(symbols, {});
    });
    return 0;
}
