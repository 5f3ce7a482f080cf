#include "platform/cpu/translator/trace_emitter.h"

namespace isovp::cpu::x86 {
namespace {

/// A loop leaves some registers to its temporaries.
constexpr std::size_t most_carried_cells = cell_homes.size() - 2;

}  // namespace

std::uint32_t Departures::add(const Departure& departure) {
    all_.push_back(departure);
    return all_.size() - 1;
}

std::uint32_t Departures::to(const Place& place) {
    const auto [known, is_new] = by_place_.try_emplace(place, all_.size());
    if (is_new) state_.links[add({Departure::Kind::to_place, place})] = gate;
    return known->second;
}

void Departures::clear() {
    all_.clear();
    by_place_.clear();
}

TraceEmitter::TraceEmitter(Assembler& assembler, const Translator::Setting& setting, Departures& departures,
                           const Trace& trace, const Plan& plan)
    : a_(assembler), setting_(setting), departures_(departures), trace_(trace), plan_(plan) {}

std::size_t TraceEmitter::emit() {
    std::size_t unchecked_entry = 0;
    for (Position at = 1; at < plan_.steps.size(); ++at) {
        registers_.start(at, plan_.steps[at]);
        emit_step();
        registers_.finish();
        if (at != 1) continue;
        unchecked_entry = a_.offset();
        if (trace_.loops) enter_loop();
    }
    for (; !asides_.empty(); asides_.pop_front()) {
        const Aside& next = asides_.front();
        a_.bind(next.label);
        registers_.start(next.at, plan_.steps[next.at]);
        registers_.state = next.registers;
        unsettled_ = next.unsettled;
        next.emit();
    }
    return unchecked_entry;
}

Label TraceEmitter::aside(std::function<void()> emit) {
    return asides_
        .emplace_back(
            Aside{a_.newLabel(), registers_.state, unsettled_, registers_.state.now, std::move(emit)})
        .label;
}

void TraceEmitter::enter_loop() {
    at_loop_ = registers_.state;
    for (std::size_t i = 0; i < std::min(plan_.carried.size(), most_carried_cells); ++i) {
        const Plan::Carried& carried = plan_.carried[i];
        at_loop_.homes[i] = {carried.cell, carried.written, {carried.first_read, nowhere}};
    }
    registers_.conform_to(at_loop_);
    a_.align(asmjit::AlignMode::kCode, 16);
    a_.bind(loop_);
}

void TraceEmitter::emit_step() {
    switch (step().role) {
        case Step::Role::micro_op: return op().only_computes() ? arithmetic_.emit(step()) : emit_micro_op();
        case Step::Role::interpreted: return step().tries_cache ? load_through_cache() : interpret();
        case Step::Role::join: return join();
        case Step::Role::fall_through: return end_block(0), go_on_at(block().end().pc);
        case Step::Role::check_time:
            registers_.give_up_flags(/*for_this_step=*/true);
            check_time(step().longest);
            a_.jae(aside([this] {
                registers_.flush();
                settle();
                depart(departures_.to(block().start()));
            }));
    }
}

void TraceEmitter::emit_micro_op() {
    using Kind = MicroOp::Kind;
    arithmetic_.note_write(op().result);
    switch (op().kind) {
        case Kind::load:
        case Kind::store: return access();
        case Kind::read_cycle: {
            const Gp target = registers_.target();
            a_.mov(target, elapsed());
            a_.lea(target, ops::ptr(target, static_cast<std::int32_t>(
                                                unsettled_.cycles +
                                                block().instructions[op().instruction].cycles_before)));
            return;
        }
        case Kind::add_cycles: return add_cycles();
        case Kind::fetch: return fetch();
        case Kind::grow_stack: return grow_stack();
        case Kind::compute: return compute();
        case Kind::call_if: {
            const CondCode code = arithmetic_.test(op().c);
            a_.j(code, aside([this] { hand_over(); }));
            return;
        }
        case Kind::skip_unless: return skip();
        case Kind::branch: return branch();
        default: return jump();
    }
}

/// Compares the end of so many further cycles with the limit.
void TraceEmitter::check_time(Cycles longest) {
    a_.mov(ops::rax, elapsed());
    a_.add(ops::rax, unsettled_.cycles + longest);
    a_.cmp(ops::rax, in_state(offsetof(RunState, limit)));
}

void TraceEmitter::interpret() {
    registers_.flush();
    settle();
    a_.mov(ops::rdi, address_of(setting_.engine));
    a_.mov(ops::rsi, address_of(&block()));
    a_.mov(ops::rdx, address_of(&op()));
    a_.mov(ops::rax, address_of(setting_.execute));
    a_.call(ops::rax);
    a_.test(ops::al, ops::al);
    a_.jz(aside([this] { depart(departures_.add({Departure::Kind::after_op, {}, &block(), &op()})); }));
}

void TraceEmitter::compute() {
    const Function& function = block().functions[op().constant];
    registers_.flush(homes_kept_by_calls);
    registers_.copy_to(ops::rsi, op().a, true);
    registers_.copy_to(ops::rdx, op().b, true);
    registers_.copy_to(ops::rcx, op().c, true);
    a_.mov(ops::rdi, address_of(function.context));
    a_.mov(ops::rax, address_of(function.code));
    a_.call(ops::rax);
    if (const Gp target = registers_.target(); target != ops::rax) a_.mov(target, ops::rax);
}

// A task of an operating system is always below the watched stack, so that case must be quick too.
void TraceEmitter::grow_stack() {
    const Gp after = registers_.read(op().a, ops::rax);
    const Gp before = registers_.read(op().b);
    registers_.give_up_flags(/*for_this_step=*/true);
    const Label done = a_.newLabel();
    a_.cmp(after, in_state(offsetof(RunState, lowest_sp)));
    a_.jb(aside([=] {
        a_.cmp(before, in_state(offsetof(RunState, stack) + offsetof(StackRange, limit)));
        a_.jb(done);
        hand_over();
    }));
    a_.bind(done);
}

void TraceEmitter::add_cycles() {
    const Gp cycles = registers_.read(op().a);
    a_.mov(ops::rax, elapsed());
    a_.lea(ops::rax, ops::ptr(ops::rax, cycles));
    a_.mov(elapsed(), ops::rax);
    charge(block().instructions[op().instruction], cycles);
}

void TraceEmitter::charge(const Decoded& instruction, const Operand& cycles) {
    if (!setting_.blocks.counts_each_instruction) return;
    registers_.give_up_flags(/*for_this_step=*/true);
    a_.mov(ops::rax, address_of(&instruction.added_cycles));
    a_.emit(Inst::kIdAdd, ops::qword_ptr(ops::rax), cycles);
}

// In an instruction that ends with a jump, to skip is to leave the block at its end.
void TraceEmitter::skip() {
    const CondCode skips = ops::negateCond(arithmetic_.test(op().c));
    const MicroOp* ending = ending_of(block());
    if (ending != nullptr && ending->instruction == op().instruction) {
        a_.j(skips, aside([this] { end_block(0), leave_for(block().next()); }));
        return;
    }
    registers_.write_back_flags();
    a_.j(skips, skips_.emplace_back(Skip{a_.newLabel(), registers_.state, unsettled_}).label);
}

void TraceEmitter::join() {
    const Skip skipped = skips_.back();
    skips_.pop_back();
    const auto& in_flags = registers_.state.in_flags;
    const bool keeps_flags =
        skipped.registers.flag_changes == registers_.state.flag_changes &&
        std::none_of(in_flags.begin(), in_flags.end(), std::mem_fn(&RegisterCache::InFlags::dirty));
    if (!keeps_flags) registers_.give_up_flags(/*for_this_step=*/true);
    ++registers_.state.flag_changes;
    const Label joined = a_.newLabel();
    a_.bind(joined);
    const auto catch_up = [this, joined, wanted = registers_.state, settled = unsettled_.first] {
        registers_.drop_temporaries();
        registers_.conform_to(wanted);
        if (unsettled_.first != settled) settle();
        a_.jmp(joined);
    };
    asides_.push_back({skipped.label, skipped.registers, skipped.unsettled, skipped.registers.now, catch_up});
}

void TraceEmitter::branch() {
    const CondCode taken = arithmetic_.test(op().c);
    registers_.drop_temporaries();
    const std::uint32_t next = step().block + 1;
    const std::uint64_t likely =
        next < trace_.blocks.size() ? trace_.blocks[next]->start().pc : trace_.blocks.front()->start().pc;
    const bool expects_taken = likely == op().constant;
    const auto target = [this](bool is_taken) { return is_taken ? op().constant : block().end().pc; };
    a_.j(expects_taken ? ops::negateCond(taken) : taken, aside([=] {
             end_block(block().branch_cycles[expects_taken ? 0 : 1]);
             leave_for({target(!expects_taken), block().end().mode});
         }));
    end_block(block().branch_cycles[expects_taken ? 1 : 0]);
    go_on_at(target(expects_taken));
}

// The trace goes on after a return, if that leads to where the call came from.
void TraceEmitter::jump() {
    end_block(block().branch_cycles[1]);
    if (op().a == cells::constant) return go_on_at(op().constant);
    const std::uint32_t next = step().block + 1;
    if (next == trace_.blocks.size()) return jump_through(registers_.read(op().a));
    const Gp target = registers_.read(op().a);
    registers_.give_up_flags(/*for_this_step=*/true);
    a_.mov(ops::rax, trace_.blocks[next]->start().pc);
    a_.cmp(target, ops::rax);
    a_.jne(aside([=] { jump_through(target); }));
}

void TraceEmitter::jump_through(const Gp& target) {
    static_assert(sizeof(RunState::KnownTarget) == 16);
    const Mode mode = block().end().mode;
    a_.mov(ops::rdx, target);
    registers_.drop_temporaries();
    registers_.flush();
    settle();
    a_.mov(ops::eax, ops::edx);
    if (mode != 0) a_.xor_(ops::eax, 2 * mode);
    a_.and_(ops::eax, 2 * mode_count);
    const auto known = [](std::size_t member) {
        Mem entry = in_state(offsetof(RunState, known_targets) + member);
        entry.setIndex(ops::rax, 3);
        return entry;
    };
    const Label unknown = a_.newLabel();
    a_.cmp(ops::rdx, known(offsetof(RunState::KnownTarget, pc)));
    a_.jne(unknown);
    a_.jmp(known(offsetof(RunState::KnownTarget, code)));
    a_.bind(unknown);
    a_.mov(in_state(offsetof(RunState, pc)), ops::rdx);
    depart(departures_.add({Departure::Kind::to_stored_pc, {0, mode}}));
}

void TraceEmitter::end_block(Cycles further) {
    unsettled_.end = step().block + 1;
    unsettled_.cycles += block().cycles() + further;
    if (further != 0) charge(block().last(), Imm(further));
}

void TraceEmitter::go_on_at(std::uint64_t pc) {
    if (step().block + 1 == trace_.blocks.size()) leave_for({pc, block().end().mode});
}

void TraceEmitter::leave_for(const Place& place) {
    registers_.drop_temporaries();
    const std::uint32_t departure = departures_.to(place);
    if (trace_.loops && place == trace_.blocks.front()->start()) {
        registers_.conform_to(at_loop_);
        settle();
        check_time(plan_.steps[1].longest);
        a_.jb(loop_);
        registers_.flush();
        return depart(departure);
    }
    registers_.flush();
    settle();
    a_.mov(ops::eax, departure);
    a_.jmp(in_state(offsetof(RunState, links) + departure * sizeof(void*)));
}

void TraceEmitter::hand_over() {
    registers_.flush();
    settle();
    depart(departures_.add({Departure::Kind::before_op, {}, &block(), &op(), step().comparison}));
}

void TraceEmitter::depart(std::uint32_t departure) {
    a_.mov(ops::eax, departure);
    a_.jmp(address_of(departures_.gate));
}

/// Counts the blocks that have ended as one path. It changes rax and the flags.
void TraceEmitter::settle() {
    const auto [first, end, cycles] = std::exchange(unsettled_, {unsettled_.end, unsettled_.end, 0});
    if (first == end) return;
    std::vector<const Block*> blocks(trace_.blocks.begin() + first, trace_.blocks.begin() + end);
    std::size_t instructions = 0;
    for (const Block* block : blocks) instructions += block->size();
    const std::uint32_t path =
        blocks.size() == 1 ? blocks.front()->path : setting_.blocks.add_path(std::move(blocks));
    a_.add(elapsed(), cycles);
    a_.add(in_state(offsetof(RunState, retired)), instructions);
    a_.inc(in_state(offsetof(RunState, path_runs) + path * sizeof(std::uint64_t)));
    const Mem trail_end = in_state(offsetof(RunState, trail_end), 1);
    Mem trail = in_state(offsetof(RunState, trail), sizeof path);
    trail.setIndex(ops::rax, 2);
    a_.movzx(ops::eax, trail_end);
    a_.mov(trail, path);
    a_.inc(ops::eax);
    a_.mov(trail_end, ops::al);
}

}  // namespace isovp::cpu::x86
