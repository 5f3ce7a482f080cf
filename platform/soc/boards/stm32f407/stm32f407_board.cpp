#include "platform/soc/boards/stm32f407/stm32f407_board.h"

#include <fmt/format.h>

#include "platform/cpu/armv7m/system_control.h"
#include "platform/soc/boards/semihosted_board.h"
#include "platform/soc/boards/stm32f407/bit_band.h"
#include "platform/soc/boards/stm32f407/dbgmcu.h"
#include "platform/soc/boards/stm32f407/dma.h"
#include "platform/soc/boards/stm32f407/exti.h"
#include "platform/soc/boards/stm32f407/flash_accelerator.h"
#include "platform/soc/boards/stm32f407/flash_interface.h"
#include "platform/soc/boards/stm32f407/gpio.h"
#include "platform/soc/boards/stm32f407/power_control.h"
#include "platform/soc/boards/stm32f407/rng.h"
#include "platform/soc/boards/stm32f407/syscfg.h"
#include "platform/soc/boards/stm32f407/timer.h"
#include "platform/soc/boards/stm32f407/usart.h"

namespace isovp::stm32f407 {
namespace {

/// The Discovery board's user button drives PA0 high.
constexpr unsigned button_pin = 0;
constexpr Picoseconds button_held_for = picoseconds_per_second / 10;

/// The latest time that is safe from overflow. It lies beyond every time limit.
constexpr double farthest_s = 2e6;

class Stm32f407Board final : public SemihostedBoard, private Chip {
public:
    Stm32f407Board(const BoardConfig& config, const BoardParts& parts)
        : SemihostedBoard(config, parts, memory_map()),
          config_(config),
          first_mhz_(cpu_.clock().frequency_mhz()),
          terminal_{parts.console, input_, [this] { return listening_usart(); },
                    !built_with_sdk(parts.firmware)} {
        const Memory& flash_memory = add_memory(flash, Memory::Kind::rom, config.allow_dmi);
        add_memory(core_coupled, Memory::Kind::ram, config.allow_dmi);
        add_alias(boot_alias, flash_memory);
        add_serial_ports_and_dma();
        add_clocks_and_timers();
        add_pins();
        for (const BitBandRegion& region : {peripheral_bits, sram_bits}) {
            if (!is_free(region.alias)) continue;
            bit_bands_.push_back(std::make_unique<BitBand>(region.alias.name.data(), region, bus_));
            bus_.map(bit_bands_.back()->socket, region.alias);
        }
        if (parts.coprocessor != nullptr)
            attach_interrupt(coprocessor_interrupt, line_of(*parts.coprocessor));
        cpu_.slow_memory = &accelerator_;
        cpu_.may_execute = [this](std::uint64_t address) { return may_execute(address); };
        cpu_.on_alarm = [this](Cycles cycle) {
            reach_cycle(cycle);
            plan_ahead();
        };
        power_on();
    }

    // A peripheral catches up when it is asked.
    void advance(Picoseconds /*time*/) override {}

    void reset() override {
        reach(cpu_.local_time());
        input_.restart(cpu_.local_time());
        power_on();
    }

    void reset_system() override {
        reach(cpu_.local_time());
        rcc_->reset_by_software();
        reset_the_rest();
        cpu_.core().memory_changed(flash.start, flash.size);
    }

    InterruptLines interrupt_lines() const override {
        InterruptLines lines{
            0, cpu::armv7m::interrupt_count - 1, {{coprocessor.name, coprocessor_interrupt}}};
        for (const Peripheral* peripheral : mapped_) {
            const Place& place = peripheral->place();
            if (place.interrupt)
                (is_essential(place) ? lines.taken : lines.shared).emplace_back(place.name, *place.interrupt);
        }
        return lines;
    }

    /// Where several drive a line, it is high while any of them is.
    void attach_interrupt(unsigned number, InterruptLine line) override {
        InterruptLine& input = cpu_.interrupts[number];
        if (input) {
            line = [first = input, second = line](Picoseconds now) {
                return std::min(first(now), second(now));
            };
        }
        input = std::move(line);
    }

    std::vector<AddressRange> core_ranges() const override { return {cpu::armv7m::private_peripherals}; }

private:
    // How the chip is put together.

    /// The console. All other peripherals give way to a user's device at their address.
    static bool is_essential(const Place& place) { return place.start == places::usart2.start; }

    bool is_free(const AddressRange& range) const {
        const auto is_in_the_way = [&](const AddressRange& other) { return other.overlaps(range); };
        return !is_in_the_way(cpu_.main_memory()) &&
               std::none_of(config_.users_ranges.begin(), config_.users_ranges.end(), is_in_the_way);
    }

    template <class Kind, class... Arguments>
    Kind& add(const Place& place, Arguments&&... arguments) {
        Chip& chip = *this;
        auto owned =
            std::make_unique<Kind>(place.name.data(), place, chip, std::forward<Arguments>(arguments)...);
        Kind& peripheral = *owned;
        peripherals_.push_back(std::move(owned));
        if (is_essential(place) || is_free(place.range())) {
            bus_.map(peripheral.socket, place.range());
            mapped_.push_back(&peripheral);
        } else {
            bus_.leave_out(peripheral.socket);
        }
        if (place.interrupt) wire(*place.interrupt, [&peripheral] { return peripheral.interrupt_from(); });
        return peripheral;
    }

    void wire(unsigned number, std::function<Cycles()> high_from) {
        attach_interrupt(number, [this, high_from = std::move(high_from)](Picoseconds time) {
            reach(time);
            const Cycles from = high_from();
            if (from <= now_) return time;
            const double wait_s = static_cast<double>(from - now_) / (clock().frequency_mhz() * 1e6);
            return from == never || wait_s > farthest_s ? never : clock().time_of(from);
        });
    }

    void add_serial_ports_and_dma() {
        const auto add_usart = [this](const Place& place) {
            return usarts_.emplace_back(&add<Usart>(place, terminal_));
        };
        const Usart* usart2 = add_usart(places::usart2);
        const Usart* usart1 = add_usart(places::usart1);
        const Usart* usart3 = add_usart(places::usart3);
        const Usart* uart4 = add_usart(places::uart4);
        const Usart* uart5 = add_usart(places::uart5);
        const Usart* usart6 = add_usart(places::usart6);

        const auto rx = [](const Usart* usart) { return [usart] { return usart->receive_request_from(); }; };
        const auto tx = [](const Usart* usart) { return [usart] { return usart->transmit_request_from(); }; };
        const auto copy = [this](std::uint32_t from, std::uint32_t to, unsigned size) {
            return copy_by_dma(from, to, size);
        };
        // Each request has its stream and its channel.
        const std::vector<Dma::Request> first = {{0, 4, rx(uart5)},  {1, 4, rx(usart3)}, {2, 4, rx(uart4)},
                                                 {3, 4, tx(usart3)}, {4, 4, tx(uart4)},  {4, 7, tx(usart3)},
                                                 {5, 4, rx(usart2)}, {6, 4, tx(usart2)}, {7, 4, tx(uart5)}};
        const std::vector<Dma::Request> second = {{1, 5, rx(usart6)}, {2, 4, rx(usart1)}, {2, 5, rx(usart6)},
                                                  {5, 4, rx(usart1)}, {6, 5, tx(usart6)}, {7, 4, tx(usart1)},
                                                  {7, 5, tx(usart6)}};
        dmas_ = {&add<Dma>(places::dma1, Dma::Wiring{{11, 12, 13, 14, 15, 16, 17, 47}, true, first, copy}),
                 &add<Dma>(places::dma2, Dma::Wiring{{56, 57, 58, 59, 60, 68, 69, 70}, false, second, copy})};
        for (const Dma* dma : dmas_) {
            for (unsigned stream = 0; stream < Dma::stream_count; ++stream)
                wire(dma->interrupt_of(stream),
                     [dma, stream] { return dma->interrupts(stream) ? 0 : never; });
        }
    }

    void add_clocks_and_timers() {
        rcc_ = &add<Rcc>(places::rcc, Rcc::Outputs{[this](double mhz) { select_clock(mhz); },
                                                   [this] { pass_on_supplies(); }});
        add<FlashInterface>(places::flash_interface, first_flash_control(), [this](std::uint32_t control) {
            accelerator_.set_control(control);
            cpu_.core().memory_changed(flash.start, flash.size);
            check_wait_states();
        });
        add<PowerControl>(places::power);
        debug_unit_ = &add<Dbgmcu>(places::dbgmcu);
        rng_ = &add<Rng>(places::rng, *rcc_);
        add<Timer>(places::tim2, Timer::Kind::general_32_bits);
        add<Timer>(places::tim3, Timer::Kind::general_16_bits);
        add<Timer>(places::tim4, Timer::Kind::general_16_bits);
        add<Timer>(places::tim5, Timer::Kind::general_32_bits);
        add<Timer>(places::tim6, Timer::Kind::basic);
        add<Timer>(places::tim7, Timer::Kind::basic);
    }

    void add_pins() {
        const Syscfg& syscfg = add<Syscfg>(places::syscfg);
        Exti& exti = add<Exti>(places::exti);
        for (const Exti::Interrupt& interrupt : Exti::interrupts)
            wire(interrupt.number, [&exti, interrupt] { return exti.is_high(interrupt) ? 0 : never; });
        for (unsigned number = 0; number < places::gpio.size(); ++number) {
            const auto pass_on_edges = [&syscfg, &exti, number](std::uint32_t rising, std::uint32_t falling) {
                const std::uint32_t lines = syscfg.lines_of(number);
                exti.see_edges(rising & lines, falling & lines);
            };
            GpioPort& port = add<GpioPort>(places::gpio[number], number, pass_on_edges);
            if (number == 0) port_a_ = &port;
        }
    }

    // Resets and clocks.

    void power_on() {
        rcc_->reset();
        debug_unit_->reset();
        rng_->start_from(config_.seed);
        button_changes_at_ = config_.button_press ? clock().time_of(now_) + *config_.button_press : never;
        button_is_down_ = false;
        port_a_->drive(button_pin, false);
        reset_the_rest();
    }

    void reset_the_rest() {
        for (const auto& peripheral : peripherals_) {
            if (peripheral.get() != rcc_ && peripheral.get() != debug_unit_) peripheral->reset();
        }
        semihosting_.reset();
        accelerator_ = {};
        accelerator_.set_control(first_flash_control());
        cpu_.set_frequency(first_mhz_);
        selected_mhz_ = 0;
        plan_ahead();
    }

    /// Wait states from the scenario come with the whole accelerator, as firmware would set them.
    std::uint32_t first_flash_control() const {
        using F = FlashAccelerator;
        const unsigned wait_states = config_.flash_wait_states;
        return wait_states == 0 ? 0 : wait_states | F::prefetch | F::code_cache | F::data_cache;
    }

    void pass_on_supplies() {
        for (const auto& peripheral : peripherals_) {
            if (peripheral.get() != rcc_) peripheral->set_supply(rcc_->supply_of(peripheral->place()));
        }
    }

    void select_clock(double mhz) {
        selected_mhz_ = mhz;
        check_wait_states();
        if (!cpu_.core().halted()) cpu_.set_frequency(mhz);
    }

    void check_wait_states() {
        const unsigned has = accelerator_.control() & FlashAccelerator::latency;
        const unsigned needs = wait_states_at(selected_mhz_);
        if (has >= needs) return;
        refuse(fmt::format(
            "at {:.4g} MHz the flash needs {} wait states, but FLASH_ACR gives it {}, so the chip would read "
            "wrong instructions; raise the wait states before the clock, and lower them after it",
            selected_mhz_, needs, has));
    }

    bool may_execute(std::uint64_t address) {
        if (!core_coupled.contains(address)) return true;
        warn(
            "The core-coupled RAM is only on the data bus, so no code runs from it; put the code into the "
            "SRAM");
        return false;
    }

    // Time.

    const Clock& clock() const override { return cpu_.clock(); }
    Cycles now() const override { return now_; }

    // A debugger's access tells only the kernel's time, which lags behind the core's.
    void reach(Picoseconds time) override {
        reach_cycle(std::max(clock().cycle_at(time), cpu_.core().cycles()));
    }

    void reach_cycle(Cycles cycle) {
        while (next_event_ <= cycle) {
            now_ = std::max(now_, next_event_);
            if (button_change() <= now_) move_button();
            for (Dma* dma : dmas_) dma->transfer_due_items();
            next_event_ = find_next_event();
        }
        now_ = std::max(now_, cycle);
    }

    void plan_ahead() override {
        next_event_ = find_next_event();
        reach_cycle(now_);
        cpu_.set_alarm(next_event_);
    }

    /// The end of a frame needs no work. As an event, it shows that a loop which polls for it will end.
    Cycles find_next_event() const {
        Cycles next = std::min({dmas_[0]->next_transfer(), dmas_[1]->next_transfer(), button_change()});
        for (const Usart* usart : usarts_) next = std::min(next, usart->next_frame_end());
        return next;
    }

    Cycles button_change() const {
        return button_changes_at_ == never ? never : clock().cycle_at(button_changes_at_);
    }

    void move_button() {
        button_is_down_ = !button_is_down_;
        button_changes_at_ = button_is_down_ ? button_changes_at_ + button_held_for : never;
        port_a_->drive(button_pin, button_is_down_);
    }

    // What the peripherals ask of the board.

    void warn(const std::string& sentence) override { SemihostedBoard::warn(sentence); }
    void refuse(const std::string& reason) override {
        if (!cpu_.core().halted()) cpu_.core().refuse(reason);
    }

    const Usart* listening_usart() const {
        const auto found = std::find_if(usarts_.begin(), usarts_.end(),
                                        [](const Usart* usart) { return usart->receiver_is_on(); });
        return found == usarts_.end() ? nullptr : *found;
    }

    std::optional<std::uint32_t> copy_by_dma(std::uint32_t from, std::uint32_t to, unsigned size) {
        std::uint32_t value = 0;
        if (!access_by_dma(from, size, value, false)) return from;
        if (!access_by_dma(to, size, value, true)) return to;
        if (on_dma_transfer) on_dma_transfer(from, to, size);
        return std::nullopt;
    }

    /// The DMA reaches the SRAM, the flash and the peripherals on the AHB and APB buses.
    bool access_by_dma(std::uint32_t address, unsigned size, std::uint32_t& value, bool write) {
        if (cpu_.main_memory().contains(address))
            return write ? cpu_.poke(address, &value, size) : cpu_.peek(address, &value, size);
        if (flash.contains(address) || boot_alias.contains(address))
            return !write && cpu_.peek(address, &value, size);
        for (Peripheral* peripheral : mapped_) {
            if (!peripheral->place().range().contains(address) || peripheral == debug_unit_) continue;
            const std::uint32_t offset = address - peripheral->place().start;
            if (write) peripheral->write(offset, size, value);
            if (!write) value = peripheral->read(offset, size);
            return true;
        }
        if (coprocessor.contains(address) || any_contains(config_.users_ranges, address)) {
            refuse(
                fmt::format("the DMA accesses {:#x}, but here it reaches only the chip's own memories and "
                            "peripherals; let the core copy the data",
                            address));
        }
        return false;
    }

    BoardConfig config_;
    double first_mhz_;
    double selected_mhz_ = 0;  ///< by the firmware; 0 while the scenario's clock holds
    Usart::Terminal terminal_;
    FlashAccelerator accelerator_;

    std::vector<std::unique_ptr<Peripheral>> peripherals_;
    std::vector<Peripheral*> mapped_;
    std::vector<std::unique_ptr<BitBand>> bit_bands_;
    std::vector<const Usart*> usarts_;  ///< in the order in which they get the input
    std::array<Dma*, 2> dmas_{};
    Rcc* rcc_ = nullptr;
    Rng* rng_ = nullptr;
    Dbgmcu* debug_unit_ = nullptr;
    GpioPort* port_a_ = nullptr;

    Cycles now_ = 0;
    Cycles next_event_ = never;
    Picoseconds button_changes_at_ = never;
    bool button_is_down_ = false;
};

/// With their bit-band aliases, through which ST's HAL reaches many registers.
std::vector<AddressRange> missing_parts() {
    std::vector<AddressRange> parts(left_out.begin(), left_out.end());
    constexpr unsigned scale = BitBandRegion::alias_bytes_per_byte;
    for (const AddressRange& part : left_out) {
        const AddressRange alias{part.name,
                                 peripheral_bits.alias.start + (part.start - peripheral_bits.target) * scale,
                                 part.size * scale};
        if (peripheral_bits.alias.contains(alias.start)) parts.push_back(alias);
    }
    return parts;
}

}  // namespace

const MemoryMap& memory_map() {
    constexpr std::uint64_t usart_data = 4;
    constexpr AddressRange peripherals{"peripherals", 0x40000000, 0x20000000};
    static const MemoryMap map = [&] {
        MemoryMap chip{sram,
                       coprocessor,
                       {boot_alias, flash, core_coupled, sram, peripherals, coprocessor},
                       places::usart2.start + usart_data,
                       "the STM32F407",
                       missing_parts()};
        chip.other_memories = {flash, core_coupled, boot_alias};
        chip.boot_address = flash.start;
        chip.read_only = {flash, boot_alias};
        chip.other_ways_to_memory = {
            {"the SRAM's bit-band alias", sram_bits.alias.start, sram_bits.alias.size},
            {"a DMA controller", places::dma1.start, 2 * places::dma1.range().size}};
        return chip;
    }();
    return map;
}

unsigned wait_states_at(double mhz) {
    constexpr double mhz_per_wait_state = 30;
    constexpr double rounding = 1e-9;
    return static_cast<unsigned>(std::max(0.0, mhz / mhz_per_wait_state - rounding));
}

std::unique_ptr<Board> make_board(const BoardConfig& config, const BoardParts& parts) {
    return std::make_unique<Stm32f407Board>(config, parts);
}

}  // namespace isovp::stm32f407
