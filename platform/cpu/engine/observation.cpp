// What instruments see of a core: observers and their interests, an instruction's effects, and the counts.
#include <fmt/format.h>

#include <algorithm>

#include "platform/cpu/engine/evaluate.h"
#include "platform/cpu/engine/processor.h"

namespace isovp::cpu {
namespace {

/// Works out an instruction's addresses by running its arithmetic, and then puts back what that has changed.
void predict(const MicroOp* op, const MicroOp* end, std::uint64_t* cell, Effects& effects) {
    using Kind = MicroOp::Kind;
    boost::container::small_vector<std::pair<Cell, std::uint64_t>, 16> changed;
    for (Cell flag = cells::negative; flag <= cells::overflow; ++flag) changed.emplace_back(flag, cell[flag]);
    for (; op != end && (op->kind != Kind::skip_unless || cell[op->c] != 0); ++op) {
        cell[cells::constant] = op->constant;
        if (op->only_computes()) {
            changed.emplace_back(op->result, cell[op->result]);
            evaluate(*op, cell);
        } else if (op->kind == Kind::mark) {
            effects.mark = {static_cast<Effects::Mark::Kind>(op->mark), cell[op->a], cell[op->b]};
        } else if (op->is_access() && !op->to_shadow) {
            const std::uint64_t address = (cell[op->a] + op->constant) & op->mask();
            if (!effects.access) effects.access = {address, 0, false, false};
            Effects::Access& all = *effects.access;
            const std::uint64_t beyond = std::max(all.address + all.size, address + op->size);
            all.address = std::min(all.address, address);
            all.size = beyond - all.address;
            (op->kind == Kind::store ? all.writes : all.reads) = true;
        }
    }
    for (auto undone = changed.rbegin(); undone != changed.rend(); ++undone)
        cell[undone->first] = undone->second;
}

bool is_of_kind(const Decoded& instruction, const Interest& interest) {
    return (instruction.breaks && interest.breakpoint_instructions) || (instruction.marks && interest.marks);
}

bool reaches(const Effects::Access& access, const Watchpoint& watchpoint) {
    return ((access.reads && watchpoint.reads) || (access.writes && watchpoint.writes)) &&
           watchpoint.range.overlaps({"", access.address, access.size});
}

}  // namespace

void Processor::set_interest(InstructionObserver& observer, Interest interest) {
    const auto known = std::find_if(observers_.begin(), observers_.end(),
                                    [&](const Observer& entry) { return entry.observer == &observer; });
    Observer& entry = known != observers_.end() ? *known : observers_.emplace_back(Observer{&observer, {}});
    const bool same_breakpoints = entry.interest.breakpoints == interest.breakpoints &&
                                  entry.interest.marks == interest.marks &&
                                  entry.interest.breakpoint_instructions == interest.breakpoint_instructions;
    entry.interest = std::move(interest);
    interests_changed();
    if (same_breakpoints) return;
    for (Block& block : blocks_.all()) {
        const bool had = std::exchange(block.has_breakpoint, has_breakpoint(block));
        if (block.has_breakpoint && !had && translator_) translator_->forget(block);
    }
}

void Processor::remove_observer(InstructionObserver& observer) {
    set_interest(observer, {});
    for (Observer& entry : observers_) {
        if (entry.observer == &observer) entry.observer = nullptr;
    }
}

void Processor::interests_changed() {
    observed_from_cycle_ = observed_from_step_ = never;
    for (const Observer& entry : observers_) {
        observed_from_cycle_ = std::min(observed_from_cycle_, entry.interest.from_cycle);
        observed_from_step_ = std::min(observed_from_step_, entry.interest.from_step);
    }
    map_memory();
    stop_translated_code();
}

void Processor::map_memory() {
    device_register_ = never;
    std::vector<Watchpoint> watchpoints;
    for (const Observer& entry : observers_)
        watchpoints.insert(watchpoints.end(), entry.interest.watchpoints.begin(),
                           entry.interest.watchpoints.end());
    watching_ = !watchpoints.empty();
    if (guards_) watchpoints.insert(watchpoints.end(), guards_->begin(), guards_->end());
    for (DirectMemory::Memory& memory : memory_.memories)
        memory.readable.shadow =
            instrumentation_ != nullptr ? instrumentation_->shadow_of(memory.readable) : nullptr;
    if (memory_.cut(watchpoints, environment_.wait_states())) stale_translations_ = true;
}

bool Processor::has_breakpoint(const Block& block) const {
    return std::any_of(observers_.begin(), observers_.end(), [&](const Observer& entry) {
        const Interest& interest = entry.interest;
        const auto first = interest.breakpoints.lower_bound(block.start().pc);
        const auto is_asked_for = [&](const Decoded& instruction) {
            return is_of_kind(instruction, interest);
        };
        return (first != interest.breakpoints.end() && *first <= block.last().pc) ||
               std::any_of(block.instructions.begin(), block.instructions.end(), is_asked_for);
    });
}

bool Processor::is_wanted(const Interest& interest, const Decoded& instruction) const {
    if (cycles() >= interest.from_cycle || steps() >= interest.from_step) return true;
    if (interest.breakpoints.count(instruction.pc) != 0 || is_of_kind(instruction, interest)) return true;
    if (interest.watchpoints.empty() || !instruction.reaches_memory()) return false;
    const std::optional<Effects::Access> access = effects().access;
    return access && std::any_of(interest.watchpoints.begin(), interest.watchpoints.end(),
                                 [&](const Watchpoint& watchpoint) { return reaches(*access, watchpoint); });
}

// Translated code may stop several times within one instruction, which is announced only once. An observer
// may add another.
void Processor::tell_observers(const Decoded& instruction) {
    if (std::exchange(announced_step_, steps()) == steps()) return;
    observing_ = true;
    for (std::size_t i = 0; i < observers_.size() && !halted_ && !target_; ++i) {
        if (is_wanted(observers_[i].interest, instruction))
            observers_[i].observer->before(instruction, cycles());
    }
    observing_ = false;
    if (target_) announced_step_ = never;
}

void Processor::announce(const TrapEvent& event) {
    last_trap_ = event;
    for (std::size_t i = 0; i < observers_.size(); ++i) {  // NOLINT(modernize-loop-convert): it may grow
        if (observers_[i].observer != nullptr) observers_[i].observer->trapped(event);
    }
}

std::uint64_t* Processor::instrument(Instrumentation& instrumentation) {
    instrumentation_ = &instrumentation;
    forget_code();
    return state_.cells.data();
}

void Processor::copy_registers(std::vector<std::uint64_t>& words) const {
    words.assign(state_.cells.begin(), state_.cells.begin() + cells::of_architecture);
}

const Effects& Processor::effects() const {
    effects_.result = inside_->result == cells::discard ? no_register : inside_->result;
    effects_.transfer = inside_->transfer;
    effects_.breaks = inside_->breaks;
    effects_.access = inside_->accesses_in_action ? access_of_action(*inside_) : std::nullopt;
    effects_.mark.reset();
    predict(block_->ops_of(inside_), block_->ops_of(inside_ + 1), state_.cells.data(), effects_);
    return effects_;
}

CoreCounters Processor::counters() const {
    CoreCounters result = blocks_.counters();
    if (inside_ != nullptr) BlockCache::count_into(result, entered_at_, inside_);
    result.cycles = cycles();
    result.stalled = stalled_;
    result.asleep = slept_;
    return result;
}

std::string Processor::listing_of(const Decoded& instruction) const {
    return fmt::format("{:#010x}  {:>8}  {}", instruction.pc,
                       fmt::format("{:0{}x}", instruction.word, 2 * instruction.size),
                       disassemble(instruction));
}

std::string Processor::listing_line() const {
    std::vector<std::string>& listing = block_->listing;
    listing.resize(block_->size());
    std::string& line = listing[inside_ - block_->instructions.data()];
    if (line.empty()) line = listing_of(*inside_);
    return line;
}

std::vector<std::string> Processor::history(std::size_t count) const {
    std::vector<std::string> last;
    for (const Decoded* done = inside_; done != nullptr && done != entered_at_ && last.size() < count;)
        last.push_back(listing_of(*--done));
    for (const Decoded* done : blocks_.history(count - last.size())) last.push_back(listing_of(*done));
    std::reverse(last.begin(), last.end());
    return last;
}

std::optional<Instruction> Processor::latest_instruction() const {
    if (inside_ != nullptr && !observing_) return *inside_;
    if (inside_ != nullptr && inside_ != entered_at_) return inside_[-1];
    const std::vector<const Decoded*> last = blocks_.history(1);
    return last.empty() ? std::nullopt : std::optional<Instruction>(*last.front());
}

}  // namespace isovp::cpu
