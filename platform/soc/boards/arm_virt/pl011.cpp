#include "platform/soc/boards/arm_virt/pl011.h"

namespace isovp::arm_virt {
namespace {

enum UartFlag : std::uint32_t { receiver_empty = 0x10, receiver_full = 0x40, transmitter_empty = 0x80 };
enum UartInterrupt : std::uint32_t { receive_interrupt = 0x10, transmit_interrupt = 0x20 };
constexpr std::uint32_t fifo_enable = 0x10;
constexpr std::uint32_t loopback_enable = 0x80;
constexpr std::array<std::uint8_t, 8> uart_identity = {0x11, 0x10, 0x14, 0x00, 0x0d, 0xf0, 0x05, 0xb1};

}  // namespace

Pl011::Pl011(const sc_core::sc_module_name& name, std::uint64_t size, std::function<void(char)> transmit,
             SerialQueue& input)
    : RegisterDevice(name, size, 4), input_(input) {
    registers_.add(
        {"DR", 0x00, Access::read_write, ""}, [this] { return read_data(); },
        [this, transmit = std::move(transmit)](std::uint32_t value) {
            transmit(static_cast<char>(value));
            if (loops_back() && state_.looped_back.size() < fifo_depth()) state_.looped_back.push_back(value);
            state_.transmitted = true;
        },
        [this] { return peek_data(); });
    registers_.add({"FR", 0x18, Access::read_only, ""}, [this] { return flags(); });
    add_plain({"ILPR", 0x20, Access::read_write, ""}, state_.low_power_divisor, 0xff);
    add_plain({"IBRD", 0x24, Access::read_write, ""}, state_.integer_divisor, 0xffff);
    add_plain({"FBRD", 0x28, Access::read_write, ""}, state_.fractional_divisor, 0x3f);
    add_plain({"LCR_H", 0x2c, Access::read_write, ""}, state_.line_control, 0xff);
    add_plain({"CR", 0x30, Access::read_write, ""}, state_.control, 0xffff);
    add_plain({"IFLS", 0x34, Access::read_write, ""}, state_.fifo_levels, 0x3f);
    add_plain({"IMSC", 0x38, Access::read_write, ""}, state_.interrupt_mask, 0x7ff);
    registers_.add({"RIS", 0x3c, Access::read_only, ""}, [this] { return raw_interrupts(); });
    registers_.add({"MIS", 0x40, Access::read_only, ""},
                   [this] { return raw_interrupts() & state_.interrupt_mask; });
    registers_.add({"ICR", 0x44, Access::write_only, ""}, [this](std::uint32_t value) {
        if ((value & transmit_interrupt) != 0) state_.transmitted = false;
        if ((value & raw_interrupts() & receive_interrupt) != 0) state_.reception_cleared = true;
    });
    add_plain({"DMACR", 0x48, Access::read_write, ""}, state_.dma_control, 7);
    for (std::uint32_t i = 0; i < uart_identity.size(); ++i)
        registers_.add({"ID", 0xfe0 + 4 * i, Access::read_only, ""}, [i] { return uart_identity[i]; });
}

bool Pl011::loops_back() const { return (state_.control & loopback_enable) != 0; }
std::size_t Pl011::fifo_depth() const { return (state_.line_control & fifo_enable) != 0 ? 16 : 1; }

Picoseconds Pl011::arrival(std::size_t place) const {
    if (place < state_.looped_back.size()) return 0;
    return loops_back() ? never : input_.arrival(place - state_.looped_back.size());
}

std::uint32_t Pl011::peek_data() const {
    if (arrival() > now()) return 0;
    return state_.looped_back.empty() ? input_.peek(now()) : state_.looped_back.front();
}

std::uint32_t Pl011::read_data() {
    const std::uint32_t byte = peek_data();
    if (!state_.looped_back.empty()) {
        state_.looped_back.pop_front();
    } else if (!loops_back()) {
        input_.read(now());
    }
    if (fifo_depth() == 1 || arrival() > now()) state_.reception_cleared = false;
    return byte;
}

std::uint32_t Pl011::flags() const {
    if (arrival() > now()) return transmitter_empty | receiver_empty;
    return transmitter_empty | (arrival(fifo_depth() - 1) <= now() ? receiver_full : 0U);
}

std::uint32_t Pl011::raw_interrupts() const {
    const bool received = arrival() <= now() && !state_.reception_cleared;
    return (state_.transmitted ? transmit_interrupt : 0U) | (received ? receive_interrupt : 0U);
}

Picoseconds Pl011::interrupt_from(Picoseconds time) const {
    if (state_.transmitted && (state_.interrupt_mask & transmit_interrupt) != 0) return time;
    return (state_.interrupt_mask & receive_interrupt) != 0 && !state_.reception_cleared ? arrival() : never;
}

void Pl011::reset() {
    state_ = {};
    input_.restart(now());
}

}  // namespace isovp::arm_virt
