#include "platform/scenario/physical_settings.h"

#include "ip/core/error.h"
#include "platform/host/resources.h"
#include "platform/host/text/printable.h"
#include "platform/scenario/technology_file.h"

namespace isovp {
namespace {

struct StatedSetting {
    const char* key;
    Setting::Type type;
    double minimum;
    double maximum;
    const char* help;
    std::optional<double> StatedFigures::*figure;
};

constexpr std::array<StatedSetting, 6> stated_settings = {{
    {"multiplier.dsp", Setting::Type::integer, 0, 1e6, "Your own figure for one multiplier: its DSP blocks",
     &StatedFigures::dsp},
    {"multiplier.luts", Setting::Type::integer, 0, 1e8, "Its LUTs", &StatedFigures::luts},
    {"multiplier.flip_flops", Setting::Type::integer, 0, 1e8, "Its flip-flops", &StatedFigures::flip_flops},
    {"multiplier.mm2", Setting::Type::number, 0, 1e4, "Its area in an ASIC technology", &StatedFigures::mm2},
    {"multiplier.energy_pj", Setting::Type::number, 0, 1e9, "The energy of a product, with its clock",
     &StatedFigures::energy_pj},
    {"multiplier.max_mhz", Setting::Type::number, 0.1, 10000, "Its highest clock", &StatedFigures::max_mhz},
}};

const std::string voltage_key = "power.voltage";

void check_microcontroller(const Job& job, const Settings& settings, const std::string& core) {
    if (core.empty() || (job.soc.core.name == core && job.partition == routines::Partition::software)) return;
    throw InputError(
        "{} is {}, which describes a {} in the partition software, not a {} in the partition {}; set those "
        "two, or choose another technology",
        settings.where(technology_key), printable(technology_name(settings)), printable(core),
        job.soc.core.name, routines::name_of(job.partition));
}

void note_infeasible(Job& job, const std::string& reason) {
    job.warnings.push_back(reason);
    job.infeasible.push_back(reason);
}

}  // namespace

std::vector<Setting> stated_figure_settings() {
    std::vector<Setting> table;
    table.reserve(stated_settings.size());
    for (const StatedSetting& row : stated_settings)
        table.push_back({row.key, row.type, {}, row.help, row.minimum, row.maximum});
    return table;
}

StatedFigures stated_figures(const Settings& settings) {
    StatedFigures figures;
    for (const StatedSetting& row : stated_settings) {
        if (!settings.has(row.key)) continue;
        figures.*row.figure =
            row.type == Setting::Type::integer ? settings.count(row.key) : settings.get<double>(row.key);
    }
    return figures;
}

void choose_technology(Job& job, const Settings& settings) {
    const std::string& name = technology_name(settings);
    const TechnologyFile file = load_technology(name);
    const Technology& technology = file.technology;
    check_microcontroller(job, settings, technology.microcontroller_core);
    if (!file.note.empty()) job.warnings.push_back(file.note);
    if (settings.has(voltage_key) && technology.nominal_v == 0) {
        throw InputError("{}: {} does not give its own supply; add supply.nominal.v to it",
                         settings.where(voltage_key), printable(name));
    }
    const double volts =
        settings.has(voltage_key) ? settings.get<double>(voltage_key) : technology.default_supply_v();
    if (settings.has(voltage_key) && volts <= technology.threshold_v) {
        throw InputError("{} must be above the threshold of {}, which is {} V; raise it",
                         settings.where(voltage_key), printable(name), technology.threshold_v);
    }
    job.technology = volts == 0 ? technology : technology.at_voltage(volts);
}

void choose_clocks(Job& job, const Settings& settings) {
    const std::string& key = coprocessor_clock_key;
    CoprocessorConfig& config = job.soc.coprocessor;
    ClockLimits limits = clock_limits(config, *job.multiplier, job.technology);
    if (job.soc.keccak) add_keccak_limit(limits, *job.soc.keccak, !job.has_coprocessor(), job.technology);
    job.clock_limits = limits;
    const bool highest = std::holds_alternative<std::string>(settings.value(key));
    config.frequency_mhz = highest ? limits.coprocessor_mhz : settings.get<double>(key);

    const bool has_voltage = settings.has(voltage_key);
    const std::string place = printable(technology_name(settings)) +
                              (has_voltage ? fmt::format(" at {} V", settings.get<double>(voltage_key)) : "");
    if ((job.has_coprocessor() || job.soc.keccak) && config.frequency_mhz > limits.coprocessor_mhz) {
        note_infeasible(
            job, fmt::format("The coprocessor's {} MHz is above the estimated {} MHz of its {} in {}; set {} "
                             "to max{}{}.",
                             config.frequency_mhz, limits.coprocessor_mhz, limits.slowest_part, place, key,
                             limits.remedy.empty() ? "" : ", or ", limits.remedy));
    }
    // At the default supply the CPU's clock is taken as given, since its pipeline is not modelled.
    if (!has_voltage || settings.get<double>(voltage_key) >= job.technology.default_supply_v()) return;
    const double core_mhz = core_limit_mhz(job.soc.core, job.technology);
    if (job.soc.cpu_frequency_mhz <= core_mhz) return;
    note_infeasible(
        job, fmt::format("The CPU's {} MHz is above its estimated {} MHz in {}; lower cpu.frequency_mhz.",
                         job.soc.cpu_frequency_mhz, core_mhz, place));
}

std::optional<Technology> technology_for_library(const Settings& settings, const std::string& library,
                                                 double supply_v, Texts& notes) {
    if (settings.has(voltage_key))
        notes.emplace_back(
            "power.voltage has no effect here, since the library's tables hold for its own supply.");
    const bool given = settings.given(technology_key);
    for (const std::string& name :
         given ? Texts{technology_name(settings)} : resource_names("technologies")) {
        const Technology technology = load_technology(name).technology;
        if (technology.library != library && !given) continue;
        notes.push_back(
            fmt::format("The model's coefficients are those of {}{}.", printable(name),
                        technology.library == library ? "" : ", which was not measured on this library"));
        return technology.nominal_v != 0 && supply_v > technology.threshold_v
                   ? technology.at_voltage(supply_v)
                   : technology;
    }
    return std::nullopt;
}

}  // namespace isovp
