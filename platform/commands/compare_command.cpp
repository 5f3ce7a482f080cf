#include "platform/commands/commands.h"
#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/views/comparison.h"
#include "platform/views/json_text.h"

namespace isovp {

int compare_command(const CompareOptions& options) {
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
