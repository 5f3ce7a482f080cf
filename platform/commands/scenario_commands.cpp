// `list` and `show`.
#include "platform/commands/answer.h"
#include "platform/host/output_file.h"
#include "platform/host/resources.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "platform/scenario/technology_file.h"
#include "platform/soc/address_listing.h"
#include "platform/views/json_report.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

/// As comments, so that the text stays a scenario.
std::string memory_map_text(const std::vector<MappedTarget>& targets) {
    TextTable table("llllr");
    table.add({"#", "first", "last", "device", "interrupt"});
    for (const auto& [name, start, size, interrupt] : targets) {
        table.add({"#", fmt::format("{:#010x}", start), fmt::format("{:#010x}", start + size - 1), name,
                   interrupt ? std::to_string(*interrupt) : ""});
    }
    return "\n# The memory map\n" + table.text();
}

boost::json::array memory_map_json(const std::vector<MappedTarget>& targets) {
    boost::json::array list;
    for (const auto& [name, start, size, interrupt] : targets) {
        boost::json::object entry = {{"name", name}, {"address", start}, {"size", size}};
        if (interrupt) entry["interrupt"] = *interrupt;
        list.push_back(std::move(entry));
    }
    return list;
}

}  // namespace

int list_command(const CommandOptions& options) {
    TextTable table("ll");
    boost::json::array scenarios;
    for (const std::string& name : resource_names("scenarios")) {
        const std::string description = description_of(load_settings(name, {}));
        table.add({name, description});
        scenarios.push_back({{"name", name}, {"description", description}});
    }
    Outputs outputs({});
    return answer(options, outputs, table.fitted_text(), {{"schema", json_schema}, {"scenarios", scenarios}});
}

int show_command(const ShowOptions& options) {
    const Settings settings = load_settings(options.scenario, options.overrides);
    const ScenarioJob job =
        prepare_job(settings, options.elf ? Purpose::inspect_image : purpose_for_figures(settings));
    Outputs outputs(job.settings.files);
    if (OutputFile* file = outputs.open("--elf", options.elf)) file->write(job.firmware().file);
    if (OutputFile* file = outputs.open("--technology", options.technology))
        file->write(technology_text(technology_name(job.settings)));
    require_utf8(job.settings);
    const std::vector<MappedTarget> map = list_addresses(job.soc, job.has_coprocessor());
    return answer(options, outputs, settings_as_toml(job.scenario) + memory_map_text(map),
                  {{"schema", json_schema},
                   {"config", config_json(job.scenario)},
                   {"memory_map", memory_map_json(map)}});
}

}  // namespace isovp
