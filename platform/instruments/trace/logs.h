// The instruction trace and the bus trace: a line of text for each event in the trace's window.
#pragma once

#include "platform/cpu/cpu.h"
#include "platform/debug/symbols.h"
#include "platform/host/files.h"
#include "platform/trace/trace_window.h"

namespace isovp {

class TextLog : public Instrument {
public:
    TextLog(OutputFile& file, TraceWindow& window) : file_(file), window_(window) {}

    void attach(Soc& soc) override;
    std::string poll() override { return file_.failed() ? "a trace could not be written" : ""; }
    void finish(Report& report) override;

protected:
    /// Cycles are the CPU's, unless this says otherwise.
    void count_cycles_of(const Clock& clock) { clock_ = &clock; }

    bool is_early(Cycles cycle) const { return clock_->time_of(cycle) < window_.span().start; }
    bool is_past(Cycles cycle) const {
        return !cut_.empty() || clock_->time_of(cycle) >= window_.span().stop;
    }

    /// For an event of the CPU.
    bool wants(Cycles cycle);

    /// It starts the line with the cycle.
    void write(Cycles cycle, const std::string& text);
    Soc& soc() { return *soc_; }
    OutputFile& file() { return file_; }

private:
    OutputFile& file_;
    TraceWindow& window_;
    Soc* soc_ = nullptr;
    const Clock* clock_ = nullptr;
    double max_mb_ = 0;
    std::uint64_t bytes_ = 0;
    std::string cut_;
};

class InstructionLog final : public TextLog, private InstructionObserver {
public:
    using TextLog::TextLog;

    void attach(Soc& soc) override;
    std::string poll() override;
    void finish(Report& report) override;

private:
    void before(const Instruction& instruction, Cycles now) override;
    void trapped(const Trap& trap) override;
    void write_pending(bool with_result);

    std::optional<Symbols> symbols_;
    const Symbols::Function* function_ = nullptr;
    std::optional<Instruction> pending_;  ///< it is written once its result is known
    Cycles pending_cycle_ = 0;
};

class BusLog final : public TextLog {
public:
    using TextLog::TextLog;

    void attach(Soc& soc) override;
};

}  // namespace isovp
