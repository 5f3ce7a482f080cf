#include "platform/scenario/idle_settings.h"

#include "ip/core/error.h"
#include "platform/compiler/partition.h"
#include "platform/host/text/scan.h"

namespace isovp {
namespace {

struct OptionalPart {
    Texts key_starts;
    std::string chosen_by;
    std::string choices;
    bool present;
};

std::vector<OptionalPart> optional_parts(const Settings& settings) {
    using routines::Partition;
    const std::string key = "workload.partition";
    const Partition partition = routines::partition_named(settings.text(key));
    const bool has_keccak = settings.text("workload.hash") == "keccak";
    const bool is_highest = std::holds_alternative<std::string>(settings.value(coprocessor_clock_key));
    const std::string with_coprocessor = "field, curve or controller";
    return {
        {{"workload.arithmetic"}, key, "software", partition == Partition::software},
        {{"vector."}, key, "vector", partition == Partition::vector},
        {{"board.button_s"}, "cpu.core", "cortex-m4", settings.text("cpu.core") == "cortex-m4"},
        {{"keccak."}, "workload.hash", "keccak", has_keccak},
        {{"workload.driver", "coprocessor.link", "coprocessor.overlap", "coprocessor.interlocks",
          "coprocessor.queue_depth", "rom.", "ram.", "falu.", "multiplier."},
         key,
         with_coprocessor,
         routines::has_coprocessor(partition)},
        {{coprocessor_clock_key},
         key,
         with_coprocessor,
         routines::has_coprocessor(partition) || has_keccak || is_highest},
        {{"coprocessor.rtl_"}, "coprocessor.rtl", "reference or a folder", settings.has("coprocessor.rtl")},
    };
}

}  // namespace

void refuse_idle_settings(const Settings& settings) {
    for (const OptionalPart& part : optional_parts(settings)) {
        if (part.present || settings.is_override(part.chosen_by)) continue;
        for (const Setting& setting : settings.table()) {
            if (settings.is_override(setting.key) && setting.fallback != settings.value(setting.key) &&
                starts_with_any(setting.key, part.key_starts)) {
                throw InputError("{} has no effect unless {} is {}; set that too, or remove it",
                                 settings.where(setting.key), part.chosen_by, part.choices);
            }
        }
    }
}

}  // namespace isovp
