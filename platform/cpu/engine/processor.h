// The engine that runs every core. An architecture derives from it, and supplies its decoder, its exceptions
// and its timing. docs/models/cpu-engine.md explains the whole.
//
// A block goes one of three ways, all with the same outcome: as host code from the translator; through the
// interpreter; or, near an interrupt and under an observer, instruction by instruction. Each way can hand the
// rest of a block to the next.
#pragma once

#include <deque>
#include <map>

#include "platform/cpu/engine/block_cache.h"
#include "platform/cpu/engine/direct_memory.h"
#include "platform/cpu/engine/recorder.h"
#include "platform/cpu/engine/translator.h"

namespace isovp::cpu {

class Processor : public Core {
public:
    struct Traits {
        unsigned register_bits;
        Cell general_registers;
        /// Otherwise an interrupt waits for the end of the block.
        bool interrupts_within_blocks;
    };

    ~Processor() override;

    // ---- For an architecture's actions and exceptions.

    std::uint64_t& cell(Cell number) { return state_.cells[number]; }
    std::uint64_t cell(Cell number) const { return state_.cells[number]; }
    Environment& environment() const { return environment_; }

    /// The instruction that an action, an observer or the environment is dealing with. Null between blocks.
    const Decoded* present() const { return inside_; }
    /// Of that instruction, or else of the next.
    Mode mode() const;

    /// From within an instruction: it does not end, and is not counted. The core is then between blocks, at
    /// the instruction's address and first cycle, so that a trap can be taken at once.
    const Decoded& abandon();
    /// Where the program goes on, awake. Within an instruction, that ends first; within an observer, it is
    /// left out.
    void go_to(std::uint64_t pc, Mode mode = 0);
    /// The same for the return from a handler. A block that an interrupt has cut there goes on as it would
    /// have.
    void return_to(std::uint64_t pc, Mode mode = 0);

    /// The time of a division, an exception or the like.
    void spend(Cycles cycles);
    /// It sleeps from the end of the block, until `wake_time`.
    void fall_asleep() { asleep_ = true, stop_translated_code(); }
    /// After a change that may have brought an interrupt nearer.
    void recheck_interrupts() { set_horizon(may_be_interrupted() ? 0 : barrier_); }
    /// All code is decoded again, from the next block on. With `at_once`, from the next instruction on.
    void forget_code(bool at_once = false);

    /// Move 1 to 8 bytes at any address, for an action or an exception. The leak check sees them go to or
    /// come from the named cell, which these do not touch. They return false for a bus error, and take no
    /// trap.
    bool load(std::uint64_t address, unsigned size, std::uint64_t& value, Cell destination);
    bool store(std::uint64_t address, unsigned size, std::uint64_t value, Cell source);
    /// As `Environment::fetch`.
    std::optional<std::uint32_t> read_word(std::uint64_t address) const;

    /// Null unless those bytes are plain memory that nothing watches or follows.
    unsigned char* direct(std::uint64_t address, unsigned size, bool write) const {
        const DirectMemory::Piece* piece = memory_.piece_of(address, size, write);
        return piece != nullptr && piece->shadow == nullptr ? piece->at(address) : nullptr;
    }
    /// For time that the core has waited for a device.
    void stall(Cycles cycles);

    /// Those that have ended.
    std::uint64_t instructions() const {
        return state_.retired + (inside_ != nullptr ? inside_ - entered_at_ : 0);
    }

    /// Null in most runs. An action whose flow depends on the core's state tells it of that flow.
    Instrumentation* instrumentation() const { return instrumentation_; }

    /// Tells the observers of an exception or an interrupt, before the core enters its handler.
    void announce(const TrapEvent& event);
    void forget_last_trap() { last_trap_.reset(); }
    void note_missing(const ExtensionUse& use);
    /// Ends the run.
    void stop(CoreFault fault);
    std::string listing_of(const Decoded& instruction) const;

    // ---- Core.
    void set_direct_ranges(DirectRange loads, DirectRange stores) override;
    void add_direct_range(DirectRange range, bool writable) override;
    void watch_stack(StackRange stack) override;
    void set_interest(InstructionObserver& observer, Interest interest) override;
    void remove_observer(InstructionObserver& observer) override;
    std::uint64_t* instrument(Instrumentation& instrumentation) override;
    void copy_registers(std::vector<std::uint64_t>& words) const override;
    void count_each_instruction() override { blocks_.counts_each_instruction = true; }
    std::map<std::uint64_t, InstructionTally> instruction_counts() const override {
        return blocks_.instruction_counts();
    }
    void end_at(Cycles cycle) override;
    void set_barrier(Cycles cycle) override;
    bool is_left_alone() const override { return horizon_ == never; }
    using Core::run;
    void run(Cycles cycle, Cycles pause) override;
    void halt() override { halted_ = true, stop_translated_code(); }
    bool halted() const override { return halted_; }
    const std::optional<CoreFault>& fault() const override { return fault_; }
    void refuse(const std::string& reason) override;
    const std::vector<ExtensionUse>& missing_extensions() const override { return missing_extensions_; }
    std::optional<TrapEvent> last_trap() const override { return last_trap_; }
    Cycles cycles() const final { return state_.elapsed + (inside_ != nullptr ? inside_->cycles_before : 0); }
    CoreCounters counters() const override;
    std::uint64_t steps() const final { return instructions() + abandoned_; }
    std::uint64_t pc() const final;
    const Effects& effects() const override;
    std::string listing_line() const override;
    std::uint64_t stack_bytes() const override { return state_.stack.top - state_.lowest_sp; }
    std::vector<std::string> history(std::size_t count) const override;
    std::optional<Instruction> latest_instruction() const override;
    bool redirected() const override { return observing_ && target_.has_value(); }
    void memory_changed(std::uint64_t address, std::uint64_t size) override;

protected:
    Processor(const Traits& traits, Engine engine, Environment& environment, std::uint64_t entry);

    // ---- What an architecture supplies.

    /// Records a block of at least one instruction, and closes it. Code that cannot be fetched or decoded is
    /// an instruction whose action traps.
    virtual void decode(std::uint64_t pc, Mode mode, Recorder& recorder) = 0;
    virtual std::string disassemble(const Decoded& instruction) const = 0;

    /// Is called when the program goes on at a block that is not translated. It may do something else in that
    /// block's place, such as boot or return from an exception, and returns whether it has.
    virtual bool intercept(std::uint64_t /*pc*/) { return false; }

    /// The first cycle, from the present one on, in which an interrupt may have to be taken without a change
    /// of the core's state; or `never`. If that is the present cycle, `take_interrupt` follows.
    virtual Cycles next_interrupt() = 0;
    /// False if `next_interrupt` need not be asked, since it would say `never`. It is asked after each access
    /// to a device, so it must be quick.
    virtual bool may_be_interrupted() const { return true; }
    /// Comes between blocks.
    virtual void take_interrupt() = 0;
    /// The first cycle in which a sleeping core wakes, or `never`.
    virtual Cycles wake_time() = 0;

    /// An access outside the direct memory. Returns its stall, or `never` for an error. An action's rules
    /// hold.
    virtual Cycles access_outside(std::uint64_t address, std::uint64_t& value, unsigned size, bool write) {
        return environment_.access(address, &value, size, write, cycles());
    }
    /// A micro-operation's access has had that error. This must abandon the instruction.
    virtual void fault_access(std::uint64_t address, bool write) = 0;
    /// Comes before an access that is misaligned and minds it. It may spend time, or abandon the instruction.
    virtual void misaligned_access(const MicroOp& /*access*/, std::uint64_t /*address*/) {}

    /// For an instruction whose action reaches memory, and that has `accesses_in_action`: where it is about
    /// to.
    virtual std::optional<Effects::Access> access_of_action(const Decoded& /*instruction*/) const {
        return std::nullopt;
    }

    /// For a memory protection unit. From now on, `permits` is asked before every access that is not direct,
    /// and these never are. One that it does not permit is a bus error.
    void guard_memory(std::vector<Watchpoint> guards);
    virtual bool permits(std::uint64_t /*address*/, unsigned /*size*/, bool /*write*/) { return true; }
    /// For an exception that uses the stack, between blocks. Returns false, and ends the run, if that
    /// overflows.
    bool grow_stack(std::uint64_t before, std::uint64_t after);
    /// Lets what happens outside catch up with the core.
    void pass_barrier();

private:
    struct Observer {
        InstructionObserver* observer;  ///< null once it is removed
        Interest interest;
    };

    // processor.cpp
    Block& block_at(const Place& place);
    Block& decode_block(const Place& place);
    void run_block();
    bool resume_suspended();
    bool run_translated(Block& block);
    void take_over(const Departure& departure);
    void enter(Block& block, const Decoded* first);
    void run_from(const Decoded* next);
    void catch_up(const Decoded& instruction, bool has_begun);
    bool must_stop_before(const Decoded* instruction);
    bool is_observed(const Block& block) const;
    bool needs_care(const Block& block) const;
    const Decoded* first_to_need_care(const Decoded* next) const;
    bool leaves_block() const { return target_ || cut_block_ || halted_; }
    void end_block();
    void leave_block_at(const Decoded* instruction);
    void go_to_target();
    bool reach_horizon();
    void set_horizon(Cycles cycle) { horizon_ = cycle, state_.limit = std::min(deadline_, horizon_); }
    void stop_translated_code() { deadline_ = state_.limit = 0; }
    void spin(const Block& block);
    void sleep();
    void deadlock(std::uint64_t pc, const char* what);

    // interpreter.cpp
    const Decoded* interpret(const MicroOp* op, const Decoded* until);
    bool access_directly(const MicroOp& op);
    void execute_outside(const MicroOp& op);
    static bool execute_for_translator(void* engine, Block* block, const MicroOp* op);
    bool execute_any(const MicroOp& op);
    bool repeats_store_to_device(const MicroOp& op) const;
    void store_to_device(const MicroOp& op);
    void access_indirectly(const MicroOp& op);
    bool transfer(std::uint64_t address, std::uint64_t& value, unsigned size, bool write);
    bool transfer_outside(std::uint64_t address, std::uint64_t& value, unsigned size, bool write);
    void note_surprise(Block& block);

    // observation.cpp
    void interests_changed();
    void tell_observers(const Decoded& instruction);
    bool is_wanted(const Interest& interest, const Decoded& instruction) const;
    bool has_breakpoint(const Block& block) const;
    void map_memory();

    const Traits traits_;
    Environment& environment_;
    RunState::Pointer state_storage_ = RunState::make();
    RunState& state_ = *state_storage_;
    BlockCache blocks_{state_};
    DirectMemory memory_;
    std::optional<std::vector<Watchpoint>> guards_;
    /// The last word that a store has reached outside the memories, while nothing guards or watches them.
    std::uint64_t device_register_ = never;
    std::unique_ptr<Translator> translator_;
    std::uint32_t translate_after_;

    Mode mode_ = 0;  ///< of the block at `state_.pc`
    Block* block_ = nullptr;
    /// In `block_`: its first, unless it was suspended; null between blocks.
    const Decoded* entered_at_ = nullptr;
    const Decoded* inside_ = nullptr;
    std::optional<Place> target_;  ///< where the program goes on after the present instruction
    bool cut_block_ = false;       ///< the block ends after the present instruction
    bool returning_ = false;       ///< from a handler
    /// By the address at which an interrupt has cut it, the start of a block.
    std::map<std::uint64_t, Place> suspended_;

    Cycles horizon_ = 0;  ///< no interrupt is due before this cycle, and it is not beyond the barrier
    Cycles barrier_ = never;
    Cycles run_until_ = 0;
    Cycles last_cycle_ = never;
    Cycles deadline_ = 0;  ///< translated code runs no block that may reach this cycle
    bool asleep_ = false;
    bool halted_ = false;
    bool stale_code_ = false;
    bool stale_translations_ = false;

    std::deque<Observer> observers_;
    Cycles observed_from_cycle_ = never;
    std::uint64_t observed_from_step_ = never;
    std::uint64_t announced_step_ = never;
    bool watching_ = false;   ///< there are watchpoints
    bool observing_ = false;  ///< an observer is being told of an instruction
    Instrumentation* instrumentation_ = nullptr;

    Cycles stalled_ = 0;
    Cycles slept_ = 0;
    std::uint64_t abandoned_ = 0;        ///< instructions, which count as steps
    const Decoded* trapping_ = nullptr;  ///< the last of those, until the next block
    std::optional<TrapEvent> last_trap_;
    std::optional<CoreFault> fault_;
    std::vector<ExtensionUse> missing_extensions_;
    mutable Effects effects_;
};

}  // namespace isovp::cpu
