#include "platform/soc/boards/stm32f407/peripherals.h"

#include "platform/soc/boards/stm32f407/memory_map.h"

namespace isovp::stm32f407 {
namespace {

constexpr double internal_mhz = 16;
constexpr double crystal_mhz = 8;

enum UsartBit : std::uint32_t { received = 1U << 5, sent = 1U << 6, transmitter_empty = 1U << 7 };

/// The bit above each oscillator's enable says that it is ready.
std::function<std::uint32_t(std::uint32_t)> ready_when_on(std::uint32_t enables) {
    return [enables](std::uint32_t value) { return (value & ~(enables << 1)) | (value & enables) << 1; };
}

}  // namespace

std::uint32_t& Peripheral::add_stored(std::string_view name, std::uint32_t offset, std::uint32_t at_reset,
                                      std::function<std::uint32_t(std::uint32_t)> view,
                                      std::function<void()> written) {
    std::uint32_t& value = stored_.emplace_back(Stored{at_reset, at_reset}).value;
    registers_.add(
        {name, offset, Access::read_write, ""},
        [&value, view = std::move(view)] { return view ? view(value) : value; },
        [&value, written = std::move(written)](std::uint32_t next) {
            value = next;
            if (written) written();
        });
    return value;
}

void Peripheral::reset() {
    for (Stored& stored : stored_) stored.value = stored.at_reset;
}

Rcc::Rcc(const sc_core::sc_module_name& name, std::function<void(double mhz)> on_clock)
    : Peripheral(name, rcc.size) {
    add_stored("CR", 0x00, 0x83, ready_when_on(0x05010001));
    pll_ = &add_stored("PLLCFGR", 0x04, 0x24003010);
    configuration_ = &add_stored(
        "CFGR", 0x08, 0, [](std::uint32_t value) { return (value & ~0xcU) | (value & 3) << 2; },
        [this, on_clock = std::move(on_clock)] { on_clock(core_mhz()); });
    for (std::uint32_t offset = 0x10; offset <= 0x64; offset += 4)
        add_stored("resets and enables", offset, 0);
    add_stored("BDCR", 0x70, 0, ready_when_on(1));
    add_stored("CSR", 0x74, 0x0e000000, ready_when_on(1));
}

double Rcc::core_mhz() const {
    constexpr std::array<unsigned, 8> dividers = {2, 4, 8, 16, 64, 128, 256, 512};
    const unsigned m = *pll_ & 63;
    const unsigned n = *pll_ >> 6 & 511;
    const unsigned p = 2 + 2 * (*pll_ >> 16 & 3);
    const double pll_mhz =
        m < 2 || n < 2 ? 0 : ((*pll_ >> 22 & 1) != 0 ? crystal_mhz : internal_mhz) * n / (m * p);
    const std::array<double, 4> sources = {internal_mhz, crystal_mhz, pll_mhz, 0};
    const unsigned prescaler = *configuration_ >> 4 & 15;
    return sources[*configuration_ & 3] / (prescaler < 8 ? 1 : dividers[prescaler - 8]);
}

PowerControl::PowerControl(const sc_core::sc_module_name& name) : Peripheral(name, power.size) {
    constexpr std::uint32_t voltage_scale = 1U << 14;
    add_stored("CR", 0, voltage_scale);
    add_stored("CSR", 4, 0, [](std::uint32_t value) { return value | voltage_scale; });
}

Gpio::Gpio(const sc_core::sc_module_name& name) : Peripheral(name, gpio.size) {
    for (std::uint32_t port = 0; port < gpio.size; port += 0x400) {
        for (const std::uint32_t offset : {0x00, 0x04, 0x08, 0x0c, 0x1c, 0x20, 0x24})
            add_stored("configuration", port + offset, 0);
        std::uint32_t& output = add_stored("ODR", port + 0x14, 0);
        registers_.add({"IDR", port + 0x10, Access::read_only, ""}, [&output] { return output; }, {});
        registers_.add({"BSRR", port + 0x18, Access::write_only, ""}, [&output](std::uint32_t value) {
            output = (output & ~(value >> 16)) | (value & 0xffff);
        });
    }
}

FlashInterface::FlashInterface(const sc_core::sc_module_name& name, RegisterBank::Reader read_control,
                               RegisterBank::Writer write_control)
    : Peripheral(name, flash_interface.size) {
    registers_.add({"ACR", 0, Access::read_write, ""}, std::move(read_control), std::move(write_control));
}

RandomNumberGenerator::RandomNumberGenerator(const sc_core::sc_module_name& name, std::uint64_t seed)
    : Peripheral(name, rng.size), seed_(seed), numbers_(seed) {
    const std::uint32_t& control = add_stored("CR", 0, 0);
    registers_.add({"SR", 4, Access::read_only, ""}, [&control] { return control >> 2 & 1; }, {});
    registers_.add(
        {"DR", 8, Access::read_only, ""},
        [this, &control] { return (control & 4) != 0 ? static_cast<std::uint32_t>(numbers_()) : 0; }, {},
        [this] { return static_cast<std::uint32_t>(std::mt19937_64(numbers_)()); });
}

void RandomNumberGenerator::reset() {
    Peripheral::reset();
    numbers_.seed(seed_);
}

Usart::Usart(const sc_core::sc_module_name& name, std::function<void(char)> transmit, SerialQueue& input)
    : Peripheral(name, usart2.size), input_(input) {
    registers_.add({"SR", 0, Access::read_only, ""},
                   [this] { return transmitter_empty | sent | (input_.arrival() <= now() ? received : 0U); },
                   {});
    registers_.add(
        {"DR", 4, Access::read_write, ""}, [this] { return input_.read(now()); },
        [transmit = std::move(transmit)](std::uint32_t value) { transmit(static_cast<char>(value)); },
        [this] { return input_.peek(now()); });
    control_ = &add_stored("CR1", 0x0c, 0);
    for (const std::uint32_t offset : {0x08, 0x10, 0x14, 0x18}) add_stored("configuration", offset, 0);
}

void Usart::reset() {
    Peripheral::reset();
    input_.restart(now());
}

// CR1 enables each interrupt in the place of its bit in SR.
Picoseconds Usart::interrupt_from(Picoseconds time) const {
    if ((*control_ & (sent | transmitter_empty)) != 0) return time;
    return (*control_ & received) != 0 ? input_.arrival() : never;
}

}  // namespace isovp::stm32f407
