// Runs a hart from block to block. A block goes one of three ways, all with the same outcome: as host code
// from the translator; through the interpreter's chain of handlers; or, near an interrupt and under an
// observer, instruction by instruction. Each way can hand the rest of a block to the next.
#include <algorithm>
#include <utility>

#include "platform/cpu/riscv/architecture.h"
#include "platform/cpu/riscv/decoder.h"
#include "platform/cpu/riscv/disassembler.h"
#include "platform/cpu/riscv/effects.h"
#include "platform/cpu/riscv/translator.h"

namespace isovp::riscv {
namespace {

/// The automatic engine translates a block once it has run this often.
constexpr std::uint64_t hot_runs = 200;

class Executor final : public Core {
public:
    Executor(const CoreProfile& profile, Engine engine, Environment& environment, std::uint64_t entry)
        : hart_(profile, environment, entry),
          translator_(engine == Engine::interpreter ? nullptr : make_translator(hart_)),
          translate_after_(!translator_                  ? never
                           : engine == Engine::automatic ? hot_runs
                                                         : 0) {}

    void set_direct_ranges(DirectRange loads, DirectRange stores) override {
        hart_.loads = loads;
        hart_.stores = stores;
        stale_translations_ = true;
    }

    void watch_stack(StackRange stack) override {
        hart_.stack = stack;
        hart_.lowest_sp = stack.top;
    }

    void add_observer(InstructionObserver& observer) override { hart_.observers.push_back(&observer); }
    void remove_observer(InstructionObserver& observer) override {
        auto& all = hart_.observers;
        all.erase(std::remove(all.begin(), all.end(), &observer), all.end());
    }
    void end_at(Cycles cycle) override { last_cycle_ = cycle; }
    void set_barrier(Cycles cycle) override {
        hart_.barrier = cycle;
        hart_.recheck_interrupts();
    }
    bool is_left_alone() const override { return hart_.horizon == never; }

    void run(Cycles cycle) override {
        cycle = hart_.deadline = std::min(cycle, last_cycle_);
        const bool observed = !hart_.observers.empty();
        while (hart_.elapsed < cycle && !hart_.halted) {
            if (hart_.asleep) {
                sleep();
                continue;
            }
            Block& block = next_block();
            const Cycles end = hart_.elapsed + block.cycles;
            // A block that has begun runs to its end, also if that lies beyond `cycle`.
            const Cycles deadline = std::min(std::max(cycle, end + 1), hart_.horizon);
            if (observed || end >= hart_.horizon) {
                begin(block);
                hart_.inside = block.code.data();
            } else if (block.runs < translate_after_ || !translated(block)) {
                begin(block);
                block.code[0].handler(hart_, block.code.data());
            } else if (const Decoded* rest = translator_->run(block, deadline)) {
                rest->handler(hart_, rest);
            } else {
                continue;
            }
            end_block();
        }
    }

    void halt() override { hart_.halted = true; }
    bool halted() const override { return hart_.halted; }
    const std::optional<CoreFault>& fault() const override { return hart_.fault; }

    void refuse(const std::string& reason) override {
        hart_.fault = {"unsupported", reason, pc()};
        hart_.halted = true;
    }

    const std::vector<ExtensionUse>& missing_extensions() const override { return hart_.missing_extensions; }
    std::optional<TrapEvent> last_trap() const override {
        return hart_.last_trap ? std::optional(event_of(*hart_.last_trap)) : std::nullopt;
    }

    Cycles cycles() const override { return hart_.cycles(); }
    CoreCounters counters() const override { return hart_.counters(); }
    std::uint64_t read_register(RegisterNumber number) const override {
        if (number == no_register) return 0;
        return number < pc_number ? hart_.x[number] : read_vector_state(number).value_or(0);
    }
    bool interrupt_pending(std::size_t index) const override {
        return hart_.pending(interrupts_by_priority[index]);
    }
    const Effects& effects() const override { return effects_.of(*hart_.inside, hart_); }
    std::string listing_line() const override { return riscv::listing_line(*hart_.inside); }
    std::uint64_t stack_bytes() const override { return hart_.stack.top - hart_.lowest_sp; }

    std::uint64_t pc() const override {
        if (hart_.fault) return hart_.fault->pc;
        return hart_.inside != nullptr && !hart_.abandoned ? hart_.inside->pc : hart_.pc;
    }

    std::optional<std::uint64_t> inspect_register(unsigned number) override {
        if (number < pc_number) return hart_.x[number];
        if (number == pc_number) return pc();
        if (number >= active_lanes_number) return read_vector_state(number);
        if (number < first_csr || number >= accumulator_number) return std::nullopt;
        const std::optional<std::uint64_t> value = hart_.csrs.read(number - first_csr);
        return value ? std::optional(hart_.narrow(*value)) : std::nullopt;
    }

    std::vector<std::string> history(std::size_t count) const override {
        std::vector<std::string> last;
        std::uint64_t stop = hart_.inside != nullptr ? hart_.inside->pc : never;
        std::uint8_t i = hart_.trail_end;
        for (std::size_t seen = 0; seen < hart_.trail.size() && last.size() < count; ++seen) {
            const std::uint64_t entry = hart_.trail[--i];
            if (entry % 2 != 0) {
                stop = entry - 1;
                continue;
            }
            const Block* block = hart_.blocks.search(entry);
            if (block == nullptr) break;
            for (const Decoded* done = block->end(); done-- != block->code.data() && last.size() < count;) {
                if (done->pc < stop) last.push_back(riscv::listing_line(*done));
            }
            stop = never;
        }
        std::reverse(last.begin(), last.end());
        return last;
    }

    void reset(std::uint64_t entry) override {
        hart_.x = {};
        hart_.accumulator = {};
        hart_.vector.reset();
        hart_.csrs.reset();
        hart_.reservation.reset();
        hart_.handled_trap.reset();
        hart_.last_trap.reset();
        hart_.stale_code = true;
        hart_.recheck_interrupts();
        set_pc(entry);
    }

    bool redirected() const override { return hart_.abandoned; }

    bool write_register(unsigned number, std::uint64_t value) override {
        if (number >= active_lanes_number) return write_vector_state(number, value);
        if (number > pc_number) return number >= first_csr && write_csr(number - first_csr, value);
        if (number == pc_number) set_pc(value);
        if (number != 0 && number != pc_number) hart_.x[number] = hart_.narrow(value);
        return true;
    }

    // The reservation set is the aligned 8 bytes that hold what `lr` has read.
    void snoop_write(const AddressRange& written) override {
        if (hart_.reservation && written.overlaps({"", *hart_.reservation / 8 * 8, 8}))
            hart_.reservation.reset();
    }

    void memory_changed(std::uint64_t address, std::uint64_t size) override {
        hart_.stale_code = true;
        hart_.recheck_interrupts();
        if (hart_.inside != nullptr && address < hart_.block->end()->pc && address + size > hart_.inside->pc)
            set_pc(pc());
    }

private:
    void set_pc(std::uint64_t pc) {
        if (hart_.inside != nullptr) hart_.abandon(hart_.inside);
        hart_.pc = hart_.narrow(pc) & ~std::uint64_t{1};
        hart_.asleep = false;
    }

    bool write_csr(unsigned number, std::uint64_t value) {
        const bool written = hart_.csrs.write(number, hart_.narrow(value));
        hart_.recheck_interrupts();
        return written;
    }

    /// Registers are described with the most lanes. Those that this unit lacks read as 0.
    std::optional<std::uint64_t> read_vector_state(unsigned number) const {
        if (!hart_.profile.vector || number >= lane_number(VectorConfig::registers, 0)) return std::nullopt;
        if (number == active_lanes_number) return hart_.vector.active();
        const unsigned place = number - lane_number(0, 0);
        return hart_.vector.v[place / VectorConfig::max_lanes][place % VectorConfig::max_lanes];
    }

    bool write_vector_state(unsigned number, std::uint64_t value) {
        if (!read_vector_state(number)) return false;
        if (number == active_lanes_number)
            return value <= hart_.vector.lanes() && hart_.vector.activate(value) == value;
        const unsigned place = number - lane_number(0, 0);
        if (place % VectorConfig::max_lanes >= hart_.vector.lanes()) return false;
        hart_.vector.v[place / VectorConfig::max_lanes][place % VectorConfig::max_lanes] = value;
        return true;
    }

    Block& next_block() {
        Block* block = hart_.stale_code ? nullptr : hart_.blocks.find(hart_.pc);
        return block != nullptr ? *block : decode();
    }

    [[gnu::noinline]] Block& decode() {
        if (std::exchange(hart_.stale_code, false) || hart_.blocks.full()) {
            hart_.blocks.clear();
            stale_translations_ = true;
        }
        return hart_.blocks.add(decode_block(hart_.pc, hart_.profile, hart_.environment));
    }

    bool translated(Block& block) {
        if (stale_translations_ || (block.translation == nullptr && translator_->full())) {
            stale_translations_ = false;
            hart_.blocks.drop_translations();
            translator_->clear();
        }
        if (block.translation == nullptr && hart_.loads.size != 0)
            block.translation = translator_->translate(block);
        return block.translation != nullptr;
    }

    void begin(Block& block) {
        hart_.block = &block;
        hart_.trail[hart_.trail_end++] = block.start;
    }

    void end_block() {
        if (hart_.inside != nullptr && !finish_step_by_step()) return;
        hart_.elapsed += hart_.block->cycles;
        ++hart_.block->runs;
    }

    /// Runs the rest of a block one instruction at a time. Returns whether the block got to its end. If it
    /// did not, its cycles and instructions are counted here.
    [[gnu::noinline]] bool finish_step_by_step() {
        while (hart_.inside != nullptr && !hart_.abandoned) step();
        if (!std::exchange(hart_.abandoned, false)) return true;
        const Decoded* stop = std::exchange(hart_.inside, nullptr);
        for (const Decoded* done = hart_.block->code.data(); done != stop; ++done)
            ++hart_.settled.by_class[static_cast<std::size_t>(done->kind)];
        hart_.elapsed += stop->cycles_before;
        hart_.trail[hart_.trail_end++] = stop->pc | 1;
        return false;
    }

    void step() {
        const Decoded* instruction = hart_.inside;
        if (instruction == hart_.block->end()) {
            hart_.pc = instruction->pc;
            hart_.inside = nullptr;
            return;
        }
        if (hart_.cycles() >= hart_.horizon && take_interrupt()) return;
        for (InstructionObserver* observer : hart_.observers) {
            observer->before(*instruction, hart_.cycles());
            if (hart_.halted) set_pc(pc());
            if (hart_.abandoned) return;
        }
        hart_.inside = nullptr;
        if (execute_alone(hart_, instruction)) hart_.inside = instruction + 1;
    }

    void pass_barrier() {
        if (hart_.cycles() >= hart_.barrier) hart_.environment.reach_barrier(hart_.cycles());
    }

    bool take_interrupt() {
        pass_barrier();
        if (!hart_.csrs.interruptible()) return false;
        for (const Interrupt line : interrupts_by_priority) {
            if (!hart_.csrs.enabled(line) || !hart_.pending(line)) continue;
            hart_.trap(hart_.inside, cause_of(line), 0);
            return true;
        }
        hart_.horizon = std::min(hart_.next_interrupt(), hart_.barrier);
        return false;
    }

    void sleep() {
        constexpr unsigned wfi_size = 4;
        pass_barrier();
        const Cycles wake = std::min(hart_.next_interrupt(), hart_.barrier);
        if (wake == never) return hart_.deadlock(hart_.pc - wfi_size, "the firmware waits in wfi");
        hart_.asleep = wake > hart_.elapsed;
        if (!hart_.asleep) return;
        const Cycles slept = std::min(wake, last_cycle_) - hart_.elapsed;
        hart_.elapsed += slept;
        hart_.settled.asleep += slept;
    }

    Hart hart_;
    mutable EffectsDecoder effects_;
    std::unique_ptr<Translator> translator_;
    std::uint64_t translate_after_;
    bool stale_translations_ = true;
    Cycles last_cycle_ = never;
};

}  // namespace

std::unique_ptr<Core> make_core(const CoreProfile& profile, Engine engine, Environment& environment,
                                std::uint64_t entry) {
    return std::make_unique<Executor>(profile, engine, environment, entry);
}

}  // namespace isovp::riscv
