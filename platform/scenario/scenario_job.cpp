#include "platform/scenario/scenario_job.h"

#include <filesystem>

#include "platform/host/text/printable.h"
#include "platform/scenario/bus_settings.h"
#include "platform/scenario/identity.h"
#include "platform/scenario/physical_settings.h"
#include "platform/scenario/rtl_multiplier_settings.h"
#include "platform/scenario/rtl_settings.h"
#include "platform/scenario/unit_settings.h"
#include "platform/scenario/workload.h"
#include "platform/soc/core_models.h"

namespace isovp {
namespace {

std::optional<VectorConfig> vector_config(const Settings& settings, routines::Partition partition) {
    const std::string key = "vector.memory_bits";
    const unsigned bits = settings.count(key);
    if ((bits & (bits - 1)) != 0)
        throw InputError("{} must be a power of two, but is {}; choose 64, 128, 256 or 512",
                         settings.where(key), bits);
    if (partition != routines::Partition::vector) return std::nullopt;
    return VectorConfig{settings.count("vector.lanes"), settings.count("vector.multiply_cycles"), bits};
}

CoreProfile configured_core(const Settings& settings, routines::Partition partition) {
    CoreProfile core = core_model(settings.text("cpu.core")).profile;
    if (settings.has("cpu.multiply_cycles")) core.set_multiply_cycles(settings.count("cpu.multiply_cycles"));
    if (core_model(core.name).is_riscv) core.add_wait_states(settings.count("memory.wait_states"));
    core.multi_precision = partition == routines::Partition::ise;
    core.vector = vector_config(settings, partition);
    core.command_link = routines::has_coprocessor(partition) && settings.text("coprocessor.link") == "custom";
    return core;
}

CoprocessorConfig coprocessor_config(const Settings& settings, BigInt prime) {
    CoprocessorConfig config;
    config.prime = std::move(prime);
    config.queue_depth = settings.count("coprocessor.queue_depth");
    config.interlocks = settings.get<bool>("coprocessor.interlocks");
    config.allow_dmi = settings.get<bool>("simulation.dmi");
    config.count_toggles = settings.get<bool>("power.data_dependent");

    Machine& machine = config.machine;
    machine.overlap = settings.get<bool>("coprocessor.overlap");
    machine.ram_count = settings.count("ram.count");
    machine.ram_latency = settings.count("ram.latency");
    machine.single_port = settings.text("ram.ports") == "1rw";
    if (machine.single_port && machine.ram_latency == 0) {
        throw InputError(
            "{} is 1rw, but with ram.latency = 0 the slots are registers; raise that, or take 1r1w",
            settings.where("ram.ports"));
    }
    machine.falu.multipliers = settings.count("falu.multipliers");
    machine.falu.adders = settings.count("falu.adders");
    machine.falu.add_latency = settings.count("falu.add_latency");
    machine.falu.subtract_extra = settings.count("falu.subtract_extra");
    machine.falu.correction_extra = settings.count("falu.correction_extra");
    machine.falu.scale_latency = settings.count("falu.scale_latency");
    machine.falu.carry_compaction = settings.count("falu.carry_compaction");
    machine.falu.multiplier.kind = settings.text(multiplier_kind_key);
    for (const Parameter& parameter : multiplier_kind(machine.falu.multiplier.kind).parameters) {
        machine.falu.multiplier.parameters[parameter.name] = settings.count("multiplier." + parameter.name);
    }
    machine.falu.multiplier.stated = stated_figures(settings);
    return config;
}

/// As `create_multiplier`, but its error starts with the place of `multiplier.kind`.
std::unique_ptr<Multiplier> checked_multiplier(const CoprocessorConfig& config, const Settings& settings) {
    try {
        return create_multiplier(config.machine.falu.multiplier, config.prime);
    } catch (const InputError& error) {
        throw InputError("{}: {}", settings.where(multiplier_kind_key), error.what());
    }
}

std::optional<KeccakCircuit> keccak_circuit(const Settings& settings) {
    const std::string key = "keccak.rounds_per_cycle";
    if (keccak_rounds % settings.count(key) != 0) {
        throw InputError("{} must divide the {} rounds, but is {}; choose 1, 2, 3, 4, 6, 8, 12 or 24",
                         settings.where(key), keccak_rounds, settings.count(key));
    }
    if (settings.text("workload.hash") != "keccak") return std::nullopt;
    return KeccakCircuit(settings.count(key));
}

SocConfig soc_config(const Settings& settings, routines::Partition partition, BigInt prime,
                     const std::optional<Image>& image) {
    SocConfig config;
    config.model = &core_model(settings.text("cpu.core"));
    config.core = configured_core(settings, partition);
    const std::string& engine = settings.text("cpu.engine");
    config.engine = engine == "auto"         ? Engine::automatic
                    : engine == "translator" ? Engine::translator
                                             : Engine::interpreter;
    config.cpu_frequency_mhz = settings.given("cpu.frequency_mhz")
                                   ? settings.get<double>("cpu.frequency_mhz")
                                   : config.model->default_mhz(image ? &*image : nullptr);
    config.board = board_config(settings);
    config.coprocessor = coprocessor_config(settings, std::move(prime));
    config.coprocessor.machine.own_units = own_unit_configs(settings, partition);
    config.keccak = keccak_circuit(settings);
    return config;
}

TraceConfig trace_config(const Settings& settings) {
    if (settings.get<double>("trace.stop_s") < settings.get<double>("trace.start_s"))
        throw InputError("{} lies before trace.start_s; raise it", settings.where("trace.stop_s"));
    TraceConfig config;
    config.limits = {to_picoseconds(settings.get<double>("trace.start_s")),
                     to_picoseconds(settings.get<double>("trace.stop_s"))};
    config.region = settings.text("trace.region");
    config.routine = settings.text("trace.routine");
    config.first_call = settings.count("trace.call");
    config.calls = settings.count("trace.calls");
    const auto* detail = std::find(detail_names.begin(), detail_names.end(), settings.text("trace.detail"));
    if (detail != detail_names.end()) config.detail = static_cast<Detail>(detail - detail_names.begin());
    config.signals = settings.text("trace.signals");
    config.clocks = settings.get<bool>("trace.clocks");
    config.max_mb = settings.get<double>("trace.max_mb");
    return config;
}

/// A built-in scenario's description tells of its own workload and design, so any change makes it untrue.
std::string true_description(const Settings& settings) {
    if (!has_built_in_description(settings)) return description_of(settings);
    const std::string built_in = settings.source_of("description");
    for (const std::string& key : settings.keys()) {
        if (settings.entry(key).serial > settings.entry("description").serial &&
            settings.source_of(key) != built_in)
            return "";
    }
    return description_of(settings);
}

Job::Labels labels_of(const Settings& settings) {
    Job::Labels labels;
    labels.description = true_description(settings);
    labels.workload = workload_title(settings);
    if (settings.has("workload.algorithm")) labels.algorithm = printable(settings.text("workload.algorithm"));
    if (settings.has("workload.arithmetic") && settings.text("workload.partition") == "software")
        labels.arithmetic = settings.text("workload.arithmetic");
    return labels;
}

/// For a size to fit, it compiles the routines, and the job keeps that ROM.
void choose_memory_sizes(Job& job, const Settings& settings, Purpose purpose) {
    const auto wanted = [&](const std::string& key) {
        return settings.value(key) == SettingValue(automatic_size) ? routines::size_to_fit
                                                                   : settings.count(key);
    };
    CoprocessorConfig& config = job.soc.coprocessor;
    config.rom_words = wanted("rom.words");
    config.ram_slots = wanted("ram.slots");
    const auto fit = [&](unsigned words, unsigned slots) {
        if (config.rom_words == routines::size_to_fit) config.rom_words = words;
        if (config.ram_slots == routines::size_to_fit) config.ram_slots = slots;
    };
    if (config.rom_words != routines::size_to_fit && config.ram_slots != routines::size_to_fit) return;
    if (!job.has_coprocessor()) return fit(routines::min_rom_words, 1);
    try {
        routines::SizedRom rom = routines::build_sized_rom(job.routines, job.rom_target(), *job.multiplier);
        fit(rom.rom_words, rom.ram_slots);
        job.compiled_rom = std::make_shared<const RomImage>(std::move(rom.image));
    } catch (const InputError&) {
        // A command that only inspects does not need the routines to compile, as on another prime.
        if (purpose == Purpose::run) throw;
        fit(CoprocessorConfig().rom_words, CoprocessorConfig().ram_slots);
    }
}

/// What people get to read of the finished job. Nothing is derived from it.
void list_settings(ScenarioJob& job, const Settings& settings, const std::string& technology) {
    job.scenario = settings;
    job.scenario.supply(technology_key, technology);
    if (job.part == nullptr) job.scenario.drop(part_key);
    for (std::string& path : paths_named_by(settings)) job.scenario.files.push_back(std::move(path));
    job.scenario.supply("cpu.frequency_mhz", job.soc.cpu_frequency_mhz);
    job.scenario.supply("memory.wait_states", std::int64_t{job.soc.board.flash_wait_states});
    job.scenario.supply(coprocessor_clock_key, job.soc.coprocessor.frequency_mhz);
    if (job.soc.rtl.multiplier && job.soc.rtl.multiplier->r_bits != 0)
        job.scenario.supply("multiplier.r_bits", std::int64_t{job.soc.rtl.multiplier->r_bits});
    job.settings = job.scenario;
    job.settings.supply("rom.words", std::int64_t{job.soc.coprocessor.rom_words});
    job.settings.supply("ram.slots", std::int64_t{job.soc.coprocessor.ram_slots});
}

}  // namespace

// What runs as C keeps its values in slots, so the RAM to fit depends on the partition's own image.
Purpose purpose_for_figures(const Settings& settings) {
    const routines::Partition partition = routines::partition_named(settings.text("workload.partition"));
    const bool image_sizes_ram = routines::has_coprocessor(partition) &&
                                 partition != routines::Partition::controller &&
                                 settings.value("ram.slots") == SettingValue(automatic_size);
    return image_sizes_ram ? Purpose::inspect_image : Purpose::inspect;
}

std::string workload_title(const Settings& settings) {
    std::string title = settings.has("workload.protocol") ? settings.text("workload.protocol") : "";
    if (settings.has("workload.elf")) title = std::filesystem::path(settings.text("workload.elf")).filename();
    if (settings.has("workload.operation")) title += " " + settings.text("workload.operation");
    if (settings.has("workload.algorithm")) title += ", " + settings.text("workload.algorithm");
    return printable(title);
}

ScenarioJob prepare_job(const Settings& written, Purpose purpose) {
    Workload workload = load_workload(written, purpose);
    const Settings& settings = workload.settings;
    ScenarioJob job;
    job.image = std::move(workload.image);
    job.routines = std::move(workload.routines);
    job.uncalled = std::move(workload.uncalled);
    job.variables = std::move(workload.variables);
    job.trace = trace_config(settings);
    job.partition = routines::partition_named(settings.text("workload.partition"));
    job.seed = settings.get<std::int64_t>("workload.seed");
    job.driver_polls = settings.text("workload.driver") == "poll";
    job.soc = soc_config(settings, job.partition, workload.prime, job.image);
    // In an inspection, the image may be a stand-in for another board.
    configure_bus(job.soc, settings, job.image && purpose != Purpose::inspect ? &*job.image : nullptr);
    configure_multiplier_rtl(job, settings);
    job.multiplier = checked_multiplier(job.soc.coprocessor, settings);
    configure_coprocessor_rtl(job, settings);
    choose_memory_sizes(job, settings, purpose);
    job.labels = labels_of(settings);
    const std::string technology = choose_technology(job, settings);
    require_unit_costs(job, settings);
    choose_basis(job);
    job.clock_gating = settings.get<bool>("power.clock_gating") && !job.technology.is_fpga();
    job.soc.coprocessor.clock_gates = job.clock_gating;
    choose_clocks(job, settings);
    job.quantum_us = settings.get<double>("simulation.quantum_us");
    job.max_time_s = settings.get<double>("simulation.max_time_s");
    if (settings.has("power.interval_us")) job.power_interval_us = settings.get<double>("power.interval_us");
    job.origins = {settings.files.empty() ? "" : printable(settings.files[0]),
                   settings.where("workload.partition"), settings.where("trace.routine"),
                   settings.where(job.trace.first_call != 1 ? "trace.call" : "trace.calls"),
                   settings.where("trace.signals")};
    list_settings(job, settings, technology);
    return job;
}

}  // namespace isovp
