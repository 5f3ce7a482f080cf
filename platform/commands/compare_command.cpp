#include "platform/cli/commands.h"
#include "platform/cli/outputs.h"
#include "platform/report/comparison.h"
#include "platform/report/json_text.h"

namespace isovp {

int compare_command(const Options& options) {
    const std::string& a = options.reports[0];
    const std::string& b = options.reports[1];
    const boost::json::object first = read_report(a);
    const Comparison comparison = compare_reports(first, read_report(b));
    Outputs outputs(options.reports);
    if (OutputFile* file = outputs.open("--json", options.json))
        file->write(json_text(comparison_json(comparison)));
    if (!outputs.takes_standard_output()) outputs.print(comparison_text(comparison, a, b, options.full));
    outputs.commit();
    return 0;
}

}  // namespace isovp
