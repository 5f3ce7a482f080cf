#include "platform/cpu/translator/register_cache.h"

#include <algorithm>

namespace isovp::cpu::x86 {
void RegisterCache::start(Position now, const Step& step) {
    state.now = now;
    step_ = &step;
    locked_ = 0;
    result_in_rax_ = has_result_ = false;
}

void RegisterCache::finish() {
    if (result_in_rax_ && step_->result.needed_until != 0) a_.mov(place_of(step_->op->result), ops::rax);
    result_in_rax_ = false;
    const MicroOp* op = step_->op;
    const auto is_over = [&](Home& home) {
        const bool was_read =
            op != nullptr && (home.cell == op->a || home.cell == op->b || home.cell == op->c);
        if (was_read && !(has_result_ && home.cell == op->result) && home.lifetime.next_read <= state.now)
            home.lifetime.next_read = next_read_of(home.cell);
        return home.lifetime.next_read == nowhere && home.lifetime.needed_until <= state.now &&
               (home.dirty || cells::is_temporary(home.cell));
    };
    for (Home& home : state.homes) {
        if (home.cell != vacant && is_over(home)) home = {};
    }
    auto& in_flags = state.in_flags;
    for (std::size_t i = in_flags.size(); i-- != 0;) {
        if (is_over(in_flags[i]) && !cells::is_flag(in_flags[i].cell)) in_flags.erase(in_flags.begin() + i);
    }
}

/// Of an operand, after the present step.
Position RegisterCache::next_read_of(Cell cell) const {
    const MicroOp& op = *step_->op;
    return step_->next_read[cell == op.a ? 0 : cell == op.b ? 1 : 2];
}

std::size_t RegisterCache::find(Cell cell) const {
    return std::find_if(state.homes.begin(), state.homes.end(),
                        [cell](const Home& home) { return home.cell == cell; }) -
           state.homes.begin();
}

/// Gives it a register. With `may_refuse`, it gives none if all others will be read sooner.
std::size_t RegisterCache::take(const Home& home, bool may_refuse) {
    const auto rank = [&](std::size_t index) {
        const Home& other = state.homes[index];
        return std::tuple((locked_ >> index & 1) == 0, other.cell == vacant, other.lifetime.next_read,
                          !must_be_stored(other));
    };
    std::size_t best = 0;
    for (std::size_t index = 1; index < absent; ++index) {
        if (rank(index) > rank(best)) best = index;
    }
    const Home& victim = state.homes[best];
    const bool is_free =
        victim.cell == vacant || (victim.lifetime.next_read == nowhere && !must_be_stored(victim));
    if (may_refuse && !is_free && home.lifetime.next_read >= victim.lifetime.next_read) return absent;
    evict(best);
    state.homes[best] = home;
    locked_ |= 1U << best;
    return best;
}

void RegisterCache::evict(std::size_t index) {
    Home& home = state.homes[index];
    if (must_be_stored(home)) a_.mov(place_of(home.cell), cell_homes[index]);
    home = {};
}

// A flag is written as one byte, and a wider read of it would stall.
void RegisterCache::load(const Gp& target, Cell cell) {
    cells::is_flag(cell) ? a_.movzx(target.r32(), place_of(cell, 1)) : a_.mov(target.r64(), place_of(cell));
}

std::size_t RegisterCache::materialise(std::size_t place_in_flags) {
    const InFlags truth = state.in_flags[place_in_flags];
    state.in_flags.erase(state.in_flags.begin() + place_in_flags);
    const std::size_t index = take(truth, false);
    a_.mov(cell_homes[index].r32(), 0);
    a_.set(truth.code, cell_homes[index].r8());
    return index;
}

std::size_t RegisterCache::fetch(Cell cell, bool may_refuse) {
    std::size_t index = find(cell);
    for (std::size_t i = 0; index == absent && i < state.in_flags.size(); ++i) {
        if (state.in_flags[i].cell == cell) index = materialise(i);
    }
    if (index == absent) {
        const Position next_read = next_read_of(cell);
        may_refuse = may_refuse && !cells::is_flag(cell);
        if (may_refuse && next_read == nowhere) return absent;
        index = take({cell, false, {next_read}}, may_refuse);
        if (index == absent) return absent;
        load(cell_homes[index], cell);
    }
    state.homes[index].lifetime.next_read = next_read_of(cell);
    locked_ |= 1U << index;
    return index;
}

Gp RegisterCache::read(Cell cell, const Gpq& scratch) {
    if (!is_number(cell)) return cell_homes[fetch(cell, false)];
    const std::uint64_t value = cell == cells::zero ? 0 : step_->op->constant;
    a_.mov(sized(scratch, value >> 32 != 0), value);
    return scratch;
}

Operand RegisterCache::source(Cell cell, bool wide) {
    if (is_number(cell)) return sized(read(cell), wide);
    const std::size_t index = fetch(cell, true);
    return index != absent ? Operand(sized(cell_homes[index], wide)) : Operand(place_of(cell, wide ? 8 : 4));
}

Operand RegisterCache::source_or_immediate(Cell cell, bool wide) {
    const std::uint64_t value = cell == cells::zero ? 0 : step_->op->constant;
    return is_number(cell) && (!wide || fits_32_bits(value)) ? Imm(static_cast<std::int32_t>(value))
                                                             : source(cell, wide);
}

void RegisterCache::copy_to(const Gp& target, Cell cell, bool wide) {
    if (is_number(cell)) {
        read(cell, target.r64());
    } else if (const std::size_t index = find(cell); index != absent) {
        a_.mov(sized(target, wide), sized(cell_homes[index], wide));
    } else {
        load(target, cell);
    }
}

bool RegisterCache::is_expendable(Cell cell) const {
    const std::size_t index = is_number(cell) ? absent : find(cell);
    if (index == absent) return false;
    const Home& home = state.homes[index];
    return cell == step_->op->result ||
           (next_read_of(cell) == nowhere && (!home.dirty || home.lifetime.needed_until <= state.now));
}

void RegisterCache::forget(Cell cell) {
    if (const std::size_t index = find(cell); index != absent) state.homes[index] = {};
    auto& in_flags = state.in_flags;
    in_flags.erase(std::remove_if(in_flags.begin(), in_flags.end(),
                                  [cell](const Home& home) { return home.cell == cell; }),
                   in_flags.end());
}

Gp RegisterCache::target(std::initializer_list<Cell> reusable) {
    const Home result{step_->op->result, true, step_->result};
    const Cell* reused =
        std::find_if(reusable.begin(), reusable.end(), [this](Cell cell) { return is_expendable(cell); });
    std::size_t index = reused != reusable.end() ? find(*reused) : absent;
    // A cell that stays in its register saves moves at the end of a loop.
    const std::size_t own = result.cell == vacant ? absent : find(result.cell);
    if (index == absent && own != absent && (locked_ >> own & 1) == 0) index = own;
    forget(result.cell);
    has_result_ = true;
    if (index != absent) {
        state.homes[index] = result.cell == vacant ? Home() : result;
        locked_ |= 1U << index;
    } else if (result.lifetime.needed_until != 0) {
        index = take(result, true);
    }
    result_in_rax_ = index == absent;
    return result_in_rax_ ? ops::rax : cell_homes[index];
}

std::optional<CondCode> RegisterCache::code_of(Cell cell) const {
    for (const InFlags& truth : state.in_flags) {
        if (truth.cell == cell) return truth.code;
    }
    return std::nullopt;
}

bool RegisterCache::flags_are_needed() const {
    return std::any_of(state.in_flags.begin(), state.in_flags.end(), [this](const InFlags& truth) {
        return truth.dirty && truth.lifetime.needed_until > state.now;
    });
}

void RegisterCache::give_up_flags(bool for_this_step) {
    const Position needed_from = state.now + (for_this_step ? 0 : 1);
    const unsigned locked = locked_;
    while (!state.in_flags.empty()) {
        const InFlags truth = state.in_flags.back();
        const bool needed = truth.dirty && truth.lifetime.needed_until >= needed_from;
        if (needed && !cells::is_flag(truth.cell)) {
            materialise(state.in_flags.size() - 1);
            continue;
        }
        if (needed) a_.set(truth.code, place_of(truth.cell, 1));
        state.in_flags.pop_back();
    }
    locked_ = locked;
    ++state.flag_changes;
}

void RegisterCache::put_in_flags(Cell cell, CondCode code, const Lifetime& lifetime) {
    if (cell == step_->op->result) has_result_ = true;
    forget(cell);
    if (cell == vacant || (lifetime.needed_until == 0 && !cells::is_flag(cell))) return;
    if (state.in_flags.size() == state.in_flags.capacity()) materialise(state.in_flags.size() - 1);
    state.in_flags.push_back({{cell, true, lifetime}, code});
}

void RegisterCache::drop_temporaries() {
    const auto is_temporary = [](const Home& home) { return cells::is_temporary(home.cell); };
    std::replace_if(state.homes.begin(), state.homes.end(), is_temporary, Home());
    state.in_flags.erase(std::remove_if(state.in_flags.begin(), state.in_flags.end(), is_temporary),
                         state.in_flags.end());
}

void RegisterCache::write_back(Cell cell) {
    if (const std::size_t index = find(cell);
        index != absent && std::exchange(state.homes[index].dirty, false))
        a_.mov(place_of(cell), cell_homes[index]);
}

void RegisterCache::write_back_flags() {
    for (std::size_t i = state.in_flags.size(); i-- != 0;) {
        InFlags& truth = state.in_flags[i];
        if (!must_be_stored(truth)) continue;
        if (cells::is_flag(truth.cell)) {
            a_.set(truth.code, place_of(truth.cell, 1));
            truth.dirty = false;
        } else if (!cells::is_temporary(truth.cell) || truth.lifetime.needed_until > state.now) {
            materialise(i);
        }
    }
}

void RegisterCache::flush(std::size_t first_home) {
    locked_ = 0;
    for (std::size_t index = first_home; index < absent; ++index) evict(index);
    give_up_flags(/*for_this_step=*/true);
    for (std::size_t index = first_home; index < absent; ++index) evict(index);
}

void RegisterCache::conform_to(const State& wanted) {
    if (wanted.in_flags.empty()) give_up_flags(/*for_this_step=*/true);
    const auto wanted_home = [&](Cell cell) {
        return std::find_if(wanted.homes.begin(), wanted.homes.end(),
                            [cell](const Home& home) { return home.cell == cell; });
    };
    for (std::size_t index = 0; index < absent; ++index) {
        const Cell cell = state.homes[index].cell;
        if (cell == vacant) continue;
        if (wanted_home(cell) == wanted.homes.end()) {
            evict(index);
        } else if (!wanted_home(cell)->dirty) {
            write_back(cell);
        }
    }
    for (std::size_t index = 0; index < absent; ++index) {
        const std::size_t from = wanted.homes[index].cell == vacant ? absent : find(wanted.homes[index].cell);
        if (from == absent || from == index) continue;
        state.homes[index].cell == vacant ? a_.mov(cell_homes[index], cell_homes[from])
                                          : a_.xchg(cell_homes[index], cell_homes[from]);
        std::swap(state.homes[index], state.homes[from]);
    }
    for (std::size_t index = 0; index < absent; ++index) {
        const Cell cell = wanted.homes[index].cell;
        if (cell != vacant && state.homes[index].cell != cell) load(cell_homes[index], cell);
    }
    state.homes = wanted.homes;
}

}  // namespace isovp::cpu::x86
