#include "ip/fsm/timing_memo.h"

#include <cstring>

namespace isovp {
namespace {

/// The memo starts afresh when it has grown to this size.
constexpr std::size_t most_memo_bytes = std::size_t{16} << 20;

/// The other operations can fault, set a register or read the ROM.
bool belongs_in_run(Opcode opcode) { return opcode <= Opcode::scale; }

std::uint64_t bit_of(std::uint8_t base_register) {
    return base_register == 0 ? 0 : std::uint64_t{1} << base_register % register_count;
}

template <class Item>
std::size_t bytes_of(const std::vector<Item>& items) {
    return items.size() * sizeof(Item);
}

}  // namespace

// Constants and tables are taken for words too. That does no harm, since no run starts there.
std::vector<Stretch> straight_runs(const RomImage& rom) {
    std::vector<Stretch> runs(rom.bytes.size() / rom_word_bytes);
    Stretch rest;
    for (auto address = static_cast<std::uint32_t>(runs.size()); address-- > 0;) {
        MicroOp op;
        std::memcpy(&op, &rom.bytes[std::size_t{address} * rom_word_bytes], sizeof op);
        const std::uint64_t bases = rest.registers | bit_of(op.rd) | bit_of(op.ra) | bit_of(op.rb);
        rest = belongs_in_run(op.opcode) ? Stretch{address + 1, rest.length + 1, bases} : Stretch{};
        runs[address] = rest;
    }
    // A single operation's command takes the host less time than a search.
    std::fill_n(runs.begin(), std::min<std::size_t>(runs.size(), 2 * field_operation_count), Stretch());
    return runs;
}

std::vector<Stretch> whole_commands(const RomImage& rom) {
    std::vector<Stretch> commands(rom.commands.size());
    for (std::uint32_t number = first_routine_command; number < commands.size(); ++number) {
        const std::uint64_t arguments = (std::uint64_t{1} << rom.commands[number].arguments.size()) - 1;
        commands[number] = {~number, 0, arguments << 1};
    }
    return commands;
}

TimingMemo::TimingMemo(Scoreboard& scoreboard, TimingState state)
    : scoreboard_(scoreboard), state_(std::move(state)) {
    for (const auto& list : {state_.bookings, state_.times, state_.turns, state_.counters})
        variables_.insert(variables_.end(), list.begin(), list.end());
}

Summary* TimingMemo::find(const Stretch& stretch, const IntegerRegisters& registers, Recording& recording) {
    const Cycles now = scoreboard_.now();
    const std::vector<PendingWrite>& writes = scoreboard_.pending_writes();
    key_.words.resize(1 + __builtin_popcountll(stretch.registers) + state_.bookings.size() +
                      state_.times.size() + state_.turns.size() + writes.size());
    std::uint64_t* next = key_.words.data();
    std::uint64_t hash = 0;
    const auto append = [&](std::uint64_t word) {
        constexpr unsigned rotation = 11;
        hash = (hash << rotation | hash >> (word_bits - rotation)) + word;
        *next++ = word;
    };
    append(stretch.number);
    for (std::uint64_t rest = stretch.registers; rest != 0; rest &= rest - 1)
        append(registers[__builtin_ctzll(rest)]);
    for (const Cycles* booking : state_.bookings) append(std::max(*booking, now) - now);
    for (const Cycles* time : state_.times) append(*time - now);
    for (const std::uint64_t* turn : state_.turns) append(*turn);
    for (const PendingWrite& write : writes) append((write.readable - now) * max_slots + write.slot);
    key_.hash = hash;
    if (const auto found = summaries_.find(key_); found != summaries_.end()) return found->second.get();
    open(recording);
    return nullptr;
}

[[gnu::noinline]] void TimingMemo::open(Recording& recording) {
    if (bytes_ > most_memo_bytes) {
        summaries_.clear();
        command.is_open = false;
        bytes_ = 0;
    }
    recording.is_open = true;
    recording.summary = {};
    recording.key_ = key_;
    recording.origin_ = scoreboard_.now();
    recording.values_.clear();
    for (const std::uint64_t* variable : variables_) recording.values_.push_back(*variable);
}

Summary& TimingMemo::close(Recording& recording) {
    auto summary = std::make_unique<Summary>(std::move(recording.summary));
    const Cycles origin = recording.origin_;
    summary->length = scoreboard_.now() - origin;
    for (std::size_t i = 0; i < variables_.size(); ++i) {
        const std::uint64_t value = *variables_[i];
        if (value == recording.values_[i]) continue;
        if (i < state_.bookings.size() + state_.times.size()) {
            summary->new_cycles.push_back({variables_[i], value - origin});
        } else {
            summary->increments.push_back({variables_[i], value - recording.values_[i]});
        }
    }
    for (const PendingWrite& write : scoreboard_.pending_writes())
        summary->pending_writes.push_back({write.slot, write.readable - origin});
    recording.is_open = false;

    bytes_ += sizeof *summary + bytes_of(recording.key_.words) + summary->runs.size() * sizeof(void*) +
              summary->operations.size() * (sizeof(RunOperation) + sizeof(FieldOperands)) +
              bytes_of(summary->new_cycles) + bytes_of(summary->increments) +
              bytes_of(summary->pending_writes);
    return *(summaries_[recording.key_] = std::move(summary));
}

void TimingMemo::repeat(const Summary& summary) {
    const Cycles origin = scoreboard_.now();
    for (const auto& [variable, amount] : summary.new_cycles) *variable = origin + amount;
    for (const auto& [variable, amount] : summary.increments) *variable += amount;
    scoreboard_.repeat_writes(summary.pending_writes, origin);
}

}  // namespace isovp
