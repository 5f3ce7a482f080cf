// A controller that remembers its timing, beside one without DMI, whose every word goes through the rules.
#include <random>

#include "tests/support/coprocessor_bench.h"

namespace isovp::testing {
namespace {

constexpr const char* routines_to_repeat = R"(
const squarings = [1, 3, 2, 7]
step straight(inout x: fp, inout y: fp) {
    let t = x * y + x
    x = (t + y) * (t - x) + 5
    y = y * y - t * x
}
task looping(inout x: fp, inout y: fp, i: int) -> int {
    for round in 0..squarings[i] {
        let t = x * x + y
        y = y * x - t
        x = t
    }
    return i + 1
}
task choosing(inout x: fp, y: fp, i: int) {
    x = select(i & 1, x * y, x + y)
}
task branching(inout x: fp, y: fp, i: int) {
    if public(is_zero(x - y)) { x = x + x } else { x = x * y }
}
)";

constexpr unsigned slots = 4;

class Twins : public sc_core::sc_module {
public:
    Twins(const sc_core::sc_module_name& name, CoprocessorConfig config) : sc_module(name) {
        const RomImage rom = routines::build_rom(routines::parse({{"test.routines", routines_to_repeat}}),
                                                 config, routines::Partition::controller);
        remembering_ = std::make_unique<Coprocessor>("remembering", config, rom);
        config.allow_dmi = false;
        plain_ = std::make_unique<Coprocessor>("plain", config, rom);
        cpu.socket.bind(remembering_->socket());
        to_plain_.bind(plain_->socket());
    }

    Initiator cpu{"cpu"};

    void access(tlm::tlm_command command, std::uint64_t address, std::uint32_t value) {
        std::array<std::uint32_t, 2> data = {value, value};
        std::array<sc_core::sc_time, 2> delays;
        tlm::tlm_generic_payload payload;
        prepare(payload, command, address, data.data(), sizeof value);
        if (const DirectWrite quick = remembering_->direct_quick(); address == register_map::quick.offset) {
            delays[0] = to_kernel_time(quick.write(quick.target, value, kernel_time()) - kernel_time());
        } else {
            cpu.socket->b_transport(payload, delays[0]);
        }
        prepare(payload, command, address, &data[1], sizeof value);
        to_plain_->b_transport(payload, delays[1]);
        EXPECT_EQ(data[0], data[1]) << address;
        EXPECT_EQ(delays[0], delays[1]) << address;
        sc_core::wait(delays[1]);
    }
    void write(std::uint64_t address, std::uint32_t value) { access(tlm::TLM_WRITE_COMMAND, address, value); }
    void read(std::uint64_t address) { access(tlm::TLM_READ_COMMAND, address, 0); }

    void compare_state() { EXPECT_EQ(state_of(*remembering_), state_of(*plain_)); }

private:
    static std::vector<std::uint64_t> state_of(Coprocessor& coprocessor) {
        const CoprocessorCounters counters = coprocessor.counters(kernel_time());
        std::vector<std::uint64_t> state(counters.operations.begin(), counters.operations.end());
        for (const CommandCounters& command : counters.commands)
            state.insert(state.end(), {command.calls, command.cycles, command.lower_bound});
        for (const StateCycles& one : counters.states) state.push_back(one.cycles);
        for (const UnitCycles& unit : counters.units) state.push_back(unit.cycles);
        for (unsigned slot = 0; slot < slots; ++slot) state.push_back(*coprocessor.read_slot(slot));
        state.push_back(coprocessor.sequencer().rom_words_read());
        return state;
    }

    tlm_utils::simple_initiator_socket<Twins> to_plain_{"to_plain"};
    std::unique_ptr<Coprocessor> remembering_;
    std::unique_ptr<Coprocessor> plain_;
};

class RememberedTiming : public ::testing::TestWithParam<unsigned> {};

TEST_P(RememberedTiming, SurvivesPausesErrorsAndResetsAtAnyCycle) {
    std::mt19937 random(GetParam());
    CoprocessorConfig config = bench_config();
    config.queue_depth = 1 + GetParam();
    config.machine.ram_count = GetParam() == 3 ? 1 : 2;
    config.machine.falu.adders = 1 + GetParam() % 2;
    Twins twins("twins", config);
    const auto slot_address = [](unsigned slot) {
        return coprocessor_map::window + slot * coprocessor_map::slot_stride;
    };
    const auto send_routine = [&] {
        const unsigned first = 2 * (random() % 2);
        const unsigned index = random() % 50 == 0 ? 4 : random() % 4;  // 4 is beyond the table
        twins.write(register_map::argument.offset, first);
        twins.write(register_map::argument.offset + 4, first + 1);
        twins.write(register_map::argument.offset + 8, index);
        twins.write(register_map::command.offset, first_routine_command + random() % 4);
    };
    const auto send_single = [&] {
        std::uint32_t word = random() % 4;
        for (const unsigned shift : {2, 12, 22}) word |= random() % slots << shift;
        twins.write(register_map::quick.offset, word);
    };
    const std::vector<std::function<void()>> actions = {
        send_routine,
        send_single,
        [&] { sc_core::wait(to_kernel_time(1000 * (random() % 150))); },
        [&] { twins.read(register_map::status.offset); },
        [&] { twins.read(register_map::result.offset); },
        [&] { twins.write(slot_address(random() % slots), random()); },
        [&] { twins.write(register_map::control.offset, register_map::control_reset); },
        [&] { twins.compare_state(); }};
    std::discrete_distribution<std::size_t> choice({12, 4, 5, 2, 2, 2, 1, 1});
    EXPECT_TRUE(twins.cpu.run([&] {
        for (int step = 0; step < 20'000 && !HasFailure(); ++step) actions[choice(random)]();
    }));
}

INSTANTIATE_TEST_SUITE_P(Seeds, RememberedTiming, ::testing::Range(0U, 4U));

}  // namespace
}  // namespace isovp::testing
