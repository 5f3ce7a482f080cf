#include "platform/views/findings.h"

#include <fmt/format.h>

#include "platform/views/text_table.h"

namespace isovp {
namespace {

std::string stack_text(const CallStack& calls) {
    TextTable table("lll");
    for (const auto& [pc, function, location] : calls)
        table.add({fmt::format("  {:#010x}", pc), function.empty() ? "?" : function, location});
    return table.text();
}

}  // namespace

std::string place_text(const StackFrame& frame) {
    if (frame.function.empty()) return fmt::format("at {:#x}", frame.pc);
    return "in " + frame.function + (frame.location.empty() ? "" : " (" + frame.location + ")");
}

std::string findings_text(const Report& report) {
    std::string text;
    for (const Finding& misuse : report.misuse) {
        text += fmt::format("\nMisuse {}{}: {}\n{}", place_text(misuse.origin()),
                            misuse.count == 1 ? "" : fmt::format(", {} times", with_commas(misuse.count)),
                            misuse.message, stack_text(misuse.calls));
    }
    if (!report.fault) return text;
    text += "\nCall stack\n" + stack_text(report.fault->calls) + "\nLast instructions\n";
    for (const std::string& line : report.last_instructions) text += "  " + line + "\n";
    return text;
}

boost::json::object finding_json(const Finding& finding) {
    boost::json::array calls;
    for (const auto& [pc, function, location] : finding.calls)
        calls.push_back({{"pc", fmt::format("{:#x}", pc)}, {"function", function}, {"location", location}});
    return {{"kind", finding.kind},
            {"message", finding.message},
            {"function", finding.origin().function},
            {"location", finding.origin().location},
            {"count", finding.count},
            {"call_stack", calls}};
}

boost::json::array findings_json(const std::vector<Finding>& findings) {
    boost::json::array list;
    for (const Finding& finding : findings) list.push_back(finding_json(finding));
    return list;
}

}  // namespace isovp
