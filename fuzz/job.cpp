// Each line as a `--set`, all the way to a job: the formulas of own units, the memory map and the clocks.
#include "fuzz/harness.h"
#include "platform/firmware/on_demand/protocol_image.h"
#include "platform/host/tool.h"
#include "platform/scenario/firmware_choice.h"
#include "platform/scenario/identity.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/rtl_settings.h"
#include "platform/scenario/scenario_job.h"

namespace {

using namespace isovp;

bool needs_files_or_tools(const Settings& settings) {
    if (uses_rtl(settings) || !paths_named_by(settings).empty()) return true;
    const std::optional<FirmwareVariant> variant = firmware_variant(settings);
    return variant && embedded_image(variant->protocol).empty();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const Settings toy = load_settings("sike-toy", {});
    may_refuse([&] {
        const Settings settings = with_overrides(toy, lines_of({data, data + size}));
        if (!needs_files_or_tools(settings)) prepare_job(settings, Purpose::inspect);
    });
    return 0;
}
