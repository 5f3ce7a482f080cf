#include "platform/soc/boards/stm32f407/stm32f407_board.h"

#include "platform/cpu/armv7m/system_control.h"
#include "platform/soc/boards/semihosted_board.h"
#include "platform/soc/boards/stm32f407/flash_accelerator.h"
#include "platform/soc/boards/stm32f407/memory_map.h"
#include "platform/soc/boards/stm32f407/peripherals.h"

namespace isovp::stm32f407 {
namespace {

/// The chip is rated for 168 MHz. This leaves room for overclocking.
constexpr double highest_mhz = 500;

class Stm32f407Board final : public SemihostedBoard {
public:
    Stm32f407Board(const BoardConfig& config, const BoardParts& parts)
        : SemihostedBoard(config, parts, memory_map()),
          first_mhz_(cpu_.clock().frequency_mhz()),
          first_wait_states_(config.flash_wait_states),
          usart_("usart2", parts.console, input_),
          rcc_("rcc", [this](double mhz) { select_clock(mhz); }),
          flash_interface_(
              "flash_interface", [this] { return accelerator_.control(); },
              [this](std::uint32_t value) {
                  accelerator_.set_control(value);
                  cpu_.core().memory_changed(flash.start, flash.size);
              }),
          rng_("rng", config.seed) {
        const Memory& flash_memory = add_memory(flash, flash.size, Memory::Kind::rom, config.allow_dmi);
        add_memory(core_coupled, core_coupled.size, Memory::Kind::ram, config.allow_dmi);
        add_memory(boot_alias, flash_memory);
        for (const auto& [peripheral, range] : peripherals_) bus_.map(peripheral->socket, range);
        cpu_.interrupts[usart2_interrupt] = [this](Picoseconds now) { return usart_.interrupt_from(now); };
        if (parts.coprocessor != nullptr)
            cpu_.interrupts[coprocessor_interrupt] = line_of(*parts.coprocessor);
        cpu_.slow_memory = &accelerator_;
        reset_flash();
    }

    void advance(Picoseconds time) override { usart_.observe(time); }

    void reset() override {
        for (const auto& entry : peripherals_) entry.first->reset();
        semihosting_.reset();
        reset_flash();
        cpu_.set_frequency(first_mhz_);
    }

    InterruptLines interrupt_lines() const override {
        return {0,
                armv7m::interrupt_count - 1,
                {{usart2.name, usart2_interrupt}, {coprocessor.name, coprocessor_interrupt}}};
    }
    void attach_interrupt(unsigned number, InterruptLine line) override {
        cpu_.interrupts[number] = std::move(line);
    }
    std::vector<AddressRange> core_ranges() const override { return {armv7m::private_peripherals}; }

private:
    /// Wait states from the scenario come with the whole accelerator, as firmware would set them.
    void reset_flash() {
        using F = FlashAccelerator;
        accelerator_ = {};
        if (first_wait_states_ != 0)
            accelerator_.set_control(first_wait_states_ | F::prefetch | F::code_cache | F::data_cache);
    }

    void select_clock(double mhz) {
        if (mhz > 0 && mhz <= highest_mhz) return cpu_.set_frequency(mhz);
        cpu_.core().refuse(
            "the firmware selects a clock that cannot run; check RCC_CFGR and the factors in RCC_PLLCFGR");
    }

    double first_mhz_;
    unsigned first_wait_states_;
    FlashAccelerator accelerator_;
    Usart usart_;
    Rcc rcc_;
    PowerControl power_{"pwr"};
    Gpio gpio_{"gpio"};
    FlashInterface flash_interface_;
    RandomNumberGenerator rng_;
    const std::array<std::pair<Peripheral*, AddressRange>, 6> peripherals_ = {
        {{&usart_, usart2},
         {&rcc_, rcc},
         {&power_, power},
         {&gpio_, gpio},
         {&flash_interface_, flash_interface},
         {&rng_, rng}}};
};

}  // namespace

const MemoryMap& memory_map() {
    constexpr std::uint64_t usart_data = 4;
    static const MemoryMap map{sram,
                               coprocessor,
                               {all.begin(), all.end()},
                               usart2.start + usart_data,
                               "the STM32F407",
                               {left_out.begin(), left_out.end()},
                               {flash, core_coupled, boot_alias},
                               flash.start};
    return map;
}

std::unique_ptr<Board> make_board(const BoardConfig& config, const BoardParts& parts) {
    return std::make_unique<Stm32f407Board>(config, parts);
}

}  // namespace isovp::stm32f407
