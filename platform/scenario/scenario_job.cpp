#include "platform/scenario/scenario_job.h"

#include <filesystem>

#include "platform/compiler/language/parser.h"
#include "platform/compiler/prime.h"
#include "platform/compiler/replacement.h"
#include "platform/host/files.h"
#include "platform/host/text/printable.h"
#include "platform/scenario/bus_settings.h"
#include "platform/scenario/firmware_choice.h"
#include "platform/scenario/memory_sizes.h"
#include "platform/scenario/physical_settings.h"
#include "platform/scenario/rtl_settings.h"
#include "platform/scenario/variables.h"

namespace isovp {
namespace {

/// For firmware that names no prime, and may not use the coprocessor at all.
constexpr std::string_view fallback_prime = "2^255-19";

constexpr std::size_t max_routine_files = 256;
constexpr std::size_t max_console_input_bytes = std::size_t{16} << 20;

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

routines::Program load_routines(Settings& settings, const std::optional<Image>& image) {
    const std::string key = "workload.routines";
    const std::vector<routines::SourceFile> own =
        image ? image->manifest.sources : std::vector<routines::SourceFile>();
    if (!settings.has(key)) return routines::parse(own);
    if (settings.get<Texts>(key).size() > max_routine_files)
        throw InputError("{} may name at most {} files; join some of them", settings.where(key),
                         max_routine_files);

    std::vector<routines::SourceFile> sources = own;
    for (const std::string& path : settings.get<Texts>(key)) {
        const auto named_as = [&](const std::filesystem::path& file) {
            return std::find_if(sources.begin(), sources.end(), [&](const routines::SourceFile& source) {
                return source.in_image && source.name == printable(file.filename().string());
            });
        };
        // A link goes by its own name, or else by its target's.
        const auto same = named_as(path) != sources.end() ? named_as(path) : named_as(resolved(path));
        routines::SourceFile file{printable(path), read_text_file(path, routines::max_source_bytes)};
        (same == sources.end() ? sources.emplace_back() : *same) = std::move(file);
        settings.files.push_back(path);
    }
    routines::Program program = routines::parse(std::move(sources));
    const routines::Program built = routines::parse(own);
    routines::check_replacement(built, program);
    // Without a prime of their own, the new files get the image's.
    if (const std::optional<BigInt> prime = routines::declared_prime(built);
        prime && !routines::declared_prime(program)) {
        if (!settings.has("field.prime")) settings.resolve("field.prime", to_hex(*prime));
        if (routines::evaluate_integer({settings.where("field.prime"), settings.text("field.prime")}) !=
            *prime)
            throw InputError("{} differs from the prime that the firmware was built for; remove it",
                             settings.where("field.prime"));
    }
    return program;
}

/// `field.prime`; else the routines' own prime; else the protocol's.
BigInt choose_prime(Settings& settings, const routines::Program& program, Purpose purpose) {
    const std::string key = "field.prime";
    const bool built_in = !settings.has("workload.elf") && !settings.has("workload.routines");
    std::optional<BigInt> declared = routines::declared_prime(program, built_in);
    if (settings.has(key)) {
        BigInt prime = routines::evaluate_integer({settings.where(key), settings.text(key)});
        routines::check_prime(prime, settings.where(key));
        if (purpose == Purpose::run && declared && *declared != prime) {
            throw InputError("{} differs from the prime that the firmware's routines define; remove it",
                             settings.where(key));
        }
        return prime;
    }
    if (!declared && settings.has("workload.protocol")) declared = protocol_prime(settings);
    settings.resolve(key, declared ? to_hex(*declared) : std::string(fallback_prime));
    return declared ? *declared : routines::evaluate_integer({key, settings.text(key)});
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
    machine.falu.multipliers = settings.count("falu.multipliers");
    machine.falu.adders = settings.count("falu.adders");
    machine.falu.add_latency = settings.count("falu.add_latency");
    machine.falu.subtract_extra = settings.count("falu.subtract_extra");
    machine.falu.correction_extra = settings.count("falu.correction_extra");
    machine.falu.scale_latency = settings.count("falu.scale_latency");
    machine.falu.carry_compaction = settings.count("falu.carry_compaction");
    machine.falu.multiplier.kind = settings.text("multiplier.kind");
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

SocConfig soc_config(Settings& settings, routines::Partition partition, BigInt prime) {
    SocConfig config;
    config.model = &core_model(settings.text("cpu.core"));
    config.core = configured_core(settings, partition);
    const std::string& engine = settings.text("cpu.engine");
    config.engine = engine == "auto"         ? Engine::automatic
                    : engine == "translator" ? Engine::translator
                                             : Engine::interpreter;
    if (!settings.given("cpu.frequency_mhz"))
        settings.resolve("cpu.frequency_mhz", config.model->default_frequency_mhz);
    config.cpu_frequency_mhz = settings.get<double>("cpu.frequency_mhz");
    config.board = {settings.text("uart.input"),
                    settings.count("uart.baud"),
                    settings.text("workload.arguments"),
                    settings.get<bool>("simulation.dmi"),
                    static_cast<std::uint64_t>(settings.get<std::int64_t>("workload.seed")),
                    settings.count("memory.wait_states")};
    if (settings.has("uart.input_file"))
        config.board.console_input +=
            read_file(settings.files.emplace_back(settings.text("uart.input_file")), max_console_input_bytes);
    config.coprocessor = coprocessor_config(settings, std::move(prime));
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

Job::Labels labels_of(const Settings& settings) {
    const bool built_in = !settings.has("workload.elf");
    std::string workload;
    if (!built_in) {
        workload = std::filesystem::path(settings.text("workload.elf")).filename();
    } else if (settings.has("workload.protocol")) {
        workload = settings.text("workload.protocol");
    }
    if (settings.has("workload.operation")) workload += " " + settings.text("workload.operation");
    return {description_of(settings), printable(workload), printable(settings.text("power.technology")),
            built_in && settings.text("workload.partition") == "software"
                ? settings.text("workload.arithmetic")
                : ""};
}

}  // namespace

ScenarioJob prepare_job(Settings settings, Purpose purpose) {
    ScenarioJob job;
    const std::string first_file = settings.files.empty() ? "" : printable(settings.files[0]);
    job.trace = trace_config(settings);
    job.image = choose_firmware(settings, /*any_variant=*/purpose == Purpose::inspect);
    job.routines = load_routines(settings, job.image);
    job.partition = routines::partition_named(settings.text("workload.partition"));
    job.seed = settings.get<std::int64_t>("workload.seed");
    job.driver_polls = settings.text("workload.driver") == "poll";
    job.soc = soc_config(settings, job.partition, choose_prime(settings, job.routines, purpose));
    // In an inspection, the image may be a stand-in for another board.
    configure_bus(job.soc, settings, job.image && purpose != Purpose::inspect ? &*job.image : nullptr);
    for (const DeviceConfig& device : job.soc.devices) settings.files.push_back(device.library);
    configure_multiplier_rtl(job, settings);
    job.multiplier = checked_multiplier(job.soc.coprocessor, settings);
    configure_coprocessor_rtl(job, settings);
    choose_memory_sizes(job, settings, purpose);
    choose_technology(job, settings);
    job.clock_gating = settings.get<bool>("power.clock_gating") && !job.technology.is_fpga();
    job.soc.coprocessor.clock_gates = job.clock_gating;
    choose_clocks(job, settings);
    job.quantum_us = settings.get<double>("simulation.quantum_us");
    job.max_time_s = settings.get<double>("simulation.max_time_s");
    if (settings.has("power.interval_us")) job.power_interval_us = settings.get<double>("power.interval_us");
    if (job.image) job.variables = bind_variables(settings, *job.image);
    job.labels = labels_of(settings);
    job.origins = {first_file, settings.where("workload.partition"), settings.where("trace.routine"),
                   settings.where(job.trace.first_call != 1 ? "trace.call" : "trace.calls"),
                   settings.where("trace.signals")};
    job.settings = std::move(settings);
    return job;
}

}  // namespace isovp
