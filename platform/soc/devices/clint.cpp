#include "platform/soc/devices/clint.h"

namespace isovp {
namespace {

constexpr Picoseconds tick = 100'000;
constexpr std::uint32_t timer_offset = 0x4000;

/// An edge this far off would overflow a time, and lies beyond any run.
constexpr std::uint64_t most_ticks = never / tick / 2;

}  // namespace

Clint::Clint(const sc_core::sc_module_name& name) : RegisterDevice(name, 0xc000, 4) {
    registers_.add(
        {"MSIP", 0, Access::read_write, "Bit 0: the software interrupt."}, [this] { return msip_ ? 1 : 0; },
        [this](std::uint32_t value) { msip_ = (value & 1) != 0; });
    add_halves(
        {"MTIMECMP", timer_offset, Access::read_write,
         "The timer interrupt is pending while MTIME is at least this."},
        [this] { return mtimecmp_; }, [this](std::uint64_t value) { mtimecmp_ = value; });
    add_halves(
        {"MTIME", 0xbff8, Access::read_write, "Counts simulated time at 10 MHz."},
        [this] { return mtime(now()); },
        [this](std::uint64_t value) { mtime_offset_ = value - now() / tick; });
}

bool Clint::takes(std::uint64_t offset, unsigned bytes) const {
    return bytes == 4 || (bytes == 8 && offset >= timer_offset);
}

void Clint::reset() {
    msip_ = false;
    mtimecmp_ = 0;
    mtime_offset_ = 0 - now() / tick;
}

void Clint::add_halves(Register low, const std::function<std::uint64_t()>& read,
                       const std::function<void(std::uint64_t)>& write) {
    for (const unsigned shift : {0, 32}) {
        const std::uint64_t half = std::uint64_t{0xffffffff} << shift;
        registers_.add(
            low, [=] { return static_cast<std::uint32_t>(read() >> shift); },
            [=](std::uint64_t value) { write((read() & ~half) | value << shift); });
        low.offset += 4;
    }
}

std::uint64_t Clint::mtime(Picoseconds time) const { return time / tick + mtime_offset_; }

Picoseconds Clint::timer_from(Picoseconds time) const {
    if (mtime(time) >= mtimecmp_) return time;
    const std::uint64_t ticks = mtimecmp_ - mtime(time);
    return ticks > most_ticks ? never : (time / tick + ticks) * tick;
}

}  // namespace isovp
