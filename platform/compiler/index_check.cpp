// The check runs the routine's integer code, once for each variable in doubt.
//
// It first leaves out all that cannot steer an access to that variable. A jump that is left without its
// condition goes both ways. An integer that is not known, such as an argument, takes each value that can
// index the variable, and then "negative" and "larger" as two more. Where two runs meet with the same
// integers, only the slots that both have set count as set. Each of these steps errs towards refusal.
#include "platform/compiler/index_check.h"

#include <boost/dynamic_bitset.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "platform/compiler/operators.h"

namespace isovp::routines {
namespace {

/// An instruction or an access, in one list for the whole routine.
struct Line {
    const Instruction* instruction = nullptr;
    const SlotAccess* access = nullptr;
    std::size_t target = 0;  ///< of a jump

    bool is_jump() const {
        return instruction != nullptr &&
               (instruction->opcode == Opcode::jump_if_zero || instruction->opcode == Opcode::jump_if_less);
    }
    bool always_jumps() const {
        return is_jump() && instruction->opcode == Opcode::jump_if_zero && instruction->a.base == 0;
    }

    /// r0 stands for none.
    RegisterId result() const { return instruction != nullptr ? instruction->d.base : 0; }
    std::array<RegisterId, 3> sources() const {
        if (access != nullptr) return {access->first.base};
        if (instruction->a.is_slot() || instruction->opcode == Opcode::finish) return {};
        return {instruction->a.base, instruction->b.base, instruction->c};
    }
};

std::vector<Line> lines_for(VariableId variable, const FlowGraph& graph,
                            const std::vector<SlotAccess>& accesses) {
    std::vector<Line> lines;
    std::vector<std::size_t> block_starts;
    auto next = accesses.begin();
    for (std::size_t i = 0; i < graph.blocks.size(); ++i) {
        const Block& block = graph.blocks[i];
        block_starts.push_back(lines.size());
        for (std::size_t done = 0; done <= block.control.size(); ++done) {
            for (; next != accesses.end() && next->block == i && next->after_control == done; ++next) {
                if (next->first.variable == variable) lines.push_back({nullptr, &*next});
            }
            if (done < block.control.size()) lines.push_back({&block.control[done]});
        }
        if (block.exit) lines.push_back({&*block.exit});
    }
    for (Line& line : lines) {
        if (line.is_jump()) line.target = block_starts[line.instruction->immediate];
    }
    return lines;
}

/// The lines that steer the accesses, and the registers that they read.
class Slice {
public:
    Slice(std::vector<Line> all, unsigned registers, unsigned arguments)
        : lines(std::move(all)), kept(lines.size()), followed_(registers), lives_(registers) {
        for (std::size_t i = lines.size(); i-- > 0;) lives_[lines[i].result()].first = i + 1;
        for (RegisterId id = 0; id <= arguments; ++id) lives_[id].first = 0;
        for (bool grown = true; grown;) {
            grown = false;
            for (std::size_t i = lines.size(); i-- > 0;) {
                if (kept[i] || !steers(i)) continue;
                kept[i] = grown = true;
                for (const RegisterId id : lines[i].sources()) {
                    followed_[id] = id != 0;
                    lives_[id].last = std::max(lives_[id].last, i);
                }
            }
        }
        const auto is_access = [](const Line& line) { return line.access != nullptr; };
        const std::size_t declaration = std::find_if(lines.begin(), lines.end(), is_access) - lines.begin();
        // What is alive on entry to a loop stays alive for all of its rounds. Inner loops end first.
        for (std::size_t end = 0; end < lines.size(); ++end) {
            if (!lines[end].is_jump() || lines[end].target > end) continue;
            declared_in_loop = declared_in_loop || (lines[end].target <= declaration && declaration < end);
            for (Life& life : lives_) {
                if (life.first <= lines[end].target && life.last >= lines[end].target)
                    life.last = std::max(life.last, end);
            }
        }
    }

    bool is_alive(RegisterId id, std::size_t line) const {
        return followed_[id] && lives_[id].first <= line && line <= lives_[id].last;
    }

    std::vector<Line> lines;
    std::vector<bool> kept;
    bool declared_in_loop = false;

private:
    /// From the line after its first assignment to the last that reads it.
    struct Life {
        std::size_t first = 0;
        std::size_t last = 0;
    };

    bool steers(std::size_t i) const {
        const Line& line = lines[i];
        if (!line.is_jump()) return line.access != nullptr || followed_[line.result()];
        const auto any_from = [&](std::size_t first, std::size_t end, auto matters) {
            return std::any_of(lines.begin() + first, lines.begin() + end, matters);
        };
        // The number of a loop's rounds matters if one round hands an integer to the next.
        if (line.target <= i) {
            return any_from(line.target, i, [&](const Line& inner) {
                return followed_[inner.result()] && lives_[inner.result()].first <= line.target;
            });
        }
        // A branch with an `else` ends where its first side jumps to.
        const Line& last = lines[line.target - 1];
        return any_from(
            i + 1, std::max(line.target, last.always_jumps() ? last.target : 0),
            [&](const Line& inner) { return inner.access != nullptr || followed_[inner.result()]; });
    }

    std::vector<bool> followed_;
    std::vector<Life> lives_;
};

/// The values that a register may have.
struct Range {
    std::int32_t low = std::numeric_limits<std::int32_t>::min();
    std::int32_t high = std::numeric_limits<std::int32_t>::max();

    static Range of(std::int32_t value) { return {value, value}; }
    bool is_known() const { return low == high; }
    bool is_any() const { return low == Range().low && high == Range().high; }
    bool operator<(const Range& other) const {
        return std::pair(low, high) < std::pair(other.low, other.high);
    }
};

/// One range, or two if the result may wrap.
std::vector<Range> result_ranges(Opcode opcode, Range a, Range b) {
    if (a.is_known() && b.is_known()) return {Range::of(at_run_time(opcode, a.low, b.low))};
    const Range any;
    switch (opcode) {
        case Opcode::bit_and:
            if (a.low < 0 && b.low < 0) return {any};
            return {Range{0, std::min(a.low < 0 ? b.high : a.high, b.low < 0 ? a.high : b.high)}};
        case Opcode::bit_or:
        case Opcode::bit_xor: return {any};
        case Opcode::equal:
        case Opcode::unequal:
            return {a.high < b.low || b.high < a.low ? Range::of(opcode == Opcode::unequal ? 1 : 0)
                                                     : Range{0, 1}};
        case Opcode::shift_left:
        case Opcode::shift_right:
            if (!b.is_known()) return {any};
            b = Range::of(b.low & 31);
            break;
        default: break;
    }
    // The other operators have their extremes at the corners.
    const auto [low, high] = std::minmax({exactly(opcode, a.low, b.low), exactly(opcode, a.low, b.high),
                                          exactly(opcode, a.high, b.low), exactly(opcode, a.high, b.high)});
    if (bit_length(high - low) > 32) return {any};
    const Range wrapped{static_cast<std::int32_t>(low.get_si()), static_cast<std::int32_t>(high.get_si())};
    if (wrapped.low <= wrapped.high) return {wrapped};
    return {Range{wrapped.low, any.high}, Range{any.low, wrapped.high}};
}

class Exploration {
public:
    /// With `exact`, an integer that is known stays so however large it is. That follows long tables, but
    /// also every round of a long loop.
    Exploration(const Slice& slice, const std::vector<Table>& tables, bool exact)
        : slice_(slice), tables_(tables), exact_(exact) {
        for (std::size_t i = 0; i < slice.lines.size(); ++i) {
            const Instruction* instruction = slice.lines[i].instruction;
            if (slice.kept[i] && instruction != nullptr && instruction->opcode == Opcode::index)
                largest_ = std::max(largest_, instruction->immediate);
        }
    }

    /// Returns whether it could follow all runs, or has found `unset_read`.
    bool run(unsigned slots) {
        queue({{}, {boost::dynamic_bitset<>(slots)}});
        while (!pending_.empty() && unset_read == nullptr && work_ < max_work) {
            State state{std::move(pending_.extract(pending_.begin()).value())};
            state.facts = seen_.at(state.point);
            while (advance(state)) ++state.point.line;
        }
        return pending_.empty() || unset_read != nullptr;
    }

    std::uint64_t work() const { return work_; }

    const SlotAccess* unset_read = nullptr;

private:
    static constexpr std::uint64_t max_work = 2'000'000;

    struct Point {
        std::size_t line = 0;
        std::map<RegisterId, Range> registers = {};  ///< one that is missing may have any value

        bool operator<(const Point& other) const {
            return std::tie(line, registers) < std::tie(other.line, other.registers);
        }
    };
    struct Facts {
        boost::dynamic_bitset<> set;
        const SlotAccess* unset_read = nullptr;
    };
    struct State {
        Point point;
        Facts facts = {};

        Range operator[](RegisterId id) const {
            const auto found = point.registers.find(id);
            return id == 0 ? Range::of(0) : found == point.registers.end() ? Range() : found->second;
        }
    };

    void queue(State state) {
        std::map<RegisterId, Range>& registers = state.point.registers;
        for (auto entry = registers.begin(); entry != registers.end();) {
            const bool needed = slice_.is_alive(entry->first, state.point.line) && !entry->second.is_any();
            entry = needed ? std::next(entry) : registers.erase(entry);
        }
        work_ += 1 + registers.size() + state.facts.set.size() / 256;
        const auto [entry, is_new] = seen_.emplace(state.point, state.facts);
        Facts& facts = entry->second;
        const bool newly_wrong = facts.unset_read == nullptr && state.facts.unset_read != nullptr;
        if (!is_new && !newly_wrong && facts.set.is_subset_of(state.facts.set)) return;
        facts.set &= state.facts.set;
        if (newly_wrong) facts.unset_read = state.facts.unset_read;
        pending_.insert(std::move(state.point));
    }

    void go_to(std::size_t line, State state) {
        state.point.line = line;
        queue(std::move(state));
    }

    static Range negative() { return {Range().low, -1}; }
    Range larger() const { return {largest_ + 1, Range().high}; }

    /// Goes on at `line` with each kind of value that the range holds.
    void fork(State state, std::size_t line, RegisterId id, Range range) {
        const auto with = [&](Range value) {
            state.point.registers[id] = value;
            go_to(line, state);
        };
        if (range.is_known() && exact_) return with(range);
        if (range.low < 0) with(negative());
        for (std::int32_t value = std::max(range.low, 0); value <= std::min(range.high, largest_); ++value)
            with(Range::of(value));
        if (range.high > largest_) with(larger());
    }

    /// Returns whether the state goes on to the next line. If not, it has queued what follows.
    bool advance(State& state) {
        const std::size_t here = state.point.line;
        const Line& line = slice_.lines[here];
        if (here + 1 == slice_.lines.size()) {
            unset_read = state.facts.unset_read;
            return false;
        }
        ++work_;
        if (!slice_.kept[here] && !line.is_jump()) return true;
        if (line.access != nullptr) return access(*line.access, state);
        const Instruction& instruction = *line.instruction;
        const bool is_index = instruction.opcode == Opcode::index;
        for (const RegisterId id : line.sources()) {
            if (!slice_.kept[here] || !state[id].is_any() || (is_index && id == instruction.a.base)) continue;
            fork(state, here, id, {});
            return false;
        }
        if (is_index) return index(instruction, state);
        if (line.is_jump()) {
            jump(line, state);
        } else if (instruction.opcode == Opcode::load) {
            load(instruction, state);
        } else {
            return compute(instruction, state);
        }
        return false;
    }

    /// A parameter's own register is never followed, so slots count from the start of the variable.
    static std::int32_t address(const State& state, RegisterId base) {
        return state[base].is_known() ? state[base].low : 0;
    }

    bool access(const SlotAccess& access, State& state) const {
        Facts& facts = state.facts;
        const std::size_t first = address(state, access.first.base) + access.first.offset;
        for (std::size_t slot = first; slot < first + access.slots; ++slot) {
            if (access.kind != SlotAccess::Kind::read) {
                facts.set[slot] = access.kind == SlotAccess::Kind::write;
            } else if (!facts.set[slot] && facts.unset_read == nullptr) {
                facts.unset_read = &access;
            }
        }
        // Once all is set for good, the rest of the run cannot go wrong.
        return facts.unset_read != nullptr || slice_.declared_in_loop || !facts.set.all();
    }

    static bool index(const Instruction& instruction, State& state) {
        const Range position = state[instruction.b.base];
        if (position.low < 0 || position.low >= instruction.immediate) return false;
        state.point.registers[instruction.d.base] =
            Range::of(address(state, instruction.a.base) +
                      position.low * static_cast<std::int32_t>(instruction.b.offset));
        return true;
    }

    void load(const Instruction& instruction, const State& state) {
        const Table& table = tables_[instruction.immediate];
        const Range position = state[instruction.b.base];
        const auto last = std::min(position.high, static_cast<std::int32_t>(table.size()) - 1);
        for (std::int32_t i = std::max(position.low, 0); i <= last; ++i) {
            fork(state, state.point.line + 1, instruction.d.base,
                 Range::of(static_cast<std::int32_t>(table[i].get_si())));
        }
    }

    /// A counter that is compared with an unknown limit would take new values without end.
    void widen(State& state, RegisterId first, RegisterId second) const {
        for (const auto& [id, other] : {std::pair(first, second), std::pair(second, first)}) {
            if (id == 0 || !state[id].is_known() || state[other].is_known()) continue;
            if (state[id].low < 0) state.point.registers[id] = negative();
            if (state[id].low > largest_) state.point.registers[id] = larger();
        }
    }

    bool compute(const Instruction& instruction, State& state) {
        std::vector<Range> results = {Range{0, 1}};  // of `is_zero` and `bit`
        if (instruction.opcode == Opcode::declassify) {
            results = {state[instruction.a.base]};
        } else if (!instruction.a.is_slot()) {
            if (instruction.opcode >= Opcode::equal) widen(state, instruction.a.base, instruction.c);
            results =
                result_ranges(instruction.opcode, state[instruction.a.base],
                              instruction.c != 0 ? state[instruction.c] : Range::of(instruction.immediate));
        }
        const Range first = results[0];
        const bool stays_known = first.is_known() && (exact_ || (first.low >= 0 && first.low <= largest_));
        if (results.size() == 1 && (first.is_any() || stays_known)) {
            state.point.registers[instruction.d.base] = first;
            return true;
        }
        for (const Range result : results) fork(state, state.point.line + 1, instruction.d.base, result);
        return false;
    }

    void jump(const Line& line, State& state) {
        const Instruction& instruction = *line.instruction;
        Range taken = line.always_jumps() ? Range::of(1) : Range{0, 1};
        if (slice_.kept[state.point.line]) {
            widen(state, instruction.a.base, instruction.b.base);
            taken = result_ranges(instruction.opcode == Opcode::jump_if_less ? Opcode::less : Opcode::equal,
                                  state[instruction.a.base], state[instruction.b.base])[0];
        }
        if (taken.high == 1) go_to(line.target, state);
        if (taken.low == 0) go_to(state.point.line + 1, state);
    }

    const Slice& slice_;
    const std::vector<Table>& tables_;
    bool exact_;
    std::int32_t largest_ = 1;  ///< no index into the variable is larger
    std::map<Point, Facts> seen_;
    std::set<Point> pending_;
    std::uint64_t work_ = 0;
};

}  // namespace

void check_indexed_reads(const FlowGraph& graph, const std::vector<SlotAccess>& accesses, unsigned arguments,
                         Compiler& compiler) {
    std::set<VariableId> checked;
    for (const SlotAccess& read : accesses) {
        if (read.kind != SlotAccess::Kind::read || !checked.insert(read.first.variable).second) continue;
        const Slice slice(lines_for(read.first.variable, graph, accesses), graph.registers, arguments);
        compiler.spend(slice.lines.size() / 8, read.where);
        const SlotAccess* doubtful = &read;
        for (const bool exact : {false, true}) {
            Exploration exploration(slice, compiler.tables().items(), exact);
            if (exploration.run(graph.variables[read.first.variable].size)) doubtful = exploration.unset_read;
            compiler.spend(exploration.work() / 64, read.where);
            if (doubtful == nullptr) break;
        }
        if (doubtful == nullptr) continue;
        fail(doubtful->where,
             "'{}' is used before it is set, for all that the compiler can tell of the indices at run time; "
             "assign the whole of it first",
             doubtful->name);
    }
}

}  // namespace isovp::routines
