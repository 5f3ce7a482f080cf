#include "platform/scenario/firmware_choice.h"

#include "ip/core/spelling.h"
#include "ip/fsm/compiler/partition.h"
#include "platform/cpu/core_profile.h"
#include "platform/host/files.h"
#include "platform/host/resources.h"
#include "platform/soc/memory_map.h"

namespace isovp {
namespace {

void check_placement(const Image& image) {
    const auto require_in_memory = [&](std::string_view what, std::uint64_t address, std::uint64_t size) {
        if (memory_map::main_memory.contains(address, size)) return;
        Texts map;
        for (const AddressRange& range : memory_map::all) {
            map.push_back(fmt::format("{} {:#x}-{:#x}", range.name, range.start, range.last()));
        }
        throw InputError(
            "{}: {} at {:#x}-{:#x} lies outside main memory; link it at {:#x}. The memory map: {}",
            image.name, what, address, address + size - 1, memory_map::main_memory.start, joined(map));
    };
    for (const Image::Segment& segment : image.segments)
        require_in_memory("a segment", segment.load_address, segment.size);
    for (const auto& [name, variable] : image.variables)
        require_in_memory(name, variable.run_address, variable.initial.size());
    require_in_memory("the entry point", image.entry, 2);
}

/// A setting that the scenario leaves out takes the image's value.
void follow(Settings& settings, const std::string& key, const std::string& built, const Image& image) {
    if (built.empty()) return;
    if (settings.given(key) && settings.text(key) != built) {
        throw InputError("{} is {}, but {} was built for {}; remove the setting, or build it again",
                         settings.where(key), in_quotes(settings.text(key)), image.name, in_quotes(built));
    }
    settings.resolve(key, built);
}

}  // namespace

Image builtin_image(const Settings& settings) {
    const std::string& protocol = settings.text("workload.protocol");
    std::string variant = settings.text("workload.partition");
    if (variant == "software") {
        variant = settings.text("workload.arithmetic");
    } else if (routines::has_coprocessor(routines::partition_named(variant))) {
        variant += "-" + settings.text("coprocessor.link");
    }
    const std::string_view content =
        resource_content("firmware", fmt::format("{}.{}.{}", protocol, settings.text("cpu.core"), variant));
    if (content.empty()) {
        throw InputError(
            "{} cannot be {} for {}, since it needs a prime 2^a*3^b - 1; use montgomery-asm or montgomery-c",
            settings.where("workload.arithmetic"), variant, protocol);
    }
    return parse_image(std::string(content), protocol);
}

std::optional<Image> choose_firmware(Settings& settings) {
    if (!settings.has("workload.elf"))
        return settings.has("workload.protocol") ? std::optional(builtin_image(settings)) : std::nullopt;
    const std::string& path = settings.text("workload.elf");
    Image image = parse_image(read_file(path, max_image_bytes), printable(path));
    settings.files.push_back(path);
    image.drop_headers_below(memory_map::main_memory.start);
    check_placement(image);
    const std::vector<CoreProfile>& cores = core_profiles();
    follow(
        settings, "cpu.core",
        std::find_if(cores.begin(), cores.end(), [&](auto& core) { return core.xlen == image.xlen; })->name,
        image);
    follow(settings, "workload.partition", image.manifest.partition, image);
    follow(settings, "coprocessor.link", image.manifest.link, image);
    return image;
}

}  // namespace isovp
