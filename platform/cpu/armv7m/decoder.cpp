// Turns the code of a Cortex-M4 into the engine's blocks.
#include <algorithm>
#include <utility>

#include "platform/cpu/armv7m/execution.h"
#include "platform/cpu/armv7m/timing.h"

namespace isovp::cpu::armv7m {
namespace {

constexpr std::size_t longest_block = 2048;
constexpr std::uint32_t lowest_ram_address = 0x10000000;

/// No region of the MPU, and no part of one, is smaller.
constexpr std::uint32_t protection_granule = 32;

/// The manual's ITAdvance.
Mode itstate_after(const Fields& f) {
    if (f.next_itstate != 0) return f.next_itstate;
    return (f.itstate & 7) == 0 ? 0 : (f.itstate & 0xe0) | (f.itstate << 1 & 0x1f);
}

std::optional<Fields> fields_of(const Instruction& instruction, Mode mode) {
    if ((mode & outside_thumb) != 0) return std::nullopt;
    return decode_instruction(instruction.pc, instruction.word, instruction.size, mode);
}

class BlockDecoder {
public:
    BlockDecoder(CortexM4& core, Recorder& recorder, std::uint32_t start, Mode mode)
        : core_(core),
          r_(recorder),
          start_(start),
          pc_(start),
          mode_(mode),
          pipeline_(!core.system.has(ControlBlock::disfold), !core.system.has(ControlBlock::disdefwbuf)),
          flash_(core.environment().wait_states()) {
        if (flash_ != nullptr && (mode == spinning || flash_->longest_wait(start) == 0)) flash_ = nullptr;
    }

    void decode() {
        do {
            decode_next();
        } while (!r_.jumps() && !is_full());
        r_.close(pc_, mode_, pipeline_.cycles());
        time_fetches();
    }

private:
    bool is_full() const { return r_.block().instructions.size() == longest_block; }

    /// Whether it may end the block, or add cycles of its own.
    bool needs_exact_time(const Fields& f) const {
        using K = InstructionClass;
        return f.kind == K::jump || f.kind == K::branch || f.kind == K::system || f.kind == K::divide ||
               (f.in_it_block() && pipeline_.cost_of(f) != 1) || is_full();
    }

    void decode_next() {
        Instruction instruction = fetch();
        const std::optional<Fields> f = fields_of(instruction, mode_);
        const std::optional<Fault> fault = fault_of(instruction, f.has_value());
        instruction.kind = f && !fault ? f->kind : InstructionClass::system;
        Decoded& decoded = r_.begin(instruction, mode_);
        if (flash_ != nullptr) record_fetches(instruction, !f || fault || needs_exact_time(*f));
        for_each_new(protection_granule, instruction, [this](std::uint32_t address) {
            const std::vector<AddressRange>& doubtful = core_.mpu_history.forbidden(Mpu::Use::execute);
            if (address < first_exception_return && any_contains(doubtful, address))
                r_.call({}, [&core = core_, address] { core.check_fetch(address); });
        });
        if (f && !fault) {
            record(*f);
            decoded.cycles_before = pipeline_.issue(*f, r_.end());
            const bool spins =
                pc_ == start_ && !f->in_it_block() && decoded.transfer == Transfer::jump && f->target == pc_;
            mode_ = spins && (flash_ != nullptr || mode_ == spinning) ? spinning : itstate_after(*f);
        } else {
            Execution({}, core_, r_, std::nullopt).raise(fault.value_or(undefined_instruction_fault));
            r_.end();
            decoded.cycles_before = pipeline_.cycles();
        }
        pc_ += std::max<unsigned>(instruction.size, 2);
    }

    /// Its size is 0 if it cannot be fetched.
    Instruction fetch() const {
        Environment& environment = core_.environment();
        const std::optional<std::uint16_t> first =
            environment.is_executable(pc_) ? environment.fetch(pc_) : std::nullopt;
        if (!first) return {pc_};
        if (size_of_instruction(*first) == 2) return {pc_, *first, 2};
        const std::optional<std::uint16_t> second = environment.fetch(pc_ + 2);
        return second ? Instruction{pc_, std::uint32_t{*first} << 16 | *second, 4} : Instruction{pc_};
    }

    std::optional<Fault> fault_of(const Instruction& instruction, bool is_defined) const {
        using Kind = TrapEvent::Kind;
        if ((mode_ & outside_thumb) != 0)
            return Fault{Kind::other, "jump to an even address, which would leave the Thumb state",
                         invalid_state};
        if (pc_ >= first_exception_return) {
            return Fault{Kind::other,
                         "jump to an EXC_RETURN, which returns only by a handler's bx, pop, ldm or ldr",
                         instruction_access_violation, pc_};
        }
        if (instruction.size == 0)
            return Fault{Kind::access_fault, "instruction access fault", instruction_bus_error, pc_};
        return is_defined ? std::nullopt : std::optional(undefined_instruction_fault);
    }

    /// Visits the instruction's first address in each unit of so many bytes that the block has not reached
    /// before.
    template <class Visit>
    void for_each_new(std::uint32_t unit_bytes, const Instruction& instruction, Visit visit) const {
        if (pc_ == start_ || pc_ % unit_bytes == 0) visit(pc_);
        if (instruction.size == 4 && (pc_ + 2) % unit_bytes == 0) visit(pc_ + 2);
    }

    void record_fetches(const Instruction& instruction, bool ends_stretch) {
        for_each_new(WaitStates::line_bytes, instruction, [this](std::uint32_t address) {
            if (!open_stretch_) open_stretch_ = std::make_shared<FetchStretch>(core_.slow_fetches, *flash_);
            open_stretch_->fetches.push_back({address, 0});
        });
        if (ends_stretch && open_stretch_) r_.fetch(std::exchange(open_stretch_, nullptr));
    }

    /// Once each instruction's cycle is known.
    void time_fetches() {
        const Block& block = r_.block();
        const Decoded* needing = block.instructions.data();
        for (const std::shared_ptr<FetchStretch>& stretch : block.stretches) {
            for (WaitStates::Fetch& line : stretch->fetches) {
                while (needing != &block.last() && needing[1].pc <= line.address) ++needing;
                line.cycle = needing->cycles_before;
            }
            stretch->last_cycles_before = block.instructions[stretch->last].cycles_before;
        }
    }

    void record(const Fields& f) {
        std::optional<Value> passed;
        if (f.in_it_block()) passed = r_.holds(static_cast<Condition>(f.itstate >> 4));
        if (f.uses_fpu && !fpu_is_prepared_) {
            r_.call_if(r_.get(fp_unprepared), passed.value_or(1), [&core = core_](std::uint64_t is_executed) {
                if (is_executed != 0) core.prepare_fpu();
            });
            fpu_is_prepared_ = !passed;
        }
        // An instruction that is skipped takes one cycle.
        if (const Cycles cost = pipeline_.cost_of(f); passed && cost != 1)
            r_.add_cycles(select(*passed, r_.constant(0, 64), r_.constant(1 - cost, 64)), cost == 0 ? 1 : 0);
        Execution execution(f, core_, r_, passed);
        f.encoding->meaning(execution);
    }

    CortexM4& core_;
    Recorder& r_;
    std::uint32_t start_;
    std::uint32_t pc_;
    Mode mode_;
    Pipeline pipeline_;
    WaitStates* flash_;  ///< null if the block has no wait states
    std::shared_ptr<FetchStretch> open_stretch_;
    bool fpu_is_prepared_ = false;  ///< by an instruction earlier in the block
};

}  // namespace

void CortexM4::decode(std::uint64_t pc, Mode mode, Recorder& recorder) {
    runs_from_ram_ = runs_from_ram_ || pc >= lowest_ram_address;
    BlockDecoder(*this, recorder, pc, mode).decode();
}

void CortexM4::check_fetch(std::uint32_t address) {
    if (system.mpu.allows(address, Mpu::Use::execute, requester())) return;
    if (!system.mpu.enabled()) {
        return raise({TrapEvent::Kind::access_fault, "instruction access fault", instruction_access_violation,
                      address});
    }
    raise({TrapEvent::Kind::other, "instruction where the MPU forbids code", instruction_access_violation,
           address});
}

void CortexM4::synchronise_code() {
    if (std::exchange(runs_from_ram_, false)) forget_code();
}

std::string CortexM4::disassemble(const Decoded& instruction) const {
    if ((instruction.mode & outside_thumb) != 0) return "(not in Thumb state)";
    if (instruction.size == 0) return "(no memory)";
    const std::optional<Fields> f = fields_of(instruction, instruction.mode);
    return f ? listing(*f) : "(undefined)";
}

// Only its target tells that a jump is the return from an exception.
const Effects& CortexM4::effects() const {
    present_effects_ = Processor::effects();
    if (ipsr_ == 0 || present_effects_.transfer != Transfer::indirect_jump) return present_effects_;
    const std::optional<Fields> f = fields_of(*present(), present()->mode);
    const std::optional<Effects::Access>& access = present_effects_.access;
    std::uint32_t target = 0;
    if (access && access->size >= 4) target = read_word(access->address + access->size - 4).value_or(0);
    if (f && f->accesses == 0 && f->d == absent) target = cell(f->m);
    if (target >= first_exception_return) present_effects_.transfer = Transfer::return_from_trap;
    return present_effects_;
}

}  // namespace isovp::cpu::armv7m
