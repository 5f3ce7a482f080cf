// Random Thumb programs under a timer's interrupts and the flash's wait states. No figure and no result may
// depend on the engine, or on an observer.
#include <gtest/gtest.h>

#include <cstring>

#include "platform/cpu/armv7m/architecture.h"
#include "platform/cpu/armv7m/mpu.h"
#include "platform/soc/boards/stm32f407/flash_accelerator.h"
#include "tests/platform/cpu/arm/random_thumb.h"

namespace isovp::testing {
namespace {

/// The flash at its alias, and a RAM behind it.
constexpr std::uint32_t thumb_flash_bytes = 0x4000;
constexpr std::uint32_t thumb_ram = 0x100000;
constexpr std::uint32_t thumb_ram_bytes = 0x4000;
constexpr std::uint32_t thumb_device = 0x40000000;

/// Every third has long stretches, which seldom need the exact time. Every seventh turns the MPU on.
class RandomThumbProgram {
public:
    explicit RandomThumbProgram(unsigned seed) : seed_(seed), random_(seed) {
        // The handler of SysTick changes flags and the FPU's registers. That of faults goes on 4 bytes
        // further.
        const std::uint32_t tick = add({0x1840, 0xee30, 0x0a20, 0x4770});  // adds; vadd; bx lr
        const std::uint32_t fault = add({0x9806, 0x3004, 0x9006, 0x4770});
        const std::uint32_t reset = here();
        store(0xe000ed88, 15 << 20);
        store(0xe000e014, 200 + below(seed % 3 == 0 ? 30000 : 3000));
        store(0xe000e010, 7);
        if (seed % 7 == 0) protect_some_data();
        const std::uint32_t loop = here();
        for (unsigned count = 20 + below(seed % 4 == 0 ? 600 : 100); count != 0; --count) add_random();
        set(0, loop | 1);
        add({0x4700});  // bx r0
        for (const auto& [number, value] :
             {std::pair(0, thumb_ram + thumb_ram_bytes), {1, reset | 1}, {3, fault | 1}, {15, tick | 1}}) {
            code[2 * number] = value;
            code[2 * number + 1] = value >> 16;
        }
    }

    std::vector<std::uint16_t> code = std::vector<std::uint16_t>(32);

private:
    unsigned below(unsigned bound) { return random_() % bound; }
    std::uint32_t here() const { return 2 * code.size(); }

    std::uint32_t add(std::initializer_list<std::uint32_t> halves) {
        const std::uint32_t start = here();
        code.insert(code.end(), halves.begin(), halves.end());
        return start;
    }

    /// By movw and movt.
    void set(unsigned number, std::uint32_t value) {
        for (const auto& [opcode, half] : {std::pair(0xf240U, value & 0xffff), {0xf2c0U, value >> 16}})
            add({opcode | (half >> 11 & 1) << 10 | half >> 12,
                 (half >> 8 & 7) << 12 | number << 8 | (half & 0xff)});
    }

    void store(std::uint32_t address, std::uint32_t value) {
        set(0, address);
        set(1, value);
        add({0x6001});
    }

    void protect_some_data() {
        constexpr std::uint32_t ctrl = 0xe000ed94, rbar = 0xe000ed9c, rasr = 0xe000eda0;
        store(rbar, thumb_ram + 0x1000);
        store(rasr, (below(2) == 0 ? 0 : 5 << 24) | below(256) << 8 | 7 << 1 | 1);  // parts of 256 bytes
        store(ctrl, 5);
    }

    armv7m::Fields random_instruction(std::uint8_t itstate) {
        const std::vector<armv7m::DecodeRow>& table = armv7m::decode_table();
        for (;;) {
            const armv7m::DecodeRow& row = table[below(table.size())];
            const auto f = armv7m::decode_instruction(0, random_word(row, random_), row.size, itstate);
            if (f && is_self_contained(*f)) return *f;
        }
    }

    void add_random() {
        const std::uint8_t itstate = below(seed_ % 3 == 0 ? 40 : 4) == 0 ? below(14) << 4 | 8 : 0;
        const armv7m::Fields f = random_instruction(itstate);
        if (f.accesses != 0) {
            const std::uint32_t elsewhere = below(2) == 0 && !f.stores() ? 0x1000 : thumb_device + 0x1000;
            set(f.n, (below(seed_ % 3 == 0 ? 30 : 5) == 0 ? elsewhere : thumb_ram + 0x1000) +
                         (below(8) == 0 ? below(4) : 0));
            if (f.m != armv7m::absent) set(f.m, 4 * below(64));
        }
        if (below(12) == 0) add({0xb503, 0xbc05, 0xb001});  // push {r0, r1, lr}; pop {r0, r2}; add sp, #4
        if (below(12) == 0) add({0x4f00});                  // ldr r7, [pc]
        // A branch over the instruction.
        if (below(seed_ % 3 == 0 ? 60 : 6) == 0)
            add({0xd000 | below(14) << 8 | (f.size / 2 - (itstate != 0 ? 0 : 1))});
        if (itstate != 0) add({0xbf00U | itstate});
        f.size == 2 ? add({f.word}) : add({f.word >> 16, f.word & 0xffff});
    }

    unsigned seed_;
    std::mt19937 random_;
};

/// Its device answers with the time.
class ThumbChip final : public Environment, public InstructionObserver {
public:
    ThumbChip(const std::vector<std::uint16_t>& code, std::uint32_t flash_control) {
        std::memcpy(bytes.data(), code.data(), 2 * code.size());
        flash_.set_control(flash_control);
    }

    std::vector<unsigned char> bytes = std::vector<unsigned char>(thumb_ram + thumb_ram_bytes);
    std::uint64_t digest = 0;
    unsigned announced = 0;

    std::unique_ptr<Core> make_core(Engine engine) {
        std::unique_ptr<Core> core =
            armv7m::architecture().make_core(armv7m::cortex_m4_profile(), engine, *this, 0);
        const DirectRange ram{&bytes[thumb_ram], thumb_ram, thumb_ram_bytes};
        core->set_direct_ranges(ram, ram);
        core->add_direct_range({bytes.data(), 0, thumb_flash_bytes}, false);
        return core;
    }

    std::optional<std::uint16_t> fetch(std::uint64_t address) override {
        return address < thumb_flash_bytes ? std::optional(bytes[address] | bytes[address + 1] << 8)
                                           : std::nullopt;
    }
    Cycles access(std::uint64_t address, void* data, unsigned size, bool write, Cycles now) override {
        if (address - thumb_device > 0x10000) return never;
        std::uint64_t value = now;
        std::memcpy(write ? &value : data, write ? data : &value, size);
        digest = digest * 31 + value + now;
        return now % 3;
    }
    WaitStates* wait_states() override { return &flash_; }
    void before(const Instruction& /*instruction*/, Cycles /*now*/) override { ++announced; }

private:
    stm32f407::FlashAccelerator flash_;
};

std::vector<std::uint64_t> state_after(const RandomThumbProgram& program, std::uint32_t flash_control,
                                       Engine engine, bool observed) {
    constexpr Cycles length = 20'000;
    ThumbChip chip(program.code, flash_control);
    const std::unique_ptr<Core> core = chip.make_core(engine);
    if (observed) core->add_observer(chip);
    core->run(length);
    const CoreCounters counters = core->counters();
    std::vector<std::uint64_t> state = {core->halted() ? 1U : 0U, counters.cycles, counters.stalled,
                                        counters.further_accesses, chip.digest};
    state.insert(state.end(), counters.by_class.begin(), counters.by_class.end());
    for (unsigned number = 0; number <= armv7m::fpscr; ++number)
        state.push_back(core->inspect_register(number).value_or(0));
    state.push_back(std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(&chip.bytes[thumb_ram]), thumb_ram_bytes}));
    return state;
}

// Under an observer, each line of the flash is fetched by itself.
TEST(CortexM4Engines, GiveTheSameOnRandomProgramsWithInterruptsAndWaitStates) {
    constexpr std::array<std::uint32_t, 5> flash_controls = {0, 0x705, 0x705, 0x103, 0x602};
    constexpr unsigned programs = 100;
    unsigned stopped = 0;
    for (unsigned seed = 1; seed <= programs; ++seed) {
        const RandomThumbProgram program(seed);
        const std::uint32_t control = flash_controls[seed % flash_controls.size()];
        const std::vector<std::uint64_t> stepped = state_after(program, control, Engine::interpreter, true);
        ASSERT_EQ(state_after(program, control, Engine::interpreter, false), stepped) << seed;
        ASSERT_EQ(state_after(program, control, Engine::translator, false), stepped) << seed;
        stopped += stepped.front();
    }
    EXPECT_LT(stopped, programs / 5);
}

TEST(CortexM4Engines, AWatchpointSeesAnExclusiveStoreInCodeThatHasBeenTranslated) {
    const std::vector<std::uint16_t> code = {
        0x4000, 0x0010, 9, 0,  // the vector table
        0xf44f, 0x1080,        // mov r0, #0x100000
        0xe850, 0x1f00,        // 1: ldrex r1, [r0]
        0xe840, 0x1200,        // strex r2, r1, [r0]
        0x3004, 0xe7f9,        // adds r0, #4; b 1b
    };
    for (const Engine engine : {Engine::interpreter, Engine::translator}) {
        ThumbChip chip(code, 0);
        const std::unique_ptr<Core> core = chip.make_core(engine);
        core->set_interest(chip, {never, never, {}, {{{"", thumb_ram + 400, 4}, false, true}}});
        core->run(3000);
        EXPECT_EQ(chip.announced, 1);
    }
}

TEST(CortexM4Mpu, ListsAsForbiddenJustWhatItRefuses) {
    using armv7m::Mpu;
    std::mt19937 random(1);
    for (unsigned round = 0; round < 200; ++round) {
        Mpu mpu;
        const std::uint32_t near = random();
        const auto address = [&]() -> std::uint32_t { return near ^ random() >> random() % 32; };
        for (unsigned region = 0; region < 8; ++region) {
            mpu.write({0xe000ed9c, (address() & ~31U) | 16 | region});
            mpu.write({0xe000eda0, static_cast<std::uint32_t>(random())});
        }
        mpu.write({0xe000ed94, round % 8});
        const auto use = static_cast<Mpu::Use>(round % 3);
        const bool privileged = random() % 2 == 0;
        const std::vector<AddressRange> forbidden = mpu.forbidden(use, privileged);
        for (unsigned i = 0; i < 200; ++i) {
            const std::uint32_t probed = address();
            ASSERT_NE(any_contains(forbidden, probed), mpu.allows(probed, use, {privileged, false})) << round;
        }
    }
}

}  // namespace
}  // namespace isovp::testing
