#include "platform/soc/boards/stm32f407/timer.h"

#include <fmt/format.h>

namespace isovp::stm32f407 {
namespace {

/// Of SR, and in the same places of DIER and EGR: the update, four channels, and the trigger.
constexpr std::uint32_t timer_events = 0x5f;
/// DIER has their requests to the DMA this much higher.
constexpr unsigned dma_request_shift = 8;

/// Of a channel's byte in CCMR.
enum ChannelMode : std::uint32_t { channel_input = 3, compare_is_buffered = 1U << 3 };
/// SMS and ECE of SMCR.
constexpr std::uint32_t slave_modes = 0x4007;

}  // namespace

Timer::Timer(const sc_core::sc_module_name& name, const Place& place, Chip& chip, Kind kind)
    : Peripheral(name, place, chip), channels_(kind == Kind::basic ? 0 : TimeBase::max_channels) {
    const std::uint32_t counts = base_.highest_count = kind == Kind::general_32_bits ? ~0U : 0xffff;
    const std::uint32_t general = kind == Kind::basic ? 0 : ~0U;  // the bits that a basic timer lacks
    const std::uint32_t events = TimeBase::update_flag | (timer_events & general);
    std::array<std::uint32_t, TimeBase::max_channels>& compare = base_.written.compare;
    add_registers({
        {"CR1", 0x00, 0x8f | (0x370 & general), 0, &base_.control,
         [this](const Write& write) { control_written(write); }},
        {"CR2", 0x04, 0x70 | (0x88 & general)},
        {"SMCR", 0x08, 0xfff7 & general, 0, &slave_mode_},
        {"DIER", 0x0c, events | events << dma_request_shift, 0, &enables_},
        {"SR", 0x10, 0, 0, &base_.flags, [this](const Write& write) { base_.flags &= write.data; }},
        {"EGR", 0x14, 0, 0, nullptr,
         [this, events](const Write& write) { generate_events(write.data & events); }},
        {"CCMR1", 0x18, 0xffff & general, 0, channel_modes_.data()},
        {"CCMR2", 0x1c, 0xffff & general, 0, &channel_modes_[1]},
        {"CCER", 0x20, 0xbbbb & general, 0, &channel_enables_},
        {"CNT", 0x24, counts, 0, &base_.count},
        {"PSC", 0x28, 0xffff, 0, &base_.written.prescaler},
        {"ARR", 0x2c, counts, counts, &base_.written.reload},
        {"CCR1", 0x34, counts & general, 0, compare.data()},
        {"CCR2", 0x38, counts & general, 0, &compare[1]},
        {"CCR3", 0x3c, counts & general, 0, &compare[2]},
        {"CCR4", 0x40, counts & general, 0, &compare[3]},
        {"DCR", 0x48, 0x1f1f & general},
    });
}

/// A timer's clock is twice that of its bus, unless the bus has the core's.
Cycles Timer::cycles_per_tick() const { return std::max<Cycles>(supply().bus_divider / 2, 1); }

std::uint32_t Timer::mode_of(unsigned channel) const {
    return channel_modes_[channel / 2] >> 8 * (channel % 2);
}

void Timer::catch_up() {
    const Cycles before = std::exchange(as_of_, chip_.now());
    if (supply().clocked) base_.pass(as_of_ / cycles_per_tick() - before / cycles_per_tick());
}

void Timer::reset_state() {
    base_.active = base_.written;
    base_.prescaled = 0;
    as_of_ = chip_.now();
}

// In the centred modes, the counter alone sets the direction.
void Timer::control_written(const Write& write) {
    if ((write.before & base_.control & TimeBase::centred) != 0)
        write.undo(base_.control, TimeBase::downwards);
}

void Timer::generate_events(std::uint32_t events) {
    if ((events & TimeBase::update_flag) != 0) base_.restart();
    base_.flags |= events & ~TimeBase::update_flag;
}

void Timer::refuse_missing_features() {
    std::string_view feature;
    if ((slave_mode_ & slave_modes) != 0) feature = "a slave mode or an external clock";
    if (enables_ >> dma_request_shift != 0) feature = "requests to the DMA";
    for (unsigned channel = 0; channel < channels_; ++channel) {
        if ((mode_of(channel) & channel_input) != 0 && (channel_enables_ >> 4 * channel & 1) != 0)
            feature = "input capture";
    }
    if (feature.empty()) return;
    chip_.refuse(
        fmt::format("the firmware turns on {} in {}. The STM32F407 has that, but isovp has only the time "
                    "base and the compare flags; do without it",
                    feature, title()));
}

void Timer::changed() {
    refuse_missing_features();
    if ((base_.control & TimeBase::reload_is_buffered) == 0) base_.active.reload = base_.written.reload;
    base_.comparing = 0;
    for (unsigned channel = 0; channel < channels_; ++channel) {
        if ((mode_of(channel) & channel_input) == 0)
            base_.comparing |= TimeBase::update_flag << (channel + 1);
        if ((mode_of(channel) & compare_is_buffered) == 0)
            base_.active.compare[channel] = base_.written.compare[channel];
    }
    const std::uint64_t ticks = base_.ticks_until(enables_ & timer_events);
    if (ticks == 0) {
        interrupt_at_ = 0;
    } else {
        const bool comes = ticks != never && supply().clocked;
        interrupt_at_ = comes ? (as_of_ / cycles_per_tick() + ticks) * cycles_per_tick() : never;
    }
}

}  // namespace isovp::stm32f407
