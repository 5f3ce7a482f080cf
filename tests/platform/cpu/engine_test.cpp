// The engine by itself, under an architecture whose instructions are random expressions.
#include <gtest/gtest.h>

#include <random>

#include "platform/cpu/engine/processor.h"
#include "tests/support/random_values.h"

namespace isovp::cpu {
namespace {

constexpr std::uint64_t memory_start = 0x10000;
constexpr std::uint64_t memory_size = 0x2000;
constexpr std::uint64_t device_address = 0x50000;
constexpr std::uint64_t program_length = 60;
constexpr Cell register_total = 20;
constexpr Cell array_index = register_total;
constexpr Cell pointers = 3;  ///< the first registers

/// Two memories with a gap, and a device that answers with the time.
class RandomEnvironment final : public Environment {
public:
    std::vector<unsigned char> bytes = std::vector<unsigned char>(memory_size);
    std::uint64_t digest = 0;

    std::optional<std::uint16_t> fetch(std::uint64_t /*address*/) override { return 0; }
    Cycles access(std::uint64_t address, void* data, unsigned size, bool write, Cycles now) override {
        std::uint64_t value = write ? 0 : now * 0x9e3779b97f4a7c15;
        write ? std::memcpy(&value, data, size) : std::memcpy(data, &value, size);
        digest = digest * 31 + value + address + now;
        return address % 64 == 63 ? never : address % 3;
    }
};

class RandomCore final : public Processor, private RandomValues {
public:
    RandomCore(unsigned bits, Engine engine, RandomEnvironment& environment, std::uint64_t seed)
        : Processor({bits, register_total, seed % 4 != 0}, engine, environment, 0),
          RandomValues(pointers, seed % 3 == 0 ? 4 : register_total - pointers),
          bits_(bits),
          seed_(seed) {
        unsigned char* bytes = environment.bytes.data();
        set_direct_ranges({bytes, memory_start, memory_size / 2},
                          {bytes + 64, memory_start + 64, memory_size / 2 - 64});
        add_direct_range(
            {bytes + memory_size / 2 + 8, memory_start + memory_size / 2 + 8, memory_size / 2 - 8},
            seed % 2 == 0);
        std::mt19937_64 random(seed);
        for (Cell number = 0; number < register_total; ++number)
            cell(number) = number < pointers ? memory_start + 512 * (number + 1) : random() >> (64 - bits);
    }

    /// It takes in the whole state at each trap, interrupt and action.
    std::uint64_t digest = 0;

    void note_state() {
        for (Cell number = 0; number < register_total; ++number) digest = digest * 31 + cell(number);
        for (Cell flag = cells::negative; flag <= cells::overflow; ++flag) digest = digest * 31 + cell(flag);
        digest = (digest * 31 + cycles()) * 31 + instructions() + pc();
    }

    std::uint64_t read_register(RegisterNumber number) const override { return cell(number); }
    std::optional<std::uint64_t> inspect_register(unsigned number) override { return cell(number); }
    bool write_register(unsigned /*number*/, std::uint64_t /*value*/) override { return false; }
    bool interrupt_pending(std::size_t /*index*/) const override { return false; }
    void reset(std::uint64_t /*entry*/) override {}

private:
    void access(Recorder& r, unsigned depth) {
        const Cell base = below(pointers);
        const unsigned size = 1U << below(bits_ == 64 ? 4 : 3);
        const AccessForm form{size, below(2) == 0, below(3) == 0 ? Misaligned::is_slower : Misaligned::works};
        const Value start =
            below(8) != 0 ? r.get(base) : r.constant(below(2) == 0 ? device_address : memory_start + 256);
        const Value element = below(3) == 0 ? start + (r.get(array_index) << seed_ % 4) : start;
        const Value address = element + (below(32) - 8) * std::int64_t{below(6) == 0 ? 1 : size};
        below(2) == 0 ? r.set(any_register(), r.load(address, form))
                      : r.store(address, expression(r, depth), form);
        if (below(3) == 0) r.set(base, r.get(base) + 8);
        if (below(3) == 0)
            r.set(array_index, below(4) == 0 ? r.get(array_index) & 63 : r.get(array_index) + below(64));
        if (below(4) == 0)
            r.set(base, (r.get(any_register()) & (memory_size - (below(4) == 0 ? 1 : 8))) + memory_start);
    }

    void comparison(Recorder& r) {
        const Value left = r.get(any_register());
        r.subtract(left, expression(r, 0), 1, flags_nzcv);
    }

    void instruction(Recorder& r, std::uint64_t pc) {
        // Deeper expressions call functions and set flags, which must not decide whether an access is made.
        const bool is_conditional = below(6) == 0;
        const bool accesses = below(7) == 0;
        if (is_conditional) r.skip_unless(truth(r, accesses ? 0 : 1));
        if (accesses) return access(r, is_conditional ? 0 : 1);

        const std::uint64_t target =
            below(2) == 0 ? pc - std::min<std::uint64_t>(pc, below(8) + 1) : below(program_length);
        switch (below(24)) {
            case 0:
            case 1:
            case 2: return r.branch(truth(r, 1), target, below(3), below(3));
            case 3:
                return r.jump((r.get(any_register()) & 3) + (pc + 1) % (program_length - 4),
                              Transfer::indirect_jump);
            case 4: return r.jump(pc + 1 + below(3), Transfer::call);
            case 5: return r.add_cycles(expression(r, 1) & 3, 3);
            case 6: return r.set(any_register(), r.cycle());
            case 7:
                return below(3) != 0 ? r.set(cells::carry, truth(r, 1))
                                     : r.call({}, [this] { note_state(); });
            case 8:
                return r.call_if((expression(r, 1) & 15) == 3, expression(r, 1),
                                 [this](std::uint64_t value) { trap(value); });
            case 9: return r.set(any_register(), 0);
            case 10:
            case 11: return comparison(r);
            default: break;
        }
        const Value old = r.get(any_register());
        const Value result = expression(r, 1 + below(2));
        if (below(4) == 0) r.set_negative_and_zero(result);
        r.set(any_register(), result);
        if (below(4) == 0) r.set(any_register(), old + 1);
    }

    void decode(std::uint64_t pc, Mode /*mode*/, Recorder& r) override {
        for (Cycles cycles = 0;; cycles += 1 + pc % 2) {
            if (r.jumps()) return r.close(pc, 0, cycles);
            reseed(seed_ * 1000 + pc);
            r.begin({pc, 0, 1, static_cast<InstructionClass>(below(4))}).cycles_before = cycles;
            pc < program_length ? instruction(r, pc) : r.jump(0, Transfer::jump);
            r.end();
            ++pc;
        }
    }

    void trap(std::uint64_t value) {
        const std::uint64_t at = abandon().pc;
        digest += value;
        note_state();
        spend(2);
        go_to(at + 1);
    }

    std::string disassemble(const Decoded& /*instruction*/) const override { return ""; }
    Cycles next_interrupt() override { return interrupt_at_; }
    Cycles wake_time() override { return interrupt_at_; }
    void take_interrupt() override {
        note_state();
        interrupt_at_ = cycles() + 700;
        cell(pointers + digest % 4) ^= 0x55;
        digest % 3 == 0 ? go_to(digest % program_length) : return_to(pc());
    }
    void fault_access(std::uint64_t address, bool /*write*/) override { trap(address); }
    void misaligned_access(const MicroOp& /*access*/, std::uint64_t /*address*/) override { spend(1); }

    unsigned bits_;
    std::uint64_t seed_;
    Cycles interrupt_at_ = 500;
};

class StepCounter final : public InstructionObserver {
public:
    explicit StepCounter(const Core& core) : core_(core) {}
    std::vector<std::uint64_t> steps;

    void before(const Instruction& /*instruction*/, Cycles /*now*/) override {
        steps.push_back(core_.steps());
    }

private:
    const Core& core_;
};

auto outcome_of(Engine engine, std::uint64_t seed, const Interest& interest) {
    RandomEnvironment environment;
    RandomCore core(seed % 5 < 2 ? 32 : 64, engine, environment, seed);
    StepCounter observer(core);
    core.set_interest(observer, interest);
    if (seed % 7 == 0) core.count_each_instruction();
    for (Cycles pause = 1000; pause <= 8000; pause += 1000) {
        core.run(pause);
        core.note_state();
    }
    std::vector<std::pair<std::uint64_t, Cycles>> tallies;
    for (const auto& [pc, tally] : core.instruction_counts()) {
        if (seed % 7 == 0) tallies.emplace_back(tally.runs, tally.cycles);
    }
    return std::pair(std::tuple(core.digest, environment.digest, environment.bytes, core.counters().by_class,
                                core.history(40), tallies),
                     observer.steps);
}

TEST(Engine, TranslatesRandomMicroOperationsAsTheInterpreterRunsThem) {
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        const auto interpreted = outcome_of(Engine::interpreter, seed, {});
        ASSERT_TRUE(outcome_of(Engine::translator, seed, {}) == interpreted) << seed;
        ASSERT_TRUE(outcome_of(Engine::automatic, seed, {}) == interpreted) << seed;
    }
}

TEST(Engine, AnnouncesWhatAnObserverAsksForAndChangesNoFigure) {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        const auto free = outcome_of(Engine::interpreter, seed, {});
        const Interest interest{3000,
                                never,
                                {seed % program_length},
                                {{{"", memory_start + 512, 700}, seed % 3 != 0, seed % 3 != 1}}};
        const auto interpreted = outcome_of(Engine::interpreter, seed, interest);
        ASSERT_TRUE(interpreted.first == free.first) << seed;
        ASSERT_TRUE(outcome_of(Engine::automatic, seed, interest) == interpreted) << seed;
    }
}

}  // namespace
}  // namespace isovp::cpu
