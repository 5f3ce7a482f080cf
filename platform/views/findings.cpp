#include "platform/views/findings.h"

#include <fmt/format.h>

#include "platform/views/rom/microword.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

std::string stack_text(const CallStack& calls) {
    TextTable table("lll");
    for (const auto& [pc, function, location] : calls)
        table.add({fmt::format("  {:#010x}", pc), function.empty() ? "?" : function, location});
    return table.text();
}

std::string operation_text(const IssuedOperation& operation) {
    return fmt::format("{}  {:06x}  {:<12} {}", operation.cycle, operation.address,
                       name_of(operation.op.opcode), operands_text(operation.op));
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
    if (report.rtl && !report.rtl->last_operations.empty()) {
        text += "\nLast micro-operations: cycle, ROM address, operation\n";
        for (const IssuedOperation& operation : report.rtl->last_operations)
            text += "  " + operation_text(operation) + "\n";
    }
    if (report.stopped_at) text += "\nCall stack\n" + stack_text(report.stopped_at->calls);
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

std::string rtl_text(const RtlOutcome& rtl) {
    return fmt::format("{} results checked, in {} cycles{}", with_commas(rtl.results_checked),
                       with_commas(rtl.cycles),
                       rtl.corner_cases == 0 ? "" : fmt::format(", and {} corner cases", rtl.corner_cases));
}

boost::json::object rtl_json(const RtlOutcome& rtl) {
    boost::json::object result = {{"cycles", rtl.cycles}, {"results_checked", rtl.results_checked}};
    if (rtl.corner_cases != 0) result["corner_cases"] = rtl.corner_cases;
    boost::json::array operations;
    for (const IssuedOperation& operation : rtl.last_operations)
        operations.emplace_back(operation_text(operation));
    if (!operations.empty()) result["last_operations"] = operations;
    return result;
}

boost::json::array findings_json(const std::vector<Finding>& findings) {
    boost::json::array list;
    for (const Finding& finding : findings) list.push_back(finding_json(finding));
    return list;
}

}  // namespace isovp
