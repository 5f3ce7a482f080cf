#include "platform/scenario/rtl_settings.h"

#include <filesystem>

#include "ip/core/error.h"
#include "platform/host/digest.h"
#include "platform/rtl/coprocessor_driver.h"
#include "platform/rtl/first_format.h"
#include "platform/rtl/folder_manifest.h"
#include "platform/rtl/own_multiplier.h"
#include "platform/scenario/rtl_multiplier_settings.h"
#include "platform/scenario/unit_settings.h"
#include "platform/scenario/workload.h"

namespace isovp {
namespace {

constexpr std::int64_t default_rtl_timeout = 1'000'000;
constexpr std::string_view kinds_with_rtl = "montgomery, systolic, barrett, ffm2, radix";

/// A setting that the reference RTL cannot honour, and the values that it can.
struct RtlLimit {
    std::string key;
    std::string allowed;
};

std::optional<RtlLimit> exceeded_limit_beside_kind(const Job& job) {
    if (!job.has_coprocessor()) return RtlLimit{"workload.partition", "field, curve or controller"};
    if (job.soc.core.command_link) return RtlLimit{"coprocessor.link", "bus"};

    // Each of the four sums of the post-processor of `ffm2` needs a cycle.
    const Parameters& parameters = job.soc.coprocessor.machine.falu.multiplier.parameters;
    if (const auto post = parameters.find("post_cycles"); post != parameters.end() && post->second < 4)
        return RtlLimit{"multiplier.post_cycles", "4 or more"};

    // The result buffer has an entry for each place in a pipeline, and compares them all in every cycle.
    constexpr unsigned most_units = 16;
    constexpr Cycles longest_latency = 16;
    struct Range {
        const char* key;
        std::uint64_t value;
        std::uint64_t lowest;
        std::uint64_t highest;
    };
    const Machine& machine = job.soc.coprocessor.machine;
    const FaluConfig& falu = machine.falu;
    for (const auto& [key, value, lowest, highest] :
         {Range{"ram.latency", machine.ram_latency, 1, longest_latency},
          Range{"falu.multipliers", falu.multipliers, 1, most_units},
          Range{"falu.adders", falu.adders, 1, most_units / 4},
          Range{"falu.add_latency", falu.add_latency, 1, longest_latency},
          Range{"falu.subtract_extra", falu.subtract_extra, 0, longest_latency / 4},
          Range{"falu.correction_extra", falu.correction_extra, 0, longest_latency / 4}}) {
        if (value < lowest || value > highest) return RtlLimit{key, fmt::format("{} to {}", lowest, highest)};
    }
    return std::nullopt;
}

std::optional<RtlLimit> exceeded_rtl_limit(const Job& job) {
    if (job.has_coprocessor() && job.multiplier->rtl_parameters().empty() && !job.soc.rtl.multiplier)
        return RtlLimit{multiplier_kind_key, fmt::format("{} or rtl", kinds_with_rtl)};
    return exceeded_limit_beside_kind(job);
}

CoprocessorRtl coprocessor_rtl(const Settings& settings) {
    const std::string check = "coprocessor.rtl_check";
    const std::string timeout = "coprocessor.rtl_timeout_cycles";
    CoprocessorRtl rtl{settings.where("coprocessor.rtl"),
                       names_rtl_folder(settings) ? settings.text("coprocessor.rtl") : "",
                       !settings.has(check) || settings.text(check) == "cycles",
                       static_cast<Cycles>(settings.has(timeout) ? settings.get<std::int64_t>(timeout)
                                                                 : default_rtl_timeout),
                       static_cast<std::uint64_t>(settings.get<std::int64_t>("workload.seed"))};
    const std::optional<FolderManifest> folder =
        rtl.folder.empty() ? std::nullopt : read_folder_manifest(rtl.folder);
    if (!folder || folder->format != first_folder_format) return rtl;
    if (rtl.checks_cycles && settings.has(check)) {
        throw InputError(
            "{} is cycles, but the folder's modules are those of release 0.1, whose timing is another; set "
            "it to values",
            settings.where(check));
    }
    rtl.is_of_first_format = true;
    rtl.checks_cycles = false;
    return rtl;
}

RtlInputs inputs_of(const RtlLibrary& library, const std::string& data_folder) {
    RtlInputs inputs{library.digest(), {}, !library.reads_later()};
    for (const auto& [name, path] : library.data_files(data_folder)) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(path, ignored)) {
            inputs.digest = sha256(inputs.digest + name + sha256_of_file(path));
            inputs.files.push_back(path);
        } else if (std::filesystem::exists(path, ignored)) {
            inputs.complete = false;  // a pipe or a device
        }
    }
    return inputs;
}

void require_reference_rtl(const Job& job, const Settings& settings) {
    const std::optional<RtlLimit> limit = exceeded_rtl_limit(job);
    if (!limit) return;
    throw InputError("{} is {}, but the coprocessor's RTL takes only {}; change it",
                     settings.where(limit->key), toml_text(settings.value(limit->key)), limit->allowed);
}

}  // namespace

bool uses_rtl(const Settings& settings) {
    return settings.text(multiplier_kind_key) == rtl_kind_name || settings.has("coprocessor.rtl");
}

bool names_rtl_folder(const Settings& settings) {
    return settings.has("coprocessor.rtl") && settings.text("coprocessor.rtl") != "reference";
}

void configure_coprocessor_rtl(Job& job, const Settings& settings) {
    if (!settings.has("coprocessor.rtl")) return;
    refuse_own_units(job, settings);
    require_reference_rtl(job, settings);
    CoprocessorRtl& rtl = job.soc.rtl.coprocessor.emplace(coprocessor_rtl(settings));
    // The user's multiplier then runs as a part of that RTL, and not beside the model.
    if (const std::optional<MultiplierRtl> own = std::exchange(job.soc.rtl.multiplier, std::nullopt))
        rtl.own_multiplier = own_multiplier_files(*own);
}

Settings with_coprocessor_rtl(Settings settings) {
    if (!settings.has("coprocessor.rtl")) settings.supply("coprocessor.rtl", std::string("reference"));
    return settings;
}

// Only the reference depends on the rest of the job, whose sizes are its parameters.
RtlInputs rtl_inputs(const Settings& settings) {
    if (!uses_rtl(settings)) return {};
    try {
        if (settings.text(multiplier_kind_key) == rtl_kind_name && !names_rtl_folder(settings)) {
            const Workload workload = load_workload(settings, Purpose::inspect);
            const MultiplierRtl design = multiplier_rtl(workload.settings, workload.prime);
            return inputs_of(RtlLibrary::of(design.sources), design.data_folder());
        }
        const CoprocessorRtl rtl = coprocessor_rtl(settings);
        if (!rtl.folder.empty()) return inputs_of(coprocessor_library(rtl, {}, {}), rtl.folder);
        const ScenarioJob job = prepare_job(settings);
        return {coprocessor_library(rtl, job.soc.coprocessor, *job.build_rom()).digest()};
    } catch (const InputError&) {
        return {};
    }
}

bool has_rtl_around_multiplier(const Job& job) {
    return job.soc.coprocessor.interlocks && !exceeded_limit_beside_kind(job);
}

void require_interlocks(const Job& job, const Settings& settings) {
    if (job.soc.coprocessor.interlocks) return;
    throw InputError("{} is false, but the coprocessor's RTL has them; set it to true",
                     settings.where("coprocessor.interlocks"));
}

void require_synthesizable(const Job& job, const Settings& settings, bool whole) {
    if (whole) {
        job.firmware();
        return require_interlocks(job, settings);
    }
    if (job.soc.rtl.multiplier || !job.multiplier->rtl_parameters().empty()) return;
    throw InputError("{} is {}, which has no RTL; choose {}, or rtl for your own",
                     settings.where(multiplier_kind_key), settings.text(multiplier_kind_key), kinds_with_rtl);
}

}  // namespace isovp
