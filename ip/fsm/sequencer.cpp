#include "ip/fsm/sequencer.h"

namespace isovp {
namespace {

std::uint32_t integer_result(Opcode opcode, std::uint32_t a, std::uint32_t b) {
    const auto left = static_cast<std::int32_t>(a);
    const auto right = static_cast<std::int32_t>(b);
    switch (opcode) {
        case Opcode::plus: return a + b;
        case Opcode::minus: return a - b;
        case Opcode::times: return a * b;
        case Opcode::bit_and: return a & b;
        case Opcode::bit_or: return a | b;
        case Opcode::bit_xor: return a ^ b;
        case Opcode::shift_left: return a << (b & 31);
        case Opcode::shift_right: return left >> (b & 31);
        case Opcode::equal: return a == b ? 1 : 0;
        case Opcode::unequal: return a != b ? 1 : 0;
        case Opcode::less: return left < right ? 1 : 0;
        case Opcode::greater: return left > right ? 1 : 0;
        case Opcode::at_most: return left <= right ? 1 : 0;
        default: return left >= right ? 1 : 0;
    }
}

bool reaches_slots(Opcode opcode) { return opcode <= Opcode::bit || runs_on_own_unit(opcode); }

ControllerState unit_of(FieldOperation operation) {
    return uses_multiplier(operation) ? ControllerState::multiplier : ControllerState::adder;
}

}  // namespace

Sequencer::Sequencer(const Clock& clock, const Machine& machine, unsigned slots, const Falu& falu,
                     const std::vector<UnitFormula>& formulas)
    : falu_(falu),
      datapath_(clock, machine.ram_count, falu.multiplier().representation().words()),
      scoreboard_(machine, slots, falu.multiplier().timing()),
      allows_fast_path_(scoreboard_.allows_fast_path()),
      bound_(machine, falu.multiplier().timing(), slots),
      prime_(falu.multiplier().representation().prime()),
      orderer_(slots, falu.multiplier().representation().words()) {
    for (std::size_t i = 0; i < machine.own_units.size(); ++i)
        own_units_.emplace_back(machine.own_units[i], formulas.at(i), falu);
}

void Sequencer::add_observer(IssueObserver& observer) {
    observers_.push_back(&observer);
    allows_fast_path_ = false;
}

void Sequencer::remove_observer(IssueObserver& observer) {
    observers_.erase(std::remove(observers_.begin(), observers_.end(), &observer), observers_.end());
    allows_fast_path_ = scoreboard_.allows_fast_path() && !is_watched();
}

bool Sequencer::is_watched() const {
    return !observers_.empty() || address_.connected() || scoreboard_.is_probed();
}

[[gnu::noinline]] bool Sequencer::run(WorkLimit limit) {
    if (scoreboard_.now() >= limit.cycle) return false;
    executing_ = false;
    if (fault_ != Fault::none) return finish_early(limit.cycle);
    return allows_fast_path() ? issue_until<FastPathPolicy>(limit) : issue_until<GeneralPolicy>(limit);
}

// Such a command is the operation on the slots in r1, r2 and r3, which cannot fail, and `finish`.
bool Sequencer::run_single(Cycles limit) {
    using Policy = SingleOperationPolicy;
    if (scoreboard_.now() >= limit) return false;
    executing_ = false;
    const auto issues = [&](Opcode opcode) {
        return compute<Policy>({opcode, 1, 2, 3}, field_operation(opcode), false, limit) == Step::issued;
    };
    if (const Opcode opcode = datapath_.fetch<Policy>(pc_).opcode; opcode != Opcode::finish) {
        if (!(opcode == Opcode::mul   ? issues(Opcode::mul)
              : opcode == Opcode::add ? issues(Opcode::add)
              : opcode == Opcode::sub ? issues(Opcode::sub)
                                      : issues(Opcode::copy)))
            return false;
        ++pc_;
        ++rom_words_read_;
    }
    if (scoreboard_.now() >= limit) return false;
    scoreboard_.control<Policy>(Opcode::finish, false);
    ++rom_words_read_;
    return true;
}

// Slots need no check here: the dispatcher has checked the arguments, the compiler each constant offset, and
// `index` each other one.
template <class Policy>
bool Sequencer::issue_until(WorkLimit limit) {
    const bool has_memo = !runs_.empty() && (!Policy::may_be_watched || observers_.empty()) &&
                          (!Policy::may_lack_dmi || datapath_.allows_fast_path());
    if (!has_memo) {
        abandon_recordings();
    } else if (is_at_start_) {
        if (const Step step = start_remembered(limit); step != Step::issued) return step == Step::ended;
    } else if (rest_of_run_ != 0 && !follow_rules(limit.cycle)) {
        return false;
    }
    for (;;) {
        if (has_memo && runs_[pc_].number != 0 && !issue_straight_run(limit)) return false;
        const MicroOp& op = datapath_.fetch<Policy>(pc_);
        if (has_memo && reaches_slots(op.opcode)) {
            memo_->command.is_open = false;
            commands_[command_.number].number = 0;
        }
        if (Policy::may_be_watched) address_.set(scoreboard_.now(), pc_);
        const Step step = !Policy::may_be_watched || observers_.empty() ? perform<Policy>(op, limit.cycle)
                                                                        : perform_observed(op, limit.cycle);
        if (step == Step::paused) return false;
        ++rom_words_read_;
        if (step == Step::failed) return finish_early(limit.cycle);
        if (step == Step::ended) break;
        ++pc_;
    }
    if (has_memo && memo_->command.is_open) end_remembered();
    return true;
}

template <class Policy>
Sequencer::Step Sequencer::perform(const MicroOp& op, Cycles limit) {
    if (op.opcode < Opcode::is_zero)
        return with_constant(field_operation(op.opcode), [&](FieldOperation operation) {
            return compute<Policy>(op, operation, false, limit);
        });
    if (op.opcode == Opcode::constant) return compute<Policy>(op, FieldOperation::copy, true, limit);
    if (runs_on_own_unit(op.opcode)) return op.opcode == Opcode::feed ? feed(op, limit) : collect(op, limit);
    return op.opcode == Opcode::is_zero || op.opcode == Opcode::bit ? test(op, limit)
                                                                    : control<Policy>(op, limit);
}

template Sequencer::Step Sequencer::perform<GeneralPolicy>(const MicroOp& op, Cycles limit);

[[gnu::noinline]] Sequencer::Step Sequencer::perform_observed(const MicroOp& op, Cycles limit) {
    Issue issue{command_, 0, pc_, op};
    issue.words = datapath_.element_bytes() / sizeof(Word);
    issue.c = operand_c(op);
    issue.registers = &registers_;
    std::array<Element, 3> copies;
    const auto keep = [&](unsigned copy, const Word* value) {
        std::copy_n(value, issue.words, copies[copy].begin());
        return copies[copy].data();
    };
    const bool tests = op.opcode == Opcode::is_zero || op.opcode == Opcode::bit;
    const bool computes = runs_on_falu(op.opcode) && !tests;
    const bool feeds = op.opcode == Opcode::feed;
    const bool writes = computes || op.opcode == Opcode::collect;
    if (op.opcode == Opcode::constant) {
        issue.a_value = keep(0, datapath_.constant(op.immediate));
    } else if (computes || tests || feeds) {
        issue.a_value = keep(0, datapath_.operand_a(issue.a = slot(op.ra, op.a)));
    }
    if (feeds || (computes && has_two_operands(field_operation(op.opcode))))
        issue.b_value = keep(1, datapath_.operand_b(issue.b = slot(op.rb, op.b)));
    if (writes) issue.d_before = keep(2, datapath_.operand_a(issue.d = slot(op.rd, op.d)));

    const Step step = perform<GeneralPolicy>(op, limit);
    if (step == Step::paused || fault_ != Fault::none) return step;
    issue.cycle = scoreboard_.last_issue();
    if (writes) {
        issue.d_after = datapath_.operand_a(issue.d);
        issue.written = scoreboard_.written_in(issue.d);
    }
    if (runs_on_falu(op.opcode) || runs_on_own_unit(op.opcode)) issue.reservation = reservation_;
    for (IssueObserver* observer : observers_) observer->issued(issue);
    return step;
}

template <class Policy>
bool Sequencer::is_ready(unsigned d, unsigned a, unsigned b, Cycles limit) {
    if (scoreboard_.now() >= limit) return false;
    scoreboard_.await<Policy>(d, a, b);
    if (scoreboard_.now() < limit) return true;
    executing_ = true;
    return false;
}

template <class Policy>
void Sequencer::await_port(FieldOperation operation, unsigned slots_read) {
    scoreboard_.await_port<Policy>(slots_read, unit_of(operation),
                                   [&](Cycles earliest) { return falu_.first_start(operation, earliest); });
}

template <class Policy>
Sequencer::Step Sequencer::compute(const MicroOp& op, FieldOperation operation, bool from_rom, Cycles limit) {
    const unsigned d = slot(op.rd, op.d);
    const unsigned a = from_rom ? d : slot(op.ra, op.a);
    const unsigned b = has_two_operands(operation) ? slot(op.rb, op.b) : a;
    if (!is_ready<Policy>(d, a, b, limit)) return Step::paused;

    unsigned slots_read = a == b ? 1 : 2;
    const Word* first = nullptr;
    if (from_rom) {
        const unsigned words = datapath_.element_bytes() / sizeof(Word);
        first = datapath_.constant(op.immediate);
        scoreboard_.fetch_constant(words);
        rom_words_read_ += constant_words(words) + 1;  // the next word is fetched again
        slots_read = 0;
    } else {
        first = datapath_.operand_a<Policy>(a);
    }
    if (operation == FieldOperation::enter && !compare_with_prime(first)) return stop(Fault::not_reduced);

    await_port<Policy>(operation, slots_read);
    const Cycles delay = scoreboard_.delay_of_operands<Policy>(slots_read);
    const Reservation reservation =
        datapath_.execute<Policy>(operation, has_argument(operation) ? operand_c(op) : 0, d, first,
                                  datapath_.operand_b<Policy>(b), scoreboard_.now() + delay);
    scoreboard_.spend<Policy>(unit_of(operation), reservation.start - delay);
    scoreboard_.issue<Policy>(slots_read);
    scoreboard_.write<Policy>(d, reservation.done);
    if (Policy::may_be_watched) reservation_ = reservation;
    if (from_rom) {
        scoreboard_.end_constant();
        bound_.add_constant(d);
    } else {
        bound_.add<Policy>({operation, static_cast<std::uint16_t>(d), static_cast<std::uint16_t>(a),
                            static_cast<std::uint16_t>(b), bound_.duration(operation, delay, reservation)});
    }
    return Step::issued;
}

/// The sequencer waits for the answer, since the next word may branch on it.
[[gnu::noinline]] Sequencer::Step Sequencer::test(const MicroOp& op, Cycles limit) {
    const unsigned a = slot(op.ra, op.a);
    if (!is_ready<GeneralPolicy>(a, a, a, limit)) return Step::paused;

    const Word* operand = datapath_.operand_a(a);
    if (op.opcode == Opcode::bit) {
        scoreboard_.inspect();
        const std::uint32_t position = operand_c(op);
        if (position / word_bits >= word_length(prime_)) return stop(Fault::bad_index);
        registers_[op.rd] = operand[position / word_bits] >> (position % word_bits) & 1;
        return Step::issued;
    }
    await_port<GeneralPolicy>(FieldOperation::is_zero, 1);
    const Cycles delay = scoreboard_.delay_of_operands(1);
    Word flag = 0;
    reservation_ = datapath_.falu.execute(FieldOperation::is_zero, 0, &flag, operand, operand,
                                          scoreboard_.now() + delay);
    registers_[op.rd] = flag;
    scoreboard_.spend(ControllerState::adder, reservation_.start - delay);
    scoreboard_.issue(1);
    scoreboard_.await_answer(reservation_.done);
    return Step::issued;
}

[[gnu::noinline]] Sequencer::Step Sequencer::feed(const MicroOp& op, Cycles limit) {
    const unsigned a = slot(op.ra, op.a);
    const unsigned b = slot(op.rb, op.b);
    if (!is_ready<GeneralPolicy>(a, a, b, limit)) return Step::paused;

    OwnUnit& unit = own_units_[op.unit];
    reservation_ =
        scoreboard_.feed(a == b ? 1 : 2, unit.formula().starts_with(op) ? &unit.timeline() : nullptr);
    unit.feed(op, datapath_.operand_a(a), datapath_.operand_b(b), operand_c(op), reservation_);
    bound_.add_feed(op.d == 0, a, b);
    return Step::issued;
}

[[gnu::noinline]] Sequencer::Step Sequencer::collect(const MicroOp& op, Cycles limit) {
    if (scoreboard_.now() >= limit) return Step::paused;
    const unsigned d = slot(op.rd, op.d);
    scoreboard_.await_collect(d);
    executing_ = scoreboard_.now() >= limit;
    if (executing_) return Step::paused;

    const OwnUnit& unit = own_units_[op.unit];
    reservation_ = unit.reservation();
    scoreboard_.collect(d, reservation_.done);
    datapath_.store(d, unit.result(op.immediate));
    unit.show_result(op.immediate, scoreboard_.written_in(d));
    bound_.add_collect(d, issue_to_result(scoreboard_.delay_of_operands(1), unit.config().timing.latency));
    return Step::issued;
}

template <class Policy>
Sequencer::Step Sequencer::control(const MicroOp& op, Cycles limit) {
    if (scoreboard_.now() >= limit) return Step::paused;
    const std::uint32_t a = registers_[op.ra];
    if (op.opcode == Opcode::finish) {
        scoreboard_.control<Policy>(Opcode::finish, false);
        result_ = static_cast<std::int32_t>(a);
        return Step::ended;
    }
    const std::uint32_t b = registers_[op.rb];
    const bool jumps = is_taken_jump(op.opcode, a, b);
    scoreboard_.control<Policy>(op.opcode, jumps);
    switch (op.opcode) {
        case Opcode::index:
            if (b >= static_cast<std::uint32_t>(op.immediate)) return stop(Fault::bad_index);
            registers_[op.rd] = a + b * op.b;
            break;
        case Opcode::load:
            if (b >= op.b) return stop(Fault::bad_index);
            registers_[op.rd] = datapath_.table_entry(op.immediate, b);
            rom_words_read_ += 2;  // the entry, and the next word again
            break;
        case Opcode::declassify: registers_[op.rd] = a; break;
        case Opcode::jump_if_zero:
        case Opcode::jump_if_less:
            if (!jumps) break;
            pc_ = op.immediate - 1;
            ++rom_words_read_;  // the next word was fetched in vain
            break;
        default: registers_[op.rd] = integer_result(op.opcode, a, operand_c(op));
    }
    return Step::issued;
}

[[gnu::noinline]] bool Sequencer::compare_with_prime(const Word* plain) {
    scoreboard_.inspect(word_length(prime_));
    return from_words(plain, word_length(prime_)) < prime_;
}

Sequencer::Step Sequencer::stop(Fault fault) {
    abandon_recordings();
    fault_ = fault;
    return Step::failed;
}

/// After an error or a reset, a `finish` with the result 0 takes the place of the next word.
[[gnu::noinline]] bool Sequencer::finish_early(Cycles limit) {
    if (scoreboard_.now() >= limit) return false;
    scoreboard_.control(Opcode::finish, false);
    return true;
}

void Sequencer::cancel() {
    if (executing_) run({scoreboard_.now() + 1});
    abandon_recordings();
    fault_ = Fault::none;
    finish_early(never);
}

void Sequencer::connect(ProbeListener& listener, const Clock& clock) {
    address_.connect(listener, clock, {"rom", "address", 24, Detail::operations, Signal::Form::bits});
    for (OwnUnit& unit : own_units_) unit.connect(listener, clock);
    allows_fast_path_ = scoreboard_.allows_fast_path() && !is_watched();
}

}  // namespace isovp
