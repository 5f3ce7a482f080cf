// Runs the microcode of one command. It can pause at any cycle and go on later, with the same outcome.
#pragma once

#include <cstring>
#include <optional>

#include "ip/fsm/datapath.h"
#include "ip/fsm/issue_observer.h"
#include "ip/fsm/own_unit.h"
#include "ip/fsm/registers.h"
#include "ip/fsm/scoreboard.h"
#include "ip/fsm/timing_memo.h"
#include "ip/fsm/work_bound.h"

namespace isovp {

using Arguments = std::array<std::int32_t, max_arguments>;

/// How far the controller is to work.
struct WorkLimit {
    Cycles cycle;
    /// The host is much quicker on a whole straight run or command than on its parts. So it may stop before
    /// one that ends beyond that cycle, if nobody will look at more than the queue and STATUS.
    bool may_lag = false;
};

class Sequencer {
public:
    /// Operations reach the FALU through a socket. The reference stands for the lines that tell when a unit
    /// is free. `formulas` are those of the machine's own units, and must outlive it.
    Sequencer(const Clock& clock, const Machine& machine, unsigned slots, const Falu& falu,
              const std::vector<UnitFormula>& formulas);

    Datapath& datapath() { return datapath_; }
    const Datapath& datapath() const { return datapath_; }
    Scoreboard& scoreboard() { return scoreboard_; }
    const Scoreboard& scoreboard() const { return scoreboard_; }
    const std::vector<OwnUnit>& own_units() const { return own_units_; }

    /// Observers slow it down. Neither may be called while a micro-operation issues.
    void add_observer(IssueObserver& observer);
    void remove_observer(IssueObserver& observer);

    /// From now on it remembers the timing of straight runs and of commands, if the design and the probes
    /// allow that. Call it when the sockets are bound, and whenever the probes have changed.
    void remember_timing(const RomImage& rom);

    void start(CommandRun command, std::uint32_t address, const Arguments& arguments) {
        command_ = command;
        pc_ = address;
        is_at_start_ = true;
        bound_.start();
        result_ = 0;
        fault_ = Fault::none;
        ++rom_words_read_;  // the fetch is a word ahead
        std::memcpy(&registers_[1], arguments.data(), sizeof arguments);
    }

    /// Issues the micro-operations that are ready before the limit. Returns whether the command has issued
    /// its last.
    bool run(WorkLimit limit);

    /// The same with less work for the host. It needs `allows_fast_path`, and one of the commands that QUICK
    /// can name.
    bool run_single(Cycles limit);
    bool allows_fast_path() const { return allows_fast_path_ && datapath_.allows_fast_path(); }

    /// For a reset, when `run` has paused: a word that has reached the execute stage ends, and then the
    /// command does.
    void cancel();

    /// These tell how the last command ended.
    Fault fault() const { return fault_; }
    std::int32_t result() const { return result_; }
    Cycles work_bound() const { return bound_.cycles(); }

    /// Of the micro-operation that is issuing, or is the next to.
    std::uint32_t address() const { return pc_; }
    const IntegerRegisters& registers() const { return registers_; }

    std::uint64_t rom_words_read() const { return rom_words_read_; }
    void connect(ProbeListener& listener, const Clock& clock);

private:
    enum class Step { issued, paused, failed, ended };

    std::uint32_t slot(std::uint8_t base, std::uint16_t offset) const { return registers_[base] + offset; }
    std::uint32_t operand_c(const MicroOp& op) const { return registers_[op.rc] + op.immediate; }

    template <class Policy>
    [[gnu::flatten, gnu::noinline]] bool issue_until(WorkLimit limit);
    template <class Policy>
    Step perform(const MicroOp& op, Cycles limit);
    Step perform_observed(const MicroOp& op, Cycles limit);
    template <class Policy>
    Step compute(const MicroOp& op, FieldOperation operation, bool from_rom, Cycles limit);
    Step test(const MicroOp& op, Cycles limit);
    Step feed(const MicroOp& op, Cycles limit);
    Step collect(const MicroOp& op, Cycles limit);
    template <class Policy>
    bool is_ready(unsigned d, unsigned a, unsigned b, Cycles limit);
    template <class Policy>
    void await_port(FieldOperation operation, unsigned slots_read);
    template <class Policy>
    Step control(const MicroOp& op, Cycles limit);
    bool is_watched() const;
    bool compare_with_prime(const Word* plain);
    Step stop(Fault fault);
    bool finish_early(Cycles limit);

    // sequencer_memo.cpp
    Step start_remembered(WorkLimit limit);
    void end_remembered();
    bool issue_straight_run(WorkLimit limit);
    bool follow_rules(Cycles limit);
    void note_run(Summary& run);
    void repeat_values(Summary& run);
    void abandon_recordings();

    const Falu& falu_;
    Datapath datapath_;
    Scoreboard scoreboard_;
    bool allows_fast_path_;  ///< the datapath is asked each time, since its direct access can end
    WorkBound bound_;
    BigInt prime_;
    ValueOrderer orderer_;
    std::optional<TimingMemo> memo_;
    std::vector<Stretch> runs_;      ///< by address; empty while the memo is not in use
    std::vector<Stretch> commands_;  ///< by number
    bool is_at_start_ = false;       ///< of the command
    std::uint32_t rest_of_run_ = 0;  ///< the words of a straight run that have yet to go through the rules
    IntegerRegisters registers_{};
    std::uint32_t pc_ = 0;
    std::int32_t result_ = 0;
    Fault fault_ = Fault::none;
    bool executing_ = false;  ///< it has paused at a word that waits in the execute stage
    std::uint64_t rom_words_read_ = 0;
    Probe address_;
    std::vector<IssueObserver*> observers_;
    CommandRun command_;
    Reservation reservation_;  ///< of the last operation on the FALU or on another unit
    std::vector<OwnUnit> own_units_;
};

}  // namespace isovp
