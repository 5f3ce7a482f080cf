// The part of TraceEmitter for a flash with wait states: fetches and loads that hit its caches.
#include "platform/cpu/translator/trace_emitter.h"

namespace isovp::cpu::x86 {

// It often stands between a comparison and its branch, so both ways keep the host's flags and registers.
void TraceEmitter::fetch() {
    FetchStretch& stretch = *block().stretches[op().constant];
    const Decoded& instruction = block().instructions[op().instruction];
    const auto cycles_before = static_cast<std::int32_t>(unsettled_.cycles + instruction.cycles_before);
    const auto member = [&](const std::uint64_t& word) {
        return ops::qword_ptr(ops::rax, static_cast<std::int32_t>(address_of(&word) - address_of(&stretch)));
    };
    const Label quiet = a_.newLabel();
    const Label done = a_.newLabel();
    a_.mov(ops::rax, address_of(&stretch));
    a_.mov(ops::rdx, ops::rcx);
    a_.mov(ops::rcx, member(stretch.must_ask));
    a_.jecxz(ops::rcx, quiet);
    a_.jmp(aside([=, &stretch, &instruction] {
        static_assert((cell_homes.size() - homes_kept_by_calls) % 2 == 1, "the stack stays aligned");
        a_.mov(ops::rcx, ops::rdx);
        a_.lahf(ops::ah);
        a_.seto(ops::al);
        a_.push(ops::rax);
        for (std::size_t i = homes_kept_by_calls; i != cell_homes.size(); ++i) a_.push(cell_homes[i]);
        a_.mov(ops::rdi, address_of(&stretch));
        a_.mov(ops::rsi, elapsed());
        a_.add(ops::rsi, cycles_before);
        a_.mov(ops::rax, address_of(&SlowFetches::fetch));
        a_.call(ops::rax);
        a_.add(elapsed(), ops::rax);
        if (setting_.blocks.counts_each_instruction) {
            a_.mov(ops::rdx, address_of(&instruction.added_cycles));
            a_.add(ops::qword_ptr(ops::rdx), ops::rax);
        }
        for (std::size_t i = cell_homes.size(); i-- != homes_kept_by_calls;) a_.pop(cell_homes[i]);
        a_.pop(ops::rax);
        a_.add(ops::al, 0x7f);  // overflows if it is 1
        a_.sahf(ops::ah);
        a_.jmp(done);
    }));
    a_.bind(quiet);
    a_.mov(ops::rcx, elapsed());
    a_.lea(ops::rcx, ops::ptr(ops::rcx, cycles_before));
    a_.mov(member(stretch.last_run), ops::rcx);
    a_.mov(ops::rcx, address_of(&stretch.owner.latest));
    a_.mov(ops::qword_ptr(ops::rcx), ops::rax);
    a_.mov(ops::rcx, ops::rdx);
    a_.bind(done);
}

// A miss and a device are left to the interpreter, after which the trace goes on. The same load may reach
// main memory too.
void TraceEmitter::load_through_cache() {
    const MicroOp& load = op();
    const DirectMemory::Cached& cached = *setting_.memory.cached();
    registers_.give_up_flags(/*for_this_step=*/true);
    settle();
    const std::optional<Gp> base =
        load.a != cells::zero ? std::optional(registers_.read(load.a)) : std::nullopt;
    const auto offset_in = [=](std::uint64_t start) {
        const auto distance = static_cast<std::int32_t>(load.constant - start);
        base ? a_.lea(ops::eax, ops::ptr(*base, distance)) : a_.mov(ops::eax, distance);
    };
    const Label allowed = a_.newLabel();
    const Label done = a_.newLabel();
    const auto after = std::make_shared<RegisterCache::State>();
    const Label interpreted = aside([=] {
        interpret();
        registers_.conform_to(*after);
        a_.jmp(done);
    });
    const Label elsewhere = aside([=] {
        const DirectMemory::Piece& main = setting_.memory.pieces(false).front();
        offset_in(main.start);
        a_.cmp(ops::eax, main.size - load.size);
        a_.jbe(allowed);
        a_.jmp(interpreted);
    });

    offset_in(cached.start);
    a_.test(ops::al, load.size - 1);
    a_.jnz(interpreted);
    a_.cmp(ops::eax, cached.size);
    a_.jae(elsewhere);
    a_.shr(ops::eax, __builtin_ctz(WaitStates::line_bytes));
    a_.mov(ops::rdx, address_of(cached.read_times));
    a_.lea(ops::rax, ops::ptr(ops::rdx, ops::rax, 3));
    a_.cmp(ops::qword_ptr(ops::rax), 0);
    a_.je(interpreted);
    a_.mov(ops::rdx, elapsed());
    a_.add(ops::rdx, block().instructions[load.instruction].cycles_before + 1);
    a_.mov(ops::qword_ptr(ops::rax), ops::rdx);

    a_.bind(allowed);
    offset_in(0);
    load_from(ops::ptr(memory_base, ops::rax, 0, 0, load.size));
    registers_.finish();
    *after = registers_.state;
    a_.bind(done);
}

}  // namespace isovp::cpu::x86
