#include "platform/soc/boards/arm_virt/devices.h"

#include <algorithm>

#include "platform/cpu/aarch64/cortex_a72.h"

namespace isovp::arm_virt {
namespace {

enum GicOffset : std::uint64_t {
    gicd_ctlr = 0x000,
    gicd_typer = 0x004,
    gicd_isenabler = 0x100,
    gicd_ispendr = 0x200,
    gicd_isactiver = 0x300,
    gicd_ipriorityr = 0x400,
    gicd_sgir = 0xf00,
    gicc_ctlr = 0x10000,
    gicc_pmr = 0x10004,
    gicc_iar = 0x1000c,
    gicc_eoir = 0x10010,
    gicc_rpr = 0x10014,
    gicc_hppir = 0x10018,
};

/// Each kind of bit has a bank that sets it, and then one that clears it.
constexpr std::uint64_t bank_bytes = 0x80;
constexpr unsigned spurious = 1023;
constexpr unsigned idle_priority = 0xff;

enum UartBit : std::uint32_t {
    receiver_empty = 0x10,
    transmitter_empty = 0x80,
    receive_interrupt = 0x10,
    transmit_interrupt = 0x20
};
constexpr std::uint32_t first_uart_setting = 0x24;

constexpr Picoseconds timer_tick = 16'000;
enum TimerBit : unsigned { timer_enabled = 1, timer_masked = 2, timer_fired = 4 };

}  // namespace

Picoseconds Gic::pending_from(unsigned id, Picoseconds time) const {
    if (state_.interrupts[id].set_pending) return time;
    const auto line = lines_.find(id);
    return line == lines_.end() ? never : line->second(time);
}

unsigned Gic::running_priority() const {
    return state_.running.empty() ? idle_priority : state_.interrupts[state_.running.back()].priority;
}

bool Gic::can_preempt(unsigned id) const {
    const Interrupt& interrupt = state_.interrupts[id];
    return state_.distributes && state_.signals && !interrupt.active &&
           interrupt.priority < state_.priority_mask && interrupt.priority < running_priority();
}

Picoseconds Gic::irq_from(Picoseconds time) const {
    Picoseconds first = never;
    for (const unsigned id : state_.enabled) {
        if (can_preempt(id)) first = std::min(first, pending_from(id, time));
    }
    return first;
}

unsigned Gic::most_urgent() const {
    unsigned best = spurious;
    for (const unsigned id : state_.enabled) {
        if (!can_preempt(id) || pending_from(id, now()) > now()) continue;
        if (best == spurious || state_.interrupts[id].priority < state_.interrupts[best].priority) best = id;
    }
    return best;
}

std::uint32_t Gic::read(std::uint64_t offset, bool for_debugger) {
    if (offset >= gicd_isenabler && offset < gicd_ipriorityr) {
        std::uint32_t value = 0;
        const unsigned first = 8 * (offset % bank_bytes);
        for (unsigned id = first; id < std::min(first + 32, interrupt_count); ++id) {
            const Interrupt& interrupt = state_.interrupts[id];
            const bool set = offset < gicd_ispendr     ? interrupt.enabled
                             : offset < gicd_isactiver ? pending_from(id, now()) <= now()
                                                       : interrupt.active;
            value |= (set ? 1U : 0) << (id - first);
        }
        return value;
    }
    if (offset == gicc_iar && !for_debugger && most_urgent() != spurious) {
        const unsigned id = most_urgent();
        state_.running.push_back(id);
        state_.interrupts[id].active = true;
        state_.interrupts[id].set_pending = false;
        return id;
    }
    switch (offset) {
        case gicd_ctlr: return state_.distributes ? 1 : 0;
        case gicd_typer: return interrupt_count / 32 - 1;
        case gicc_ctlr: return state_.signals ? 1 : 0;
        case gicc_pmr: return state_.priority_mask;
        case gicc_iar:
        case gicc_hppir: return most_urgent();
        case gicc_rpr: return running_priority();
        default: return 0;
    }
}

void Gic::write_bits(std::uint64_t offset, std::uint32_t value) {
    const auto bit = offset < gicd_ispendr     ? &Interrupt::enabled
                     : offset < gicd_isactiver ? &Interrupt::set_pending
                                               : &Interrupt::active;
    const unsigned first = 8 * (offset % bank_bytes);
    for (unsigned id = first; id < std::min(first + 32, interrupt_count); ++id) {
        if ((value >> (id - first) & 1) != 0) state_.interrupts[id].*bit = (offset & bank_bytes) == 0;
    }
    state_.enabled.clear();
    for (unsigned id = 0; id < interrupt_count; ++id) {
        if (state_.interrupts[id].enabled) state_.enabled.push_back(id);
    }
}

void Gic::write(std::uint64_t offset, std::uint32_t value) {
    if (offset >= gicd_isenabler && offset < gicd_ipriorityr) write_bits(offset, value);
    if (offset == gicd_ctlr) state_.distributes = (value & 1) != 0;
    if (offset == gicc_ctlr) state_.signals = (value & 1) != 0;
    if (offset == gicc_pmr) state_.priority_mask = value;
    const unsigned filter = value >> 24 & 3;
    if (offset == gicd_sgir && (filter == 2 || (filter == 0 && (value >> 16 & 1) != 0)))
        state_.interrupts[value & 15].set_pending = true;
    if (offset != gicc_eoir || (value & spurious) >= interrupt_count) return;
    state_.interrupts[value & spurious].active = false;
    if (!state_.running.empty()) state_.running.pop_back();
}

// The priorities and the targets take single bytes too.
bool Gic::transfer(tlm::tlm_generic_payload& payload, bool for_debugger) {
    const std::uint64_t offset = payload.get_address();
    const unsigned size = payload.get_data_length();
    unsigned char* data = payload.get_data_ptr();
    if (size > 4 || size == 0 || offset % size != 0) return false;
    if (offset >= gicd_ipriorityr && offset - gicd_ipriorityr + size <= interrupt_count) {
        for (unsigned i = 0; i < size; ++i) {
            std::uint8_t& priority = state_.interrupts[offset - gicd_ipriorityr + i].priority;
            if (payload.is_read()) {
                data[i] = priority;
            } else {
                priority = data[i];
            }
        }
        return true;
    }
    if (payload.is_read()) {
        const std::uint32_t value = size == 4 ? read(offset, for_debugger) : 0;
        std::memcpy(data, &value, size);
    } else if (payload.is_write() && size == 4) {
        std::uint32_t value = 0;
        std::memcpy(&value, data, size);
        write(offset, value);
    }
    return true;
}

Pl011::Pl011(const sc_core::sc_module_name& name, std::uint64_t size, std::function<void(char)> transmit,
             SerialQueue& input)
    : RegisterDevice(name, size, 4), input_(input) {
    registers_.add(
        {"DR", 0x00, Access::read_write, ""}, [this] { return input_.read(now()); },
        [this, transmit = std::move(transmit)](std::uint32_t value) {
            transmit(static_cast<char>(value));
            transmitted_ = true;
        },
        [this] { return input_.peek(now()); });
    registers_.add({"FR", 0x18, Access::read_only, ""},
                   [this] { return transmitter_empty | (input_.arrival() <= now() ? 0U : receiver_empty); },
                   {});
    for (std::uint32_t i = 0; i < settings_.size(); ++i)
        add_plain({"setting", first_uart_setting + 4 * i, Access::read_write, ""}, settings_[i]);
    registers_.add({"RIS", 0x3c, Access::read_only, ""}, [this] { return raw_interrupts(); }, {});
    registers_.add({"MIS", 0x40, Access::read_only, ""},
                   [this] { return raw_interrupts() & settings_.back(); }, {});
    registers_.add({"ICR", 0x44, Access::write_only, ""}, [this](std::uint32_t value) {
        transmitted_ = transmitted_ && (value & transmit_interrupt) == 0;
    });
}

std::uint32_t Pl011::raw_interrupts() const {
    return (transmitted_ ? transmit_interrupt : 0U) | (input_.arrival() <= now() ? receive_interrupt : 0U);
}

Picoseconds Pl011::interrupt_from(Picoseconds time) const {
    if (transmitted_ && (settings_.back() & transmit_interrupt) != 0) return time;
    return (settings_.back() & receive_interrupt) != 0 ? input_.arrival() : never;
}

void Pl011::reset() {
    settings_ = {};
    transmitted_ = false;
    input_.restart(now());
}

bool GenericTimer::access(unsigned number, std::uint64_t& value, bool write, Picoseconds now) {
    using aarch64::system_register;
    const std::uint64_t count = now / timer_tick;
    if (!write && number >= system_register(3, 3, 14, 0, 0) && number <= system_register(3, 3, 14, 0, 2)) {
        value = number % 8 == 0 ? picoseconds_per_second / timer_tick : count;
        return true;
    }
    // Each timer has the time that is left, its control, and the value that it compares with.
    const unsigned offset = number - system_register(3, 3, 14, 2, 0);
    if (offset >= 16 || offset % 8 > 2) return false;
    Comparator& timer = timers_[offset / 8];
    if (!write) {
        const unsigned fired =
            (timer.control & timer_enabled) != 0 && count >= timer.value ? timer_fired : 0U;
        value = std::array<std::uint64_t, 3>{(timer.value - count) & 0xffffffff, timer.control | fired,
                                             timer.value}[offset % 8];
    } else if (offset % 8 == 1) {
        timer.control = value & (timer_enabled | timer_masked);
    } else {
        timer.value = offset % 8 == 0 ? count + arm::sign_extend(value, 32) : value;
    }
    return true;
}

Picoseconds GenericTimer::interrupt_from(unsigned timer) const {
    const Comparator& comparator = timers_[timer];
    return comparator.control != timer_enabled || comparator.value > never / timer_tick / 2
               ? never
               : comparator.value * timer_tick;
}

}  // namespace isovp::arm_virt
