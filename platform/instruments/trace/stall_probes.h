// Why the units idle: the micro-operation that is next to issue, its source line, and the result that it
// waits for.
#pragma once

#include "ip/fsm/coprocessor_monitor.h"

namespace isovp {

class StallProbes final : private IssueObserver {
public:
    StallProbes(CoprocessorMonitor& coprocessor, unsigned slots, ProbeListener& listener);

    /// They show nothing until this turns them on.
    void follow(bool on);

private:
    std::vector<std::string> name_lines();
    void issued(const Issue& issue) override;
    /// A wait is published when it begins, since the trace may be written past that cycle before it ends.
    void come_to(std::uint32_t address);
    unsigned line_code(std::uint32_t address) const;

    CoprocessorMonitor& coprocessor_;
    bool wanted_ = false;
    bool follows_ = false;
    std::vector<unsigned> line_codes_;    ///< by address; 0 for a word that has no line
    std::vector<std::uint32_t> writers_;  ///< by slot, the address of the word that wrote it last
    Probe operation_;
    Probe line_;
    Probe awaited_slot_;
    Probe awaited_line_;
};

}  // namespace isovp
