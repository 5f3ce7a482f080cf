#include "platform/scenario/firmware_choice.h"

#include "platform/compiler/language/parser.h"
#include "platform/compiler/partition.h"
#include "platform/compiler/prime.h"
#include "platform/firmware/arithmetic/software_field.h"
#include "platform/firmware/on_demand/protocol_image.h"
#include "platform/firmware/parameters/own_parameters.h"
#include "platform/host/files.h"
#include "platform/host/resources.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/scenario/bus_settings.h"
#include "platform/scenario/core_settings.h"
#include "platform/scenario/rtl_settings.h"

namespace isovp {
namespace {

void check_placement(const Image& image, const MemoryMap& memory_map) {
    const auto require_in_memory = [&](std::string_view what, std::uint64_t address, std::uint64_t size) {
        if (memory_map.in_memory(address, size)) return;
        Texts map;
        for (const AddressRange& range : memory_map.all) {
            map.push_back(fmt::format("{} {:#x}-{:#x}", range.name, range.start, range.last()));
        }
        throw InputError(
            "{}: {} at {:#x}-{:#x} lies outside main memory; link it at {:#x}. The memory map: {}",
            image.name, what, address, address + size - 1, memory_map.link_address(), joined(map));
    };
    for (const Image::Segment& segment : image.segments)
        require_in_memory("a segment", segment.load_address, segment.size);
    for (const auto& [name, variable] : image.variables)
        require_in_memory(name, variable.run_address, variable.initial.size());
    require_in_memory("the entry point", image.entry, 2);
}

Image parse_firmware(std::string bytes, const std::string& name) {
    std::vector<ElfMachine> machines;
    for (const CoreModel& model : core_models()) {
        const Architecture& architecture = model.architecture;
        if (machines.empty() || machines.back().number != architecture.elf_machine)
            machines.push_back(
                {architecture.elf_machine, architecture.name, architecture.toolchain.compiler});
    }
    return parse_image(std::move(bytes), name, machines);
}

Image load_users_image(const Settings& settings) {
    const std::string& path = settings.text("workload.elf");
    Image image = parse_firmware(read_file(path, max_image_bytes), printable(path));
    const CoreModel& core = core_for(image);
    image.drop_headers_below(core.memory_map.link_address());
    check_placement(image, configured_memory_map(settings, core));
    return image;
}

void take_own_parameters(FirmwareVariant& variant, const Settings& settings) {
    const auto required = [&](const std::string& key, std::string_view example) {
        if (settings.has(key)) return settings.where(key);
        throw InputError("{} is {}, which needs {}, as in {} = {}", settings.where("workload.protocol"),
                         variant.protocol, key, key, example);
    };
    if (variant.protocol == sike_on_own_prime) {
        const std::string origin = required("field.prime", "\"2^216*3^137 - 1\"");
        variant.prime = routines::evaluate_integer({origin, settings.text("field.prime")});
        routines::check_prime(variant.prime, origin);
        check_sike_prime(variant.prime, origin);
    }
    if (variant.protocol == csidh_on_own_degrees) {
        const std::string origin = required("workload.degrees", "[3, 5, 7]");
        variant.degrees = settings.get<Integers>("workload.degrees");
        BigInt cofactor = usual_csidh_cofactor;
        if (const std::string key = "workload.cofactor"; settings.has(key)) {
            cofactor = routines::evaluate_integer({settings.where(key), settings.text(key)});
            check_csidh_cofactor(cofactor, settings.where(key));
        }
        variant.prime = check_csidh_degrees(variant.degrees, cofactor, origin);
        return;
    }
    for (const char* key : {"workload.degrees", "workload.cofactor"}) {
        if (!settings.has(key)) continue;
        throw InputError("{} does not apply to {}; remove it, or set workload.protocol = \"{}\"",
                         settings.where(key), variant.protocol, csidh_on_own_degrees);
    }
}

/// Needs `workload.protocol`.
FirmwareVariant protocol_variant(const Settings& settings) {
    const std::string& core = settings.text("cpu.core");
    FirmwareVariant variant{settings.text("workload.protocol"),
                            core,
                            core_model(core).architecture.toolchain,
                            routines::partition_named(settings.text("workload.partition")),
                            settings.text("coprocessor.link"),
                            settings.text("workload.arithmetic"),
                            settings.count("workload.batch") > 1};
    take_own_parameters(variant, settings);
    return variant;
}

void check_radix(const FirmwareVariant& variant, const std::string& origin) {
    if (!variant.is_sike()) {
        throw InputError(
            "{} cannot be {} for {}, since it needs a prime 2^a*3^b - 1 of SIKE; use montgomery-asm or "
            "montgomery-c",
            origin, variant.arithmetic, variant.protocol);
    }
    if (!variant.has_own_parameters()) return;
    const unsigned register_bits = core_model(variant.core).architecture.register_bits;
    if (variant.arithmetic == "radix-c" ? wide_radix(variant.prime)
                                        : software_radix(variant.prime, register_bits))
        return;
    throw InputError(
        "{} cannot be {} for this prime, since no radix 2^a*3^b of a suitable size divides it into digits; "
        "use montgomery-asm or montgomery-c",
        origin, variant.arithmetic);
}

void check_batch(const FirmwareVariant& variant, const std::string& origin) {
    if (variant.family() != "sike/plain") {
        throw InputError(
            "{} cannot be above 1 for {}, which branches on its data while all lanes must take one path; "
            "remove it, or choose plain SIKE",
            origin, variant.protocol);
    }
    if (variant.partition != routines::Partition::vector) {
        throw InputError(
            "{} needs the lanes of the vector unit; set workload.partition = \"vector\", or remove it",
            origin);
    }
}

}  // namespace

const CoreModel& core_for(const Image& image) {
    for (const CoreModel& model : core_models()) {
        if (model.architecture.elf_machine == image.machine &&
            model.architecture.register_bits == image.address_bits)
            return model;
    }
    throw InputError("{}: no core runs a {}-bit image of this machine; build it for another width",
                     image.name, image.address_bits);
}

std::optional<FirmwareVariant> firmware_variant(const Settings& settings) {
    if (settings.has("workload.elf") || !settings.has("workload.protocol")) return std::nullopt;
    check_core_settings(settings);
    const FirmwareVariant variant = protocol_variant(settings);
    if (variant.partition == routines::Partition::software && starts_with(variant.arithmetic, "radix"))
        check_radix(variant, settings.where("workload.arithmetic"));
    if (variant.batch) check_batch(variant, settings.where("workload.batch"));
    return variant;
}

BigInt protocol_prime(const Settings& settings) {
    const FirmwareVariant variant = protocol_variant(settings);
    if (variant.has_own_parameters()) return variant.prime;
    const std::string file = variant.parameter_file();
    const routines::Program parameters = routines::parse({{file, std::string(resource_content("sw", file))}});
    return routines::declared_prime(parameters, /*built_in=*/true).value();
}

std::optional<Image> choose_firmware(const Settings& settings, bool any_variant) {
    if (const std::optional<FirmwareVariant> variant = firmware_variant(settings)) {
        const std::string_view embedded = any_variant ? embedded_image(variant->protocol) : "";
        return parse_firmware(std::string(embedded.empty() ? protocol_image(*variant) : embedded),
                              variant->protocol);
    }
    return settings.has("workload.elf") ? std::optional(load_users_image(settings)) : std::nullopt;
}

std::string project_scenario(Settings settings) {
    // The project's image is the user's own, so it has to ask for what the protocol gets by default.
    if (!settings.given("ram.slots") && !names_rtl_folder(settings))
        settings.assign("ram.slots", automatic_size, "sdk");
    // The Makefile chooses these, and the image then brings them.
    for (const char* key : {"workload.protocol", "workload.degrees", "workload.cofactor",
                            "workload.partition", "workload.arithmetic", "cpu.core", "coprocessor.link"})
        settings.drop(key);
    settings.assign("workload.elf", std::string("firmware.elf"), "sdk");
    for (const std::string& key : settings.keys()) {
        if (!settings.given(key)) settings.drop(key);
    }
    require_utf8(settings);
    return "# `isovp show scenario.toml` lists every setting.\n" + settings_as_toml(settings);
}

}  // namespace isovp
