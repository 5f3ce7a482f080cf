#include "platform/commands/answer.h"
#include "platform/views/comparison.h"

namespace isovp {

int compare_command(const CompareOptions& options) {
    const std::string& a = options.reports[0];
    const std::string& b = options.reports[1];
    const boost::json::object first = read_report(a);
    const Comparison comparison = compare_reports(first, read_report(b));
    Outputs outputs(options.reports);
    return answer(options, outputs, comparison_text(comparison, a, b, options.full),
                  comparison_json(comparison));
}

}  // namespace isovp
