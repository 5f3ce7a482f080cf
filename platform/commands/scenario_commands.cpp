// `list` and `show`.
#include "platform/cli/commands.h"
#include "platform/cli/outputs.h"
#include "platform/host/resources.h"
#include "platform/report/json_report.h"
#include "platform/report/json_text.h"
#include "platform/report/text_table.h"
#include "platform/scenario/job.h"
#include "platform/scenario/loader.h"

namespace isovp {
namespace {

/// The text goes to standard output, unless the JSON does.
int answer(const Options& options, Outputs& outputs, const std::string& text,
           const boost::json::object& json) {
    if (OutputFile* file = outputs.open("--json", options.json)) file->write(json_text(json));
    if (!outputs.takes_standard_output()) outputs.print(text);
    outputs.commit();
    return 0;
}

}  // namespace

int list_command(const Options& options) {
    TextTable table("ll");
    boost::json::array scenarios;
    for (const std::string& name : resource_names("scenarios")) {
        const std::string description = load_settings(name, {}).text("description");
        table.add({name, description});
        scenarios.push_back({{"name", name}, {"description", description}});
    }
    Outputs outputs({});
    return answer(options, outputs, table.text(), {{"schema", json_schema}, {"scenarios", scenarios}});
}

int show_command(const Options& options) {
    const Job job = prepare_job(load_settings(options.scenario, options.overrides), Purpose::inspect);
    Outputs outputs(job.settings.files);
    if (OutputFile* file = outputs.open("--elf", options.elf)) file->write(job.firmware().file);
    for (const std::string& key : job.settings.keys()) {
        if (const std::string value = toml_text(job.settings.value(key)); !is_utf8(value))
            throw InputError("{} is not UTF-8, so TOML cannot hold it: {}; rename the file or its folder",
                             key, printable(value));
    }
    return answer(options, outputs, settings_as_toml(job.settings),
                  {{"schema", json_schema}, {"config", config_json(job.settings)}});
}

}  // namespace isovp
