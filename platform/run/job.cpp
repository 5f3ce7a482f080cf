#include "platform/run/job.h"

#include "ip/core/error.h"

namespace isovp {

const Image& Job::firmware() const {
    if (!image) {
        throw InputError(
            "{}the scenario names no firmware; set workload.protocol or workload.elf, or extend a built-in "
            "scenario",
            origins.scenario.empty() ? "" : origins.scenario + ": ");
    }
    return *image;
}

routines::RomTarget Job::rom_target() const {
    const CoprocessorConfig& config = soc.coprocessor;
    return {config.machine,           partition, config.rom_words, config.ram_slots,
            image ? image->slots : 0, uncalled};
}

std::shared_ptr<const RomImage> Job::build_rom() const {
    if (compiled_rom) return compiled_rom;
    return std::make_shared<const RomImage>(routines::build_rom(routines, rom_target(), *multiplier));
}

}  // namespace isovp
