#include "platform/library/interrupt_signal.h"

#include <algorithm>

namespace isovp {

InterruptSignal::InterruptSignal(const sc_core::sc_module_name& name, InterruptLine line,
                                 sc_core::sc_out<bool>& signal)
    : sc_module(name), line_(std::move(line)), signal_(signal) {
    SC_METHOD(play_back);
    sensitive << due_;
}

void InterruptSignal::record_until(Picoseconds time, Picoseconds rise) {
    time = std::max(time, recorded_until_);
    const bool high = rise <= time;
    if (high != high_) edges_.push_back({high ? std::max(rise, recorded_until_) : time, high});
    high_ = high;
    recorded_until_ = time;

    // Of several notifications, an event keeps the earliest.
    const auto wake_at = [this](Picoseconds due) {
        due_.notify(to_kernel_time(due - std::min(due, kernel_time())));
    };
    if (!edges_.empty()) wake_at(edges_.front().time);
    if (!high && rise != never) wake_at(rise);
}

void InterruptSignal::play_back() {
    const Picoseconds now = kernel_time();
    // With no edge waiting, the signal has the level that was last recorded.
    if (edges_.empty()) signal_.write(high_);
    for (; !edges_.empty() && edges_.front().time <= now; edges_.pop_front())
        signal_.write(edges_.front().high);
    record_until(now);
}

}  // namespace isovp
