// Drives the reference RTL and the model with random routines and random traffic on the bus: polling,
// interrupts, a full queue, resets, and every kind of error.
#pragma once

#include <map>
#include <random>

#include "ip/fsm/coprocessor_monitor.h"
#include "platform/compiler/language/parser.h"
#include "platform/compiler/rom_backend.h"
#include "platform/rtl/rtl_blocks.h"
#include "tests/support/initiator.h"
#include "tests/support/routine_author.h"

namespace isovp::testing {

/// SystemC elaborates once, so a process can hold only one.
class RtlExercise {
public:
    /// How often the traffic has met each situation.
    using Coverage = std::map<std::string, unsigned>;

    RtlExercise(const CoprocessorConfig& config, unsigned seed)
        : random_(seed),
          config_(config),
          rom_(routines::build_rom(routines::parse({{"random.routines", routines_text(seed)}}), config,
                                   routines::Partition::controller)),
          rtl_{std::nullopt, CoprocessorRtl{"the exercise", "", true, 100'000}},
          blocks_(rtl_, {}),
          coprocessor_(blocks_.make_coprocessor(config, rom_)) {
        cpu_.socket.bind(coprocessor_->socket());
    }

    RtlOutcome run(unsigned actions) {
        cpu_.run([&] {
            for (unsigned slot = 0; slot < element_slots; ++slot) load(slot, /*reduced=*/true);
            for (unsigned i = 0; i < actions && !blocks_.failed(); ++i) act();
            read(register_map::wait);
        });
        return blocks_.finish();
    }

    const Coverage& coverage() const { return coverage_; }

private:
    static constexpr unsigned random_tasks = 12;
    static constexpr unsigned group = random_routines::width;

    /// These always hold elements. The CPU writes only the group after them, from which `enter` reads.
    static constexpr unsigned element_slots = 3 * group;

    static std::string routines_text(unsigned seed) {
        random_routines::Author author(seed);
        std::string text;
        for (unsigned n = 0; n < random_tasks; ++n)
            text += random_routines::task_text(n, author.block(3, n % 2));
        return text + std::string(random_routines::library) + R"(
            const table = [3, -5, 7, 11, 13, 2147483647]
            task nothing() { }
            task indexed(out d: fp, v: fp[4], i: int) { d = v[0] * v[1]; d = d + v[i] }
            task looked_up(out d: fp, a: fp, i: int) -> int { d = a * table[i]; return table[i] }
            task bit_of(out d: fp, k: scalar, i: int) -> secret { d = 5; return bit(k, i) }
            task equal(a: fp, b: fp) -> secret { return is_zero(a * b - b * a) + 2 * is_zero(a - b) }
            task eight(a: int, b: int, c: fp, d: int, out e: fp, f: int, g: fp, h: int) -> int {
                e = c * g; return a * b + d * f + h
            }
            task compared(a: int, b: int) -> int {
                return (a < b) + 2 * (a > b) + 4 * (a <= b) + 8 * (a >= b) + 16 * (a != b) + ((a | b) << 5)
            }
        )";
    }

    unsigned pick(unsigned count) { return random_() % count; }
    unsigned element() { return pick(element_slots); }
    Cycles now() const { return clock_.cycle_at(kernel_time()); }

    /// Returns the data. An access that takes longer than it would on an idle coprocessor counts as `stall`.
    Word access(tlm::tlm_command command, std::uint64_t address, Word data, unsigned size, const char* stall,
                Cycles own_cycles = 0) {
        const Cycles start = now();
        if (cpu_.transport(command, address, &data, size) != tlm::TLM_OK_RESPONSE) ++coverage_["bus error"];
        if (now() > start + 3 + own_cycles) ++coverage_[stall];
        return data;
    }
    std::uint32_t read(const Register& source) {
        return access(tlm::TLM_READ_COMMAND, source.offset, 0, 4, "wait");
    }
    void write(const Register& target, std::uint32_t value, unsigned index = 0) {
        access(tlm::TLM_WRITE_COMMAND, target.offset + 4 * index, value, 4, "stalled command", max_arguments);
    }
    void window(tlm::tlm_command command, unsigned slot, unsigned offset, unsigned size, Word data = 0) {
        access(command, coprocessor_map::window + slot * coprocessor_map::slot_stride + offset, data, size,
               "stalled window", config_.machine.ram_latency);
    }

    void submit(unsigned number, const std::vector<unsigned>& arguments) {
        for (unsigned i = 0; i < arguments.size(); ++i) write(register_map::argument, arguments[i], i);
        write(register_map::command, number);
    }
    void submit(FieldOperation operation, const std::vector<unsigned>& arguments) {
        submit(static_cast<unsigned>(operation), arguments);
    }
    void submit(const std::string& name, const std::vector<unsigned>& arguments) {
        const auto found = std::find_if(rom_.commands.begin(), rom_.commands.end(),
                                        [&](const CommandEntry& command) { return command.name == name; });
        submit(found - rom_.commands.begin(), arguments);
    }

    void load(unsigned slot, bool reduced) {
        const unsigned source = element_slots + pick(group);
        const BigInt below = big_random_.get_z_range(config_.prime);
        const Element value = to_element(reduced ? below : BigInt(config_.prime + pick(2)));
        for (unsigned i = 0; i < word_length(config_.prime); ++i)
            window(tlm::TLM_WRITE_COMMAND, source, 8 * i, 8, value[i]);
        if (reduced) window(tlm::TLM_WRITE_COMMAND, source, 1, 1, pick(256));
        submit(FieldOperation::enter, {slot, source});
    }

    void single_operation() {
        const auto operation = static_cast<FieldOperation>(pick(field_operation_count));
        const unsigned integer = pick(2) == 0 ? random_() : pick(3) - 1;
        if (operation == FieldOperation::select)
            return submit(operation, {element(), element(), element(), integer});
        if (operation == FieldOperation::scale) return submit(operation, {element(), element(), integer});
        if (operation == FieldOperation::leave) {
            // A plain residue need not be an element, and a copy must keep all of its bits.
            const unsigned plain = element_slots + pick(group);
            submit(operation, {plain, element()});
            return submit(FieldOperation::copy, {element_slots + pick(group), plain});
        }
        if (operation != FieldOperation::enter) submit(operation, {element(), element(), element()});
    }

    void routine() {
        const unsigned first = pick(3);
        const unsigned d = group * first + pick(group);
        const unsigned other = group * ((first + 1 + pick(2)) % 3);
        switch (pick(11)) {
            case 0: return submit("nothing", {});
            case 1: return submit("indexed", {d, other, pick(group)});
            case 2: return submit("looked_up", {d, other, pick(6)});
            case 3: return submit("bit_of", {d, other, pick(word_length(config_.prime) * word_bits)});
            case 4: return submit("equal", {element(), element()});
            case 5: return submit("compared", {pick(5) - 2, pick(5) - 2});
            case 6:
                return submit("eight", {pick(~0U), pick(~0U), other, pick(9), d, pick(9), other, pick(9)});
            default: submit(fmt::format("f{}", pick(random_tasks)), {group * first, other, pick(group)});
        }
    }

    void mistake() {
        const unsigned kind = pick(8);
        if (kind == 0) submit(pick(2) == 0 ? field_operation_count + pick(4) : random_(), {});
        if (kind == 1)
            submit(FieldOperation::add, {element(), pick(2) == 0 ? rom_.scratch_base : ~0U, element()});
        if (kind == 2) submit("f0", {1, 1 + pick(group), 0});
        if (kind == 2) submit("eight", {0, 0, pick(3), 0, pick(3), 0, pick(3), 0});
        if (kind == 3) submit("indexed", {0, group, pick(2) == 0 ? group : ~0U});
        if (kind == 4) submit("looked_up", {0, group, 6});
        if (kind == 5) submit("bit_of", {0, group, word_length(config_.prime) * word_bits});
        if (kind >= 6) load(element(), /*reduced=*/false);
    }

    /// The window waits for a command that a failure then drops.
    void failure_before_user() {
        recover();
        submit("indexed", {0, group, group});
        submit(FieldOperation::copy, {2 * group, 2 * group + 1});
        window(tlm::TLM_READ_COMMAND, 2 * group, 0, 4);
        ++coverage_["dropped user"];
    }

    void recover() {
        if ((read(register_map::wait) & register_map::status_error) != 0) {
            ++coverage_[std::string(fault_kinds.at(read(register_map::error)).name)];
            write(register_map::control, register_map::control_reset);
        }
    }

    void burst() {
        for (unsigned left = pick(2 * config_.queue_depth + 8); left > 0; --left)
            write(register_map::quick,
                  (pick(2) == 0 ? 0 : pick(4)) | element() << 2 | element() << 12 | element() << 22);
    }

    void poll() {
        for (unsigned left = pick(200); left > 0; --left) {
            const std::uint32_t status = read(register_map::status);
            if ((status & register_map::status_full) != 0) ++coverage_["full queue"];
            if ((status & register_map::status_busy) == 0) break;
            ++coverage_["poll"];
        }
    }

    void sleep() {
        write(register_map::interrupt, 1);
        for (Picoseconds from; (from = coprocessor_->interrupt_from(kernel_time())) > kernel_time();) {
            sc_core::wait(to_kernel_time(from - kernel_time()));
            ++coverage_["sleep"];
        }
    }

    void reset() {
        if ((read(register_map::status) & register_map::status_busy) != 0) ++coverage_["reset while busy"];
        write(register_map::control, register_map::control_reset);
    }

    void act() {
        const unsigned choice = pick(100);
        if (choice < 22) return single_operation();
        if (choice < 38) return routine();
        if (choice < 44) return burst();
        if (choice < 50) return poll();
        if (choice < 53) return sleep();
        if (choice < 55) return write(register_map::interrupt, pick(4) != 0 ? 1 : 0);
        if (choice < 57) return write(register_map::mode, pick(4) == 0 ? 1 : 0);
        if (choice < 61) return reset();
        if (choice < 64) return mistake();
        if (choice < 65) return failure_before_user();
        if (choice < 73) return recover();
        if (choice < 83) return sc_core::wait(to_kernel_time(clock_.time_of(pick(pick(4) == 0 ? 300 : 12))));
        if (choice < 86) {
            read(register_map::result);
        } else if (choice < 89) {
            access(tlm::TLM_READ_COMMAND, 4 * pick(36), 0, pick(8) == 0 ? 2 : 4, "wait");
        } else if (choice < 90) {
            access(tlm::TLM_WRITE_COMMAND,
                   pick(2) == 0 ? register_map::status.offset : coprocessor_map::size - 8, 0, 4, "wait");
        } else if (choice < 93) {
            load(element(), /*reduced=*/true);
        } else {
            const unsigned size = 1U << pick(4);
            window(tlm::TLM_READ_COMMAND, pick(5) == 0 ? config_.ram_slots - 1 : element(),
                   size * pick(16 / size), size);
        }
    }

    std::mt19937 random_;
    gmp_randclass big_random_{gmp_randinit_mt};
    CoprocessorConfig config_;
    Clock clock_{config_.frequency_mhz};
    RomImage rom_;
    RtlConfig rtl_;
    RtlBlocks blocks_;
    std::unique_ptr<Accelerator> coprocessor_;
    Initiator cpu_{"cpu"};
    Coverage coverage_;
};

}  // namespace isovp::testing
