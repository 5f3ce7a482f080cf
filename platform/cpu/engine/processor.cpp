// The run loop: from block to block, and into and out of each.
#include "platform/cpu/engine/processor.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "platform/cpu/engine/evaluate.h"

namespace isovp::cpu {
namespace {

/// The automatic engine translates a block once it has been interpreted this often.
constexpr std::uint32_t hot_runs = 40;

/// No core ends more instructions in a cycle.
constexpr unsigned most_steps_per_cycle = 4;

bool jumps_to_itself(const Block& block) {
    const auto skips = [](const MicroOp& op) { return op.kind == MicroOp::Kind::skip_unless; };
    if (block.size() != 1 || block.ops.empty() || std::any_of(block.ops.begin(), block.ops.end(), skips))
        return false;
    const MicroOp& last = block.ops.back();
    return last.kind == MicroOp::Kind::jump && last.a == cells::constant && last.constant == block.start().pc;
}

Block instrumented(Block plain, const Recorder& first, Instrumentation& instrumentation) {
    Block block = plain;
    block.instructions.clear();
    block.ops.clear();
    Recorder out(block, 64, 0, cells::first_temporary_of_instrumentation);
    const std::vector<Flow> none;
    for (std::size_t i = 0; i <= plain.size(); ++i) {
        const std::uint32_t first_op = out.begin(plain.instructions[i]).first_op;
        const auto flows = first.flows().find(i);
        if (i != plain.size())
            instrumentation.rewrite(plain, plain.instructions[i],
                                    flows == first.flows().end() ? none : flows->second, out);
        out.end();
        block.instructions[i] = plain.instructions[i];
        block.instructions[i].first_op = first_op;
    }
    return block;
}

}  // namespace

Processor::Processor(const Traits& traits, Engine engine, Environment& environment, std::uint64_t entry)
    : traits_(traits),
      environment_(environment),
      translate_after_(engine == Engine::automatic ? hot_runs : 0) {
    state_.pc = entry;
    if (engine != Engine::interpreter)
        translator_ =
            make_translator({traits.register_bits, state_, blocks_, memory_, &execute_for_translator, this});
}

Processor::~Processor() = default;

void Processor::run(Cycles cycle, Cycles pause) {
    // Translated code that has begun before the pause runs on to its next check of the time.
    pause = std::min(pause, cycle);
    run_until_ = pause + std::min(cycle - pause, Translator::longest_unchecked_time + 1);
    while (state_.elapsed < std::min(pause, last_cycle_) && !halted_) {
        if (asleep_) {
            sleep();
        } else if (intercept(state_.pc)) {
            continue;
        } else if (state_.elapsed >= horizon_ && reach_horizon()) {
            take_interrupt();
        } else if (!halted_) {
            run_block();
        }
    }
}

inline Block& Processor::block_at(const Place& place) {
    Block* known = stale_code_ ? nullptr : blocks_.find(place);
    return known != nullptr ? *known : decode_block(place);
}

[[gnu::noinline]] Block& Processor::decode_block(const Place& place) {
    if (std::exchange(stale_code_, false) || blocks_.full()) {
        if (translator_) translator_->clear();
        blocks_.clear();
        map_memory();
    }
    Block block;
    Recorder recorder(block, traits_.register_bits, traits_.general_registers);
    decode(place.pc, place.mode, recorder);
    block.spins = jumps_to_itself(block);
    block.has_breakpoint = has_breakpoint(block);
    if (instrumentation_ == nullptr) return blocks_.add(std::move(block));
    return blocks_.add(instrumented(std::move(block), recorder, *instrumentation_));
}

inline void Processor::run_block() {
    trapping_ = nullptr;
    if (std::exchange(returning_, false) && resume_suspended()) return;
    Block& block = block_at({state_.pc, mode_});
    if (block.interpreted >= translate_after_ && translator_ && run_translated(block)) return;
    ++block.interpreted;
    enter(block, block.instructions.data());
    run_from(entered_at_);
}

// Otherwise each tick of a timer would start a new block in the midst of a long one, which is slow to decode.
bool Processor::resume_suspended() {
    const Place place{state_.pc, mode_};
    const auto suspended = suspended_.extract(place.pc);
    if (!suspended) return false;
    Block& block = block_at(suspended.mapped());
    const Decoded* next =
        std::find_if(std::as_const(block).instructions.data(), &block.end(), [&](const Decoded& one) {
            return Place{one.pc, one.mode} == place;
        });
    if (next == &block.end()) return false;
    enter(block, next);
    state_.elapsed -= next->cycles_before;
    run_from(next);
    return true;
}

inline bool Processor::run_translated(Block& block) {
    if (block.spins || needs_care(block)) return false;
    if (block.translation == nullptr && blocks_.full()) return forget_code(), false;
    if (std::exchange(stale_translations_, false)) translator_->clear();
    deadline_ = std::min({run_until_, last_cycle_, observed_from_cycle_});
    if (observed_from_step_ != never)
        deadline_ =
            std::min(deadline_, state_.elapsed + (observed_from_step_ - steps()) / most_steps_per_cycle);
    set_horizon(horizon_);
    const std::optional<Departure> departure = translator_->run(block);
    if (departure) take_over(*departure);
    return departure.has_value();
}

void Processor::take_over(const Departure& departure) {
    using Kind = Departure::Kind;
    if (departure.kind == Kind::to_place) state_.pc = departure.place.pc;
    if (departure.block == nullptr) {
        mode_ = departure.place.mode;
        return;
    }
    const Decoded* instruction = &departure.block->instructions[departure.op->instruction];
    if (departure.kind == Kind::after_op) {
        if (entered_at_ != nullptr) run_from(interpret(departure.op + 1, instruction + 1));
        return;
    }
    enter(*departure.block, departure.block->instructions.data());
    if (departure.comparison != nullptr) {
        cell(cells::constant) = departure.comparison->constant;
        evaluate(*departure.comparison, state_.cells.data());
    }
    if (departure.op->is_access()) note_surprise(*block_);
    if (!watching_ || !must_stop_before(instruction)) run_from(interpret(departure.op, instruction + 1));
}

void Processor::enter(Block& block, const Decoded* first) {
    block_ = &block;
    entered_at_ = first;
    state_.pc = block.end().pc;
    mode_ = block.end().mode;
}

/// Runs the rest of the block, unless it has been left.
void Processor::run_from(const Decoded* next) {
    while (entered_at_ != nullptr) {
        if (next == &block_->end()) return end_block();
        if (leaves_block()) return leave_block_at(next), go_to_target();
        const Decoded* end = first_to_need_care(next);
        if (end == next) {
            catch_up(*next, /*has_begun=*/false);
            if (must_stop_before(next)) return;
            ++end;
        }
        next = interpret(block_->ops_of(next), end);
    }
}

inline bool Processor::is_observed(const Block& block) const {
    return block.has_breakpoint || state_.elapsed + block.longest() >= observed_from_cycle_ ||
           steps() + block.size() > observed_from_step_;
}

/// Whether an observer or an interrupt may come between two of the block's instructions.
bool Processor::needs_care(const Block& block) const {
    if ((horizon_ & observed_from_cycle_ & observed_from_step_) == never) return block.has_breakpoint;
    return is_observed(block) ||
           (traits_.interrupts_within_blocks && state_.elapsed + block.longest() >= horizon_);
}

/// The first instruction from `next` on before which one may come, or else the block's end.
inline const Decoded* Processor::first_to_need_care(const Decoded* next) const {
    if (watching_ || is_observed(*block_)) return next;
    if (!needs_care(*block_)) return &block_->end();
    const Cycles latest_start = state_.elapsed + block_->most_added_cycles;
    return std::partition_point(next, &block_->end(), [&](const Decoded& one) {
        return latest_start + one.cycles_before < horizon_;
    });
}

/// Makes the fetches that are overdue before the instruction, or with it if that has begun.
[[gnu::noinline]] void Processor::catch_up(const Decoded& instruction, bool has_begun) {
    const std::size_t place = &instruction - block_->instructions.data();
    const auto& all = block_->stretches;
    const auto found =
        std::partition_point(all.begin(), all.end(), [&](const auto& one) { return one->last < place; });
    if (found == all.end() || (has_begun && (*found)->last == place)) return;
    FetchStretch& stretch = **found;
    const Cycles waited = stretch.owner.fetch_up_to(
        stretch, instruction.pc + (has_begun ? instruction.size : 0), state_.elapsed);
    state_.elapsed += waited;
    block_->instructions[stretch.last].added_cycles += waited;
}

/// If it must, it has left the block.
[[gnu::noinline]] bool Processor::must_stop_before(const Decoded* instruction) {
    inside_ = instruction;
    const bool interrupted = traits_.interrupts_within_blocks && cycles() >= horizon_ && reach_horizon();
    if (!interrupted && !halted_) tell_observers(*instruction);
    inside_ = nullptr;
    if (!interrupted && !halted_ && !target_) return false;
    if (interrupted && instruction != block_->instructions.data())
        suspended_[instruction->pc] = block_->start();
    leave_block_at(instruction);
    go_to_target();
    return true;
}

void Processor::end_block() {
    const Decoded* first = std::exchange(entered_at_, nullptr);
    state_.elapsed += block_->cycles();
    if (first == block_->instructions.data()) {
        blocks_.count_runs(*block_);
    } else {
        blocks_.count_stretch(first, &block_->end());
    }
    if (block_->spins && !target_ && !halted_) spin(*block_);
    go_to_target();
}

void Processor::leave_block_at(const Decoded* instruction) {
    inside_ = nullptr;
    blocks_.count_stretch(std::exchange(entered_at_, nullptr), instruction);
    state_.elapsed += instruction->cycles_before;
    state_.pc = instruction->pc;
    mode_ = instruction->mode;
}

void Processor::go_to_target() {
    cut_block_ = false;
    if (!target_) return;
    state_.pc = target_->pc;
    mode_ = target_->mode;
    target_.reset();
}

const Decoded& Processor::abandon() {
    trapping_ = inside_;
    ++abandoned_;
    leave_block_at(trapping_);
    target_.reset();
    cut_block_ = false;
    return *trapping_;
}

void Processor::go_to(std::uint64_t pc, Mode mode) {
    asleep_ = returning_ = false;
    target_ = {pc, mode};
    if (inside_ == nullptr) go_to_target();
}

void Processor::return_to(std::uint64_t pc, Mode mode) {
    go_to(pc, mode);
    returning_ = true;
}

Mode Processor::mode() const {
    return redirected() ? target_->mode : inside_ != nullptr ? inside_->mode : mode_;
}

std::uint64_t Processor::pc() const {
    if (fault_) return fault_->pc;
    return redirected() ? target_->pc : inside_ != nullptr ? inside_->pc : state_.pc;
}

void Processor::spend(Cycles cycles) {
    state_.elapsed += cycles;
    const Decoded* charged = inside_ != nullptr ? inside_ : trapping_;
    if (charged == nullptr && blocks_.counts_each_instruction) {
        const std::vector<const Decoded*> last = blocks_.history(1);
        if (!last.empty()) charged = last.front();
    }
    if (charged != nullptr) charged->added_cycles += cycles;
}

void Processor::stall(Cycles cycles) {
    stalled_ += cycles;
    spend(cycles);
}

void Processor::forget_code(bool at_once) {
    stale_code_ = true;
    cut_block_ = cut_block_ || (at_once && inside_ != nullptr && !observing_);
    map_memory();
    stop_translated_code();
}

// A device calls this from within an access, and a debugger before an instruction.
void Processor::memory_changed(std::uint64_t address, std::uint64_t size) {
    forget_code();
    recheck_interrupts();
    if (inside_ == nullptr || target_ || address >= block_->end().pc || address + size <= inside_->pc) return;
    if (!observing_) return forget_code(/*at_once=*/true);
    suspended_[inside_->pc] = block_->start();
    return_to(inside_->pc, inside_->mode);
}

void Processor::end_at(Cycles cycle) {
    last_cycle_ = cycle;
    stop_translated_code();
}

void Processor::set_barrier(Cycles cycle) {
    barrier_ = cycle;
    recheck_interrupts();
}

void Processor::pass_barrier() {
    if (cycles() >= barrier_) environment_.reach_barrier(cycles());
}

/// Returns whether an interrupt is to be taken.
bool Processor::reach_horizon() {
    pass_barrier();
    const Cycles due = may_be_interrupted() ? next_interrupt() : never;
    set_horizon(std::min(due, barrier_));
    return due <= cycles();
}

// If no interrupt can end the loop, the core halts. Otherwise the rounds up to the interrupt are counted at
// once.
void Processor::spin(const Block& block) {
    if (horizon_ == never) return deadlock(block.start().pc, "the firmware jumps to itself");
    const Cycles end = std::min({horizon_, run_until_, last_cycle_, observed_from_cycle_});
    const bool only_jumps =
        std::all_of(block.ops.begin(), block.ops.end() - 1, std::mem_fn(&MicroOp::only_computes));
    if (!only_jumps || instrumentation_ != nullptr || needs_care(block) || end <= state_.elapsed) return;
    const std::uint64_t skipped =
        std::min((end - state_.elapsed - 1) / block.longest(), observed_from_step_ - steps());
    state_.elapsed += skipped * block.longest();
    block.last().added_cycles += skipped * (block.longest() - block.cycles());
    blocks_.count_runs(block, skipped);
}

void Processor::sleep() {
    pass_barrier();
    if (!asleep_ || halted_) return;
    const Cycles wake = std::min(wake_time(), barrier_);
    if (wake == never) {
        const std::vector<const Decoded*> last = blocks_.history(1);
        return deadlock(last.empty() ? state_.pc : last.front()->pc, "the firmware waits in wfi");
    }
    asleep_ = wake > state_.elapsed;
    if (!asleep_) return recheck_interrupts();
    const Cycles slept = std::min(wake, last_cycle_) - state_.elapsed;
    slept_ += slept;
    spend(slept);
}

void Processor::watch_stack(StackRange stack) {
    state_.stack = stack;
    state_.lowest_sp = stack.top;
}

// A stack pointer that was outside the watched stack before is on another stack.
[[gnu::noinline]] bool Processor::grow_stack(std::uint64_t before, std::uint64_t after) {
    const StackRange& stack = state_.stack;
    if (after >= state_.lowest_sp || before < stack.limit || before > stack.top) return true;
    if (after >= stack.limit) {
        state_.lowest_sp = after;
        return true;
    }
    const std::string culprit = inside_ != nullptr ? listing_of(abandon()) : "";
    stop({"stack_overflow",
          fmt::format("stack overflow at pc {:#x}: it needs {} bytes, but has {}; raise __stack_size", pc(),
                      stack.top - after, stack.top - stack.limit),
          pc(), std::nullopt, culprit});
    return false;
}

void Processor::stop(CoreFault fault) {
    if (trapping_ != nullptr && !halted_) --abandoned_;
    fault_ = std::move(fault);
    halt();
}

void Processor::refuse(const std::string& reason) { stop({"unsupported", reason, pc()}); }

void Processor::deadlock(std::uint64_t pc, const char* what) {
    stop({"deadlock", fmt::format("deadlock at pc {:#x}: {}, and no interrupt can end that", pc, what), pc});
}

void Processor::note_missing(const ExtensionUse& use) {
    const auto is_same = [&](const ExtensionUse& known) { return known.description == use.description; };
    if (std::none_of(missing_extensions_.begin(), missing_extensions_.end(), is_same))
        missing_extensions_.push_back(use);
}

}  // namespace isovp::cpu
