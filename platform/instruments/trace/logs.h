// The instruction trace and the bus trace: a line of text for each event in the trace's window.
#pragma once

#include <map>

#include "platform/cpu/cpu.h"
#include "platform/firmware/symbols.h"
#include "platform/instruments/trace/text_buffer.h"
#include "platform/instruments/trace/trace_window.h"

namespace isovp {

class TextLog : public Instrument {
public:
    TextLog(OutputFile& file, TraceWindow& window) : file_(file), text_(file), window_(window) {}

    void attach(RunView& run) override;
    std::string poll() override;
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

    /// A line starts with its cycle.
    TextBuffer& begin_line(Cycles cycle) { return text_.right_aligned(cycle, 10) << "  "; }
    void end_line(Cycles cycle);
    void write(Cycles cycle, std::string_view text);
    /// For text that belongs to no cycle. It does not count towards the limit of the file's size.
    void write_unlimited(std::string_view text);

    RunView& run() { return *run_; }
    TraceWindow& window() { return window_; }

private:
    OutputFile& file_;
    TextBuffer text_;
    TraceWindow& window_;
    RunView* run_ = nullptr;
    const Clock* clock_ = nullptr;
    double max_mb_ = 0;
    std::uint64_t bytes_at_limit_ = 0;
    std::string cut_;
};

class InstructionLog final : public TextLog, private InstructionObserver {
public:
    using TextLog::TextLog;

    void attach(RunView& run) override;
    void finish(Report& report) override;

private:
    /// What the lines of one instruction have in common.
    struct Listing {
        Instruction instruction;
        std::string text;  ///< up to the digits of its result
        std::size_t size_without_result = 0;
        RegisterNumber result = no_register;
        const Symbols::Function* function = nullptr;
        Listing* next = nullptr;  ///< that came after it last time
    };

    void before(const Instruction& instruction, Cycles now) override;
    void trapped(const TrapEvent& trap) override;
    Listing& listing_of(const Instruction& instruction);
    void write_pending(bool with_result);

    std::optional<Symbols> symbols_;
    std::map<std::pair<std::uint64_t, std::uint32_t>, Listing> listings_;  ///< by address and word
    Listing start_;
    Listing* last_ = &start_;
    std::optional<Cycles> pending_;  ///< the last one's cycle, until its result is known and it is written
    const Core* core_ = nullptr;
};

class BusLog final : public TextLog {
public:
    using TextLog::TextLog;

    void attach(RunView& run) override;
};

}  // namespace isovp
