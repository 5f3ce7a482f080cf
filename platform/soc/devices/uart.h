// A 16550 UART. A byte leaves as soon as it is written. Those of the input arrive one by one at the baud
// rate, and wait until they are read, as under flow control. In loopback, the receiver gets the
// bytes that are written instead, and can overrun.
#pragma once

#include <array>
#include <deque>

#include "platform/soc/devices/register_device.h"
#include "platform/soc/devices/serial_queue.h"

namespace isovp {

class Uart final : public RegisterDevice {
public:
    Uart(const sc_core::sc_module_name& name, std::function<void(char)> transmit, SerialQueue& input);

    /// Its InterruptLine.
    Picoseconds interrupt_from(Picoseconds time) const;

    /// The input starts again from its first byte.
    void reset();

private:
    /// The values at reset are QEMU's.
    struct State {
        std::deque<std::uint8_t> looped_back;
        std::uint8_t last_received = 0;  ///< without the FIFO, it can be read again
        std::array<std::uint8_t, 2> divisor{12, 0};
        std::uint8_t interrupt_enable = 0;
        bool transmitter_emptied = false;  ///< since IIR last said so
        bool overrun = false;
        bool fifo_enabled = false;
        std::uint8_t line_control = 0;
        std::uint8_t modem_control = 0x08;
        std::uint8_t scratch = 0;
    };

    bool takes(std::uint64_t /*offset*/, unsigned /*bytes*/) const override { return true; }

    bool divisor_selected() const;
    bool in_loopback() const;
    Picoseconds next_arrival() const;
    std::uint8_t peek_data() const;
    std::uint8_t read_data();
    void write_data(std::uint8_t value);
    void write_interrupt_enable(std::uint8_t value);
    void write_fifo_control(std::uint8_t value);
    std::uint8_t interrupt_identity() const;
    std::uint8_t line_status() const;
    std::uint8_t modem_status() const;

    std::function<void(char)> transmit_;
    SerialQueue& input_;
    State state_;
};

}  // namespace isovp
