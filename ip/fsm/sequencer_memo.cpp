// The part of the Sequencer that repeats what its TimingMemo remembers, and records what is new.
#include "ip/fsm/sequencer.h"

namespace isovp {
namespace {

/// A longer command is seldom repeated, and gains enough from its runs.
constexpr std::size_t most_runs_of_command = 64;

}  // namespace

void Sequencer::remember_timing(const RomImage& rom) {
    abandon_recordings();
    runs_.clear();
    TimingState state;
    scoreboard_.add_to(state);
    state.counters.push_back(&rom_words_read_);
    Falu* falu = datapath_.falu.unit();
    if (is_watched() || falu == nullptr || !falu->add_to(state)) return;
    memo_.emplace(scoreboard_, std::move(state));
    runs_ = straight_runs(rom);
    commands_ = whole_commands(rom);
}

/// Returns `issued` if the command's words have yet to be.
Sequencer::Step Sequencer::start_remembered(WorkLimit limit) {
    const Stretch& command = commands_[command_.number];
    const Summary* known = command.number != 0 ? memo_->find(command, registers_, memo_->command) : nullptr;
    const bool fits = known != nullptr && scoreboard_.now() + known->length <= limit.cycle;
    if (known != nullptr && !fits && limit.may_lag) return Step::paused;
    is_at_start_ = false;
    if (!fits) return Step::issued;
    for (Summary* run : known->runs) repeat_values(*run);
    memo_->repeat(*known);
    bound_.set(known->work_bound);
    pc_ = known->last_address;
    result_ = known->result;
    return Step::ended;
}

void Sequencer::end_remembered() {
    Summary& summary = memo_->command.summary;
    summary.work_bound = bound_.cycles();
    summary.last_address = pc_;
    summary.result = result_;
    memo_->close(memo_->command);
}

/// Returns false if it had to pause.
bool Sequencer::issue_straight_run(WorkLimit limit) {
    Summary* known = memo_->find(runs_[pc_], registers_, memo_->run);
    const bool fits = known != nullptr && scoreboard_.now() + known->length <= limit.cycle;
    if (known != nullptr && !fits && limit.may_lag) return false;
    if (known != nullptr) note_run(*known);
    if (!fits) {
        rest_of_run_ = runs_[pc_].length;
        return follow_rules(limit.cycle);
    }
    const std::vector<RunOperation>& operations = known->operations;
    repeat_values(*known);
    memo_->repeat(*known);
    bound_.add_all<GeneralPolicy>(operations.data(), operations.data() + operations.size());
    pc_ += operations.size();
    return true;
}

/// For the rest of a straight run that is new, or that does not fit before the limit.
bool Sequencer::follow_rules(Cycles limit) {
    TimingMemo::Recording& recording = memo_->run;
    if (recording.is_open) recording.summary.operations.reserve(rest_of_run_);
    for (; rest_of_run_ != 0; --rest_of_run_, ++pc_, ++rom_words_read_) {
        const MicroOp& op = datapath_.fetch(pc_);
        if (perform<GeneralPolicy>(op, limit) == Step::paused) return false;
        if (!recording.is_open) continue;
        const FieldOperation operation = field_operation(op.opcode);
        const std::uint16_t d = slot(op.rd, op.d);
        const std::uint16_t a = slot(op.ra, op.a);
        const std::uint16_t b = has_two_operands(operation) ? slot(op.rb, op.b) : a;
        const Cycles delay = scoreboard_.delay_of_operands(a == b ? 1 : 2);
        recording.summary.operations.push_back(
            {operation, d, a, b, bound_.duration(operation, delay, reservation_)});
    }
    if (recording.is_open) note_run(memo_->close(recording));
    return true;
}

// A repeated command sets no register, so none of its operations may read an integer.
void Sequencer::note_run(Summary& run) {
    TimingMemo::Recording& command = memo_->command;
    if (!command.is_open) return;
    command.summary.runs.push_back(&run);
    if (std::any_of(run.operations.begin(), run.operations.end(),
                    [](const RunOperation& one) { return has_argument(one.operation); })) {
        commands_[command_.number].number = 0;
        command.is_open = false;
    }
    if (command.summary.runs.size() > most_runs_of_command) command.is_open = false;
}

void Sequencer::repeat_values(Summary& run) {
    using Kind = ValueOrder::Step::Kind;
    if (run.values.steps.empty()) run.values = orderer_.order(run.operations, datapath_.words_of(0));
    const Falu& falu = *datapath_.falu.unit();
    const FieldOperands* operands = run.values.operands.data();
    for (const ValueOrder::Step& step : run.values.steps) {
        if (step.kind == Kind::products) {
            falu.compute_products(operands, step.count);
        } else if (step.kind == Kind::row) {
            falu.compute_row(operands, step.count);
        } else {
            falu.compute(*operands, operand_c(datapath_.fetch(pc_ + step.place)));
        }
        operands += step.count;
    }
}

void Sequencer::abandon_recordings() {
    is_at_start_ = false;
    rest_of_run_ = 0;
    if (memo_) memo_->run.is_open = memo_->command.is_open = false;
}

}  // namespace isovp
