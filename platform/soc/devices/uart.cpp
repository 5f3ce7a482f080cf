#include "platform/soc/devices/uart.h"

namespace isovp {
namespace {

constexpr std::uint8_t enable_received = 1;
constexpr std::uint8_t enable_empty = 2;
constexpr std::uint8_t enable_line_status = 4;
constexpr std::uint8_t identity_none = 1;
constexpr std::uint8_t identity_empty = 2;
constexpr std::uint8_t identity_received = 4;
constexpr std::uint8_t identity_line_status = 6;
constexpr std::uint8_t identity_fifo = 0xc0;
constexpr std::uint8_t fifo_enable = 1;
constexpr std::uint8_t fifo_clear_receiver = 2;
constexpr std::uint8_t fifo_clear_transmitter = 4;
constexpr std::uint8_t status_received = 1;
constexpr std::uint8_t status_overrun = 2;
constexpr std::uint8_t status_empty = 0x60;
constexpr std::size_t fifo_bytes = 16;

}  // namespace

Uart::Uart(const sc_core::sc_module_name& name, std::function<void(char)> transmit, SerialQueue& input)
    : RegisterDevice(name, 8, 1), transmit_(std::move(transmit)), input_(input) {
    registers_.add(
        {"DATA", 0, Access::read_write,
         "The byte received or to send; with LCR bit 7, the divisor's low byte."},
        [this] { return read_data(); }, [this](std::uint8_t value) { write_data(value); },
        [this] { return peek_data(); });
    registers_.add(
        {"IER", 1, Access::read_write, "Interrupt enable; with LCR bit 7, the divisor's high byte."},
        [this] { return divisor_selected() ? state_.divisor[1] : state_.interrupt_enable; },
        [this](std::uint8_t value) { write_interrupt_enable(value); });
    const auto identity = [this] { return interrupt_identity() | (state_.fifo_enabled ? identity_fifo : 0); };
    registers_.add(
        {"IIR", 2, Access::read_write,
         "The most urgent interrupt. A write goes to FCR, whose bit 0 shows here."},
        [this, identity] {
            const std::uint32_t value = identity();
            if (interrupt_identity() == identity_empty) state_.transmitter_emptied = false;
            return value;
        },
        [this](std::uint8_t value) { write_fifo_control(value); }, identity);
    add_plain({"LCR", 3, Access::read_write, "Line control."}, state_.line_control);
    add_plain({"MCR", 4, Access::read_write, "Modem control. Bit 4: loopback."}, state_.modem_control, 0x1f);
    registers_.add(
        {"LSR", 5, Access::read_only,
         "Bit 0: a byte has arrived. Bit 1: one was lost. Bits 5 and 6: the transmitter is empty."},
        [this] {
            const std::uint8_t value = line_status();
            state_.overrun = false;
            return value;
        },
        {}, [this] { return line_status(); });
    registers_.add({"MSR", 6, Access::read_only, "Modem status: carrier, ready, clear to send."},
                   [this] { return modem_status(); });
    add_plain({"SCR", 7, Access::read_write, "Scratch."}, state_.scratch);
}

void Uart::reset() {
    state_ = {};
    input_.restart(now());
}

bool Uart::divisor_selected() const { return (state_.line_control & 0x80) != 0; }
bool Uart::in_loopback() const { return (state_.modem_control & 0x10) != 0; }

Picoseconds Uart::next_arrival() const {
    if (!state_.looped_back.empty()) return 0;
    return in_loopback() ? never : input_.arrival();
}

std::uint8_t Uart::peek_data() const {
    if (divisor_selected()) return state_.divisor[0];
    if (!state_.looped_back.empty()) return state_.looped_back.front();
    if (next_arrival() <= now()) return input_.peek(now());
    return state_.fifo_enabled ? 0 : state_.last_received;
}

std::uint8_t Uart::read_data() {
    const std::uint8_t value = peek_data();
    if (divisor_selected() || next_arrival() > now()) return value;
    if (!state_.fifo_enabled) state_.last_received = value;
    if (state_.looped_back.empty()) {
        input_.take();
    } else {
        state_.looped_back.pop_front();
    }
    return value;
}

// In an overrun, a full FIFO loses the new byte. Without the FIFO, the old one is lost.
void Uart::write_data(std::uint8_t value) {
    if (divisor_selected()) {
        state_.divisor[0] = value;
        return;
    }
    state_.transmitter_emptied = true;
    if (!in_loopback()) return transmit_(static_cast<char>(value));
    const bool full = state_.looped_back.size() == (state_.fifo_enabled ? fifo_bytes : 1);
    if (full) state_.overrun = true;
    if (!state_.fifo_enabled) {
        state_.looped_back = {value};
        state_.last_received = value;
    } else if (!full) {
        state_.looped_back.push_back(value);
    }
}

void Uart::write_interrupt_enable(std::uint8_t value) {
    if (divisor_selected()) {
        state_.divisor[1] = value;
        return;
    }
    if ((value & ~state_.interrupt_enable & enable_empty) != 0) state_.transmitter_emptied = true;
    state_.interrupt_enable = value & 0x0f;
}

// Turning the FIFOs on or off clears both. The input waits outside them, so none of it is lost.
void Uart::write_fifo_control(std::uint8_t value) {
    const bool enable = (value & fifo_enable) != 0;
    const bool switched = enable != state_.fifo_enabled;
    if (switched || (value & fifo_clear_receiver) != 0) state_.looped_back.clear();
    if (switched || (value & fifo_clear_transmitter) != 0) state_.transmitter_emptied = true;
    state_.fifo_enabled = enable;
}

std::uint8_t Uart::interrupt_identity() const {
    const auto enabled = [this](std::uint8_t bit) { return (state_.interrupt_enable & bit) != 0; };
    if (enabled(enable_line_status) && state_.overrun) return identity_line_status;
    if (enabled(enable_received) && next_arrival() <= now()) return identity_received;
    return enabled(enable_empty) && state_.transmitter_emptied ? identity_empty : identity_none;
}

std::uint8_t Uart::line_status() const {
    return status_empty | (next_arrival() <= now() ? status_received : 0) |
           (state_.overrun ? status_overrun : 0);
}

// In loopback, the outputs DTR, RTS, OUT1 and OUT2 drive the inputs DSR, CTS, RI and DCD.
std::uint8_t Uart::modem_status() const {
    constexpr std::array<std::uint8_t, 4> driven_by_output = {0x20, 0x10, 0x40, 0x80};
    constexpr std::uint8_t connected = 0xb0;
    if (!in_loopback()) return connected;
    std::uint8_t status = 0;
    for (unsigned output = 0; output < driven_by_output.size(); ++output) {
        if ((state_.modem_control >> output & 1) != 0) status |= driven_by_output[output];
    }
    return status;
}

Picoseconds Uart::interrupt_from(Picoseconds time) const {
    if (interrupt_identity() != identity_none) return time;
    return (state_.interrupt_enable & enable_received) != 0 ? next_arrival() : never;
}

}  // namespace isovp
