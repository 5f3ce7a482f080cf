// The peripherals of the STM32F407, as far as firmware needs them to set its clock, print and draw random
// numbers. Oscillators lock and bytes leave at once, and a peripheral works whether or not its clock is
// enabled.
#pragma once

#include <deque>
#include <random>

#include "platform/soc/devices/register_device.h"
#include "platform/soc/devices/serial_queue.h"

namespace isovp::stm32f407 {

class Peripheral : public RegisterDevice {
public:
    virtual void reset();

protected:
    Peripheral(const sc_core::sc_module_name& name, std::uint64_t size) : RegisterDevice(name, size, 4) {}

    /// Adds a register that keeps what is written. `view` turns that into what is read.
    std::uint32_t& add_stored(std::string_view name, std::uint32_t offset, std::uint32_t at_reset,
                              std::function<std::uint32_t(std::uint32_t)> view = {},
                              std::function<void()> written = {});

private:
    struct Stored {
        std::uint32_t value;
        std::uint32_t at_reset;
    };
    std::deque<Stored> stored_;
};

/// Reset and clock control. The board's crystal has 8 MHz.
class Rcc final : public Peripheral {
public:
    /// `on_clock` gets the core's frequency whenever the firmware selects a clock, and 0 for one that cannot
    /// run.
    Rcc(const sc_core::sc_module_name& name, std::function<void(double mhz)> on_clock);

private:
    double core_mhz() const;

    std::uint32_t* pll_;
    std::uint32_t* configuration_;
};

class PowerControl final : public Peripheral {
public:
    explicit PowerControl(const sc_core::sc_module_name& name);
};

/// The ports A to I. A pin reads as what its port drives.
class Gpio final : public Peripheral {
public:
    explicit Gpio(const sc_core::sc_module_name& name);
};

class FlashInterface final : public Peripheral {
public:
    FlashInterface(const sc_core::sc_module_name& name, RegisterBank::Reader read_control,
                   RegisterBank::Writer write_control);
};

class RandomNumberGenerator final : public Peripheral {
public:
    RandomNumberGenerator(const sc_core::sc_module_name& name, std::uint64_t seed);
    void reset() override;

private:
    std::uint64_t seed_;
    std::mt19937_64 numbers_;
};

/// The bytes of the input arrive one by one at the baud rate, and wait until they are read.
class Usart final : public Peripheral {
public:
    Usart(const sc_core::sc_module_name& name, std::function<void(char)> transmit, SerialQueue& input);
    void reset() override;

    /// Its InterruptLine.
    Picoseconds interrupt_from(Picoseconds time) const;

private:
    bool takes(std::uint64_t /*offset*/, unsigned bytes) const override { return bytes <= 4; }

    SerialQueue& input_;
    std::uint32_t* control_;
};

}  // namespace isovp::stm32f407
