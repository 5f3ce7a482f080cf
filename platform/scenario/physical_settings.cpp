#include "platform/scenario/physical_settings.h"

#include "ip/core/error.h"
#include "platform/host/resources.h"
#include "platform/host/text/printable.h"
#include "platform/scenario/published_design.h"
#include "platform/scenario/rtl_settings.h"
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
    {"dsp", Setting::Type::integer, 0, 1e6, "Your own figure for one multiplier: its DSP blocks",
     &StatedFigures::dsp},
    {"luts", Setting::Type::integer, 0, 1e8, "Its LUTs", &StatedFigures::luts},
    {"flip_flops", Setting::Type::integer, 0, 1e8, "Its flip-flops", &StatedFigures::flip_flops},
    {"mm2", Setting::Type::number, 0, 1e4, "Its area in an ASIC technology", &StatedFigures::mm2},
    {"energy_pj", Setting::Type::number, 0, 1e9, "The energy of a product, with its clock",
     &StatedFigures::energy_pj},
    {"max_mhz", Setting::Type::number, 0.1, 10000, "Its highest clock", &StatedFigures::max_mhz},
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

/// Of a part and a built-in technology, the one that was given later holds. The command line's never gives
/// way.
std::string choose_part(Job& job, const Settings& settings) {
    const std::string& name = technology_name(settings);
    if (!settings.has(part_key)) return name;
    const FpgaPart& part = fpga_part_named(settings.text(part_key), settings.where(part_key));
    const bool is_built_in = !resource_content("technologies", name).empty();
    const bool part_is_later = settings.entry(part_key).serial > settings.entry(technology_key).serial;
    if (is_built_in && part_is_later && !settings.is_override(technology_key)) {
        job.part = &part;
        return std::string(part.technology);
    }
    if (is_built_in ? name == part.technology : load_technology(name).technology.is_fpga()) {
        job.part = &part;
    } else if (part_is_later || settings.is_override(part_key)) {
        throw InputError("{} is {}, which needs {} or a file of an FPGA, but {} is {}; remove one of them",
                         settings.where(part_key), part.name, part.technology, technology_key,
                         printable(name));
    }
    return name;
}

double chosen_supply_v(Job& job, const Settings& settings, const Technology& technology) {
    if (!settings.has(voltage_key)) return technology.default_supply_v();
    const std::string& name = job.labels.technology;
    if (technology.nominal_v == 0) {
        throw InputError("{}: {} does not give its own supply; add supply.nominal.v to it",
                         settings.where(voltage_key), name);
    }
    const double volts = settings.get<double>(voltage_key);
    if (volts <= technology.threshold_v) {
        throw InputError("{} must be above the threshold of {}, which is {} V; raise it",
                         settings.where(voltage_key), name, technology.threshold_v);
    }
    if (const auto [lowest, highest] = technology.working_supplies_v(); volts < lowest || volts > highest) {
        note_infeasible(job, fmt::format("A supply of {} V is outside the {} to {} V of {}; change {}.",
                                         volts, lowest, highest, name, voltage_key));
    }
    return volts;
}

/// As in "asic45 at 0.7 V".
std::string operating_point(const Job& job, const Settings& settings) {
    return job.labels.technology +
           (settings.has(voltage_key) ? fmt::format(" at {} V", settings.get<double>(voltage_key)) : "");
}

void choose_coprocessor_clock(Job& job, const Settings& settings) {
    const std::string& key = coprocessor_clock_key;
    const ClockLimits& limits = job.clock_limits;
    double& mhz = job.soc.coprocessor.frequency_mhz;
    const bool highest = std::holds_alternative<std::string>(settings.value(key));
    mhz = highest ? limits.coprocessor_mhz : settings.get<double>(key);
    if ((!job.has_coprocessor() && !job.soc.keccak) || mhz <= limits.coprocessor_mhz) return;
    if (!settings.given(key)) {
        mhz = limits.coprocessor_mhz;
    } else if (!is_published_clock(mhz, settings, job.soc.coprocessor.prime)) {
        note_infeasible(
            job, fmt::format("The coprocessor's {} MHz is above the estimated {} MHz of its {} in {}; set {} "
                             "to max{}{}.",
                             mhz, limits.coprocessor_mhz, limits.slowest_part, operating_point(job, settings),
                             key, limits.remedy.empty() ? "" : ", or ", limits.remedy));
    }
}

void choose_flash_wait_states(Job& job, const Settings& settings) {
    const std::string key = "memory.wait_states";
    const CoreModel& model = *job.soc.model;
    if (model.wait_states_at == nullptr) return;
    const double mhz = job.soc.cpu_frequency_mhz;
    const unsigned needed = std::min(model.wait_states_at(mhz), model.max_wait_states);
    if (!settings.given(key)) {
        job.soc.board.flash_wait_states = needed;
    } else if (settings.count(key) < needed) {
        note_infeasible(
            job, fmt::format("At {} MHz the flash needs more wait states; set {} to {}, or remove it.", mhz,
                             key, needed));
    }
}

void choose_cpu_clock(Job& job, const Settings& settings) {
    const std::string key = "cpu.frequency_mhz";
    double& mhz = job.soc.cpu_frequency_mhz;
    if (const double rated_mhz = job.soc.model->rated_mhz; rated_mhz != 0) {
        if (mhz > rated_mhz) {
            note_infeasible(
                job, fmt::format("The CPU's {} MHz is above the {} MHz for which the {} is rated; lower {}.",
                                 mhz, rated_mhz, job.soc.core.name, key));
        }
        return choose_flash_wait_states(job, settings);
    }
    const CoreLimit limit = core_limit(job.soc.core, job.technology);
    if (!settings.given(key)) mhz = std::min(mhz, limit.mhz);
    if (mhz <= limit.mhz) return;
    note_infeasible(
        job, fmt::format("The CPU's {} MHz is above the estimated {} MHz of its {} in {}; lower {}{}{}.", mhz,
                         limit.mhz, limit.slowest_part, operating_point(job, settings), key,
                         limit.remedy.empty() ? "" : ", or ", limit.remedy));
}

}  // namespace

std::vector<Setting> stated_figure_settings(const std::string& table) {
    std::vector<Setting> rows;
    rows.reserve(stated_settings.size());
    for (const StatedSetting& row : stated_settings)
        rows.push_back({table + row.key, row.type, {}, row.help, row.minimum, row.maximum});
    return rows;
}

StatedFigures stated_figures(const Settings& settings, const std::string& table) {
    StatedFigures figures;
    for (const StatedSetting& row : stated_settings) {
        const std::string key = table + row.key;
        if (!settings.has(key)) continue;
        figures.*row.figure =
            row.type == Setting::Type::integer ? settings.count(key) : settings.get<double>(key);
    }
    return figures;
}

std::string choose_technology(Job& job, const Settings& settings) {
    std::string name = choose_part(job, settings);
    job.labels.technology = printable(name);
    auto [technology, note] = load_technology(name);
    check_microcontroller(job, settings, technology.microcontroller_core);
    if (!note.empty()) job.warnings.push_back(note);
    if (job.part != nullptr) technology.device_uw = job.part->static_w * 1e6;
    const double volts = chosen_supply_v(job, settings, technology);
    job.technology = volts == 0 ? technology : technology.at_voltage(volts);
    return name;
}

void choose_clocks(Job& job, const Settings& settings) {
    job.clock_limits = clock_limits(job.soc.coprocessor, *job.multiplier, job.technology);
    if (job.soc.keccak)
        add_keccak_limit(job.clock_limits, *job.soc.keccak, !job.has_coprocessor(), job.technology);
    choose_coprocessor_clock(job, settings);
    choose_cpu_clock(job, settings);
}

void choose_basis(Job& job) {
    job.has_controller_rtl = has_rtl_around_multiplier(job);
    if (!job.has_controller_rtl) return;
    const StatedFigures& stated = job.soc.coprocessor.machine.falu.multiplier.stated;
    const bool has_stated_area =
        job.technology.has_areas() ? stated.mm2.has_value() : stated.luts && stated.dsp;
    if (has_stated_area) job.basis = Basis::stated;
    if (!job.multiplier->rtl_parameters().empty())
        job.basis = job.soc.coprocessor.machine.own_units.empty() ? Basis::rtl : Basis::stated;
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
