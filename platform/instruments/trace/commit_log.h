// The reference for an RTL test bench: each micro-operation in the trace's window with its raw values,
// between the RAM's content before and after. docs/reference/microcode.md gives the format.
#pragma once

#include "ip/fsm/issue_observer.h"
#include "platform/instruments/trace/logs.h"

namespace isovp {

class CommitLog final : public TextLog, private IssueObserver {
public:
    using TextLog::TextLog;

    /// Throws InputError if there is no coprocessor.
    void attach(RunView& run) override;
    void finish(Report& report) override;

private:
    void issued(const Issue& issue) override;
    void dispatched(Cycles cycle);
    void cpu_wrote(unsigned slot, Cycles cycle);

    /// Whether an event in that cycle gets a line. The first that does is preceded by the RAM's content.
    bool logs(Cycles cycle);
    void keep(unsigned slot, const Word* value);
    void write_ram(std::string_view label);
    const std::string& heading_of(const Issue& issue);
    void write_operands(TextBuffer& line, const Issue& issue) const;
    void write_slot(TextBuffer& line, char role, unsigned slot, const Word* value) const;

    CoprocessorMonitor* coprocessor_ = nullptr;
    /// The address, the unit and the operation; by address, and then by the number of the unit.
    std::vector<std::vector<std::string>> headings_;
    unsigned words_ = 0;
    std::vector<Word> ram_;  ///< as of the last line, or of now before the first
    bool begun_ = false;
};

}  // namespace isovp
