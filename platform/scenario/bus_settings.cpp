#include "platform/scenario/bus_settings.h"

#include <filesystem>

#include "ip/core/error.h"
#include "ip/core/module_id.h"
#include "platform/host/files.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/scan.h"

namespace isovp {
namespace {

/// The SoC's addresses have 32 bits, on every core.
constexpr std::uint64_t address_space_bytes = std::uint64_t{1} << 32;
constexpr std::size_t max_console_input_bytes = std::size_t{16} << 20;
constexpr unsigned megabyte_shift = 20;
const std::string main_memory_key = "memory.size_mb";

/// Reports and waveforms have modules of these names.
const Texts module_names = {"cpu", "bus",  "memory", "coprocessor", "keccak", "controller", "rom",
                            "ram", "falu", "adder",  "multiplier",  "power",  "device",     "total"};

bool is_device_word(const std::string& word) { return is_identifier(word) && word[0] != '_'; }

DeviceConfig::Value device_value(const SettingValue& value) {
    if (const auto* flag = std::get_if<bool>(&value)) return *flag;
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
    if (const auto* number = std::get_if<double>(&value)) return *number;
    return std::get<std::string>(value);
}

void take_device_key(DeviceConfig& device, const std::string& key, const SettingValue& value) {
    if (key == "library") {
        device.library = std::get<std::string>(value);
    } else if (key == "address") {
        device.address = std::get<std::int64_t>(value);
    } else if (key == "size") {
        device.size = std::get<std::int64_t>(value);
    } else if (key == "interrupt") {
        device.interrupt = std::get<std::int64_t>(value);
    } else {
        device.settings[key] = device_value(value);
    }
}

std::vector<DeviceConfig> device_configs(const Settings& settings) {
    std::vector<DeviceConfig> devices;
    for (const std::string& entry : settings.names_in(device_section)) {
        const auto [name, key] = split_key(entry);
        const std::string whole_key = fmt::format("{}.{}", device_section, entry);
        if (devices.empty() || devices.back().name != name) devices.push_back({name});
        devices.back().origins[key] = settings.where(whole_key);
        take_device_key(devices.back(), key, settings.value(whole_key));
    }
    for (const DeviceConfig& device : devices) {
        // This module is only in one partition, so the name is free in the others.
        if (device.name == name_of(ModuleType::vector) && settings.text("workload.partition") == "vector")
            throw InputError("{}: the SoC has a {} already; give the device another name",
                             device.origins.begin()->second, device.name);
        for (const char* key : {"library", "address", "size"}) {
            if (device.origins.count(key) == 0)
                throw InputError("{}: the device {} has no {}; set device.{}.{}",
                                 device.origins.begin()->second, device.name, key, device.name, key);
        }
        if (device.address + device.size > address_space_bytes)
            throw InputError("{}: the device would end beyond 0xffffffff; lower its address or its size",
                             device.origins.at("size"));
    }
    return devices;
}

/// Of what lies in main memory or just after it, the firmware's highest address.
std::uint64_t memory_needed(const Image& firmware, const MemoryMap& map) {
    const std::uint64_t start = map.main_memory.start;
    std::uint64_t end = std::max(start, firmware.symbol("__stack").value_or(0));
    for (const Image::Segment& segment : firmware.segments) {
        if (segment.load_address >= start) end = std::max(end, segment.load_address + segment.size);
    }
    return end - start;
}

}  // namespace

bool is_table_name(const std::string& name) {
    return is_device_word(name) && name.size() <= longest_table_name;
}

bool is_module_name(const std::string& name) { return match_name(name, module_names).has_value(); }

Setting device_setting(const Assignment& assignment) {
    const auto [name, key] = split_key(split_key(assignment.key).second);
    if (!is_table_name(name) || !is_device_word(key)) {
        throw InputError(
            "{}: {} is no setting of a device; write a table [device.NAME] with library, address and size, "
            "in which names start with a letter and have up to {} letters, digits and _",
            assignment.origin, in_quotes(assignment.key), longest_table_name);
    }
    if (is_module_name(name))
        throw InputError("{}: the SoC has a {} already; give the device another name", assignment.origin,
                         name);
    constexpr double last_address = address_space_bytes - 1;
    if (key == "library") return {assignment.key, Setting::Type::path};
    if (key == "address") return {assignment.key, Setting::Type::integer, {}, "", 0, last_address};
    if (key == "size") return {assignment.key, Setting::Type::integer, {}, "", 1, last_address};
    if (key == "interrupt") return {assignment.key, Setting::Type::integer, {}, "", 0, 1023};
    return {assignment.key, Setting::Type::scalar};
}

BoardConfig board_config(const Settings& settings) {
    BoardConfig config;
    config.console_input = settings.text("uart.input");
    if (settings.has("uart.input_file"))
        config.console_input += read_file(settings.text("uart.input_file"), max_console_input_bytes);
    config.baud = settings.count("uart.baud");
    config.arguments = settings.text("workload.arguments");
    config.allow_dmi = settings.get<bool>("simulation.dmi");
    config.seed = settings.get<std::int64_t>("workload.seed");
    config.flash_wait_states = settings.count("memory.wait_states");
    if (const std::string key = "board.button_s"; settings.has(key))
        config.button_press = to_picoseconds(settings.get<double>(key));
    if (const std::string key = "simulation.host_folder"; settings.has(key)) {
        std::error_code error;
        config.host_folder = std::filesystem::canonical(settings.text(key), error);
        if (!std::filesystem::is_directory(config.host_folder, error))
            throw InputError("{} is {}, which is no folder; create it, or name another", settings.where(key),
                             in_quotes(settings.text(key)));
    }
    return config;
}

MemoryMap configured_memory_map(const Settings& settings, const CoreModel& core) {
    MemoryMap map = core.memory_map;
    if (!settings.has(main_memory_key)) return map;
    AddressRange& memory = map.main_memory;
    memory.size = std::uint64_t{settings.count(main_memory_key)} << megabyte_shift;
    std::uint64_t end = address_space_bytes;
    for (AddressRange& range : map.all) {
        if (range.start == memory.start) range = memory;
        if (range.start > memory.start) end = std::min(end, range.start);
    }
    if (memory.start + memory.size > end)
        throw InputError("{} can be at most {} on {}; lower it", settings.where(main_memory_key),
                         (end - memory.start) >> megabyte_shift, core.profile.name);
    return map;
}

void configure_bus(SocConfig& soc, const Settings& settings, const Image* firmware) {
    soc.devices = device_configs(settings);
    if (!settings.has(main_memory_key)) return;
    const MemoryMap& map = soc.resized_map.emplace(configured_memory_map(settings, *soc.model));
    const std::uint64_t needed = firmware != nullptr ? memory_needed(*firmware, map) : 0;
    if (needed <= map.main_memory.size) return;
    throw InputError(
        "{} is {}, but {} is linked for {} MiB; raise it, or build the firmware with MEMORY_MB={}",
        settings.where(main_memory_key), settings.count(main_memory_key), firmware->name,
        divide_up(needed, std::uint64_t{1} << megabyte_shift), settings.count(main_memory_key));
}

}  // namespace isovp
