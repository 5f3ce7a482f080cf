#include "platform/soc/boards/stm32f407/rng.h"

namespace isovp::stm32f407 {
namespace {

enum RngControl : std::uint32_t { generator_on = 1U << 2, rng_interrupts = 1U << 3 };
enum RngStatus : std::uint32_t { data_ready = 1U << 0, clock_is_wrong = 1U << 1, clock_was_wrong = 1U << 5 };

// From ST's reference manual.
constexpr double periods_per_number = 40;
constexpr double most_cycles_per_period = 16;

}  // namespace

Rng::Rng(const sc_core::sc_module_name& name, const Place& place, Chip& chip, const Rcc& rcc)
    : Peripheral(name, place, chip), rcc_(rcc) {
    add_registers({
        {"CR", 0, generator_on | rng_interrupts, 0, &control_},
        {"SR", 4, 0, 0, &errors_, [this](const Write& write) { errors_ &= write.data | ~write.lanes; },
         [this] { return status(); }, [this] { warn_if_clock_lacks(); }},
        {"DR", 8, 0, 0, nullptr, nullptr, [this] { return ready_at_ <= chip_.now() ? number_ : 0; },
         [this] { data_was_read(); }},
    });
}

void Rng::start_from(std::uint64_t seed) {
    numbers_.seed(seed);
    number_ = numbers_();
}

bool Rng::is_on() const { return (control_ & generator_on) != 0 && supply().clocked; }

bool Rng::lacks_clock() const {
    return is_on() && rcc_.pll48_mhz() * most_cycles_per_period < chip_.clock().frequency_mhz();
}

std::uint32_t Rng::status() const {
    return errors_ | (lacks_clock() ? clock_is_wrong : 0U) | (ready_at_ <= chip_.now() ? data_ready : 0U);
}

void Rng::warn_if_clock_lacks() {
    if (!lacks_clock()) return;
    chip_.warn(
        "The RNG makes no numbers, since the PLL's output Q is off or slower than a 16th of the core's "
        "clock; first set PLLON in RCC_CR");
}

void Rng::data_was_read() {
    if (ready_at_ <= chip_.now()) {
        number_ = numbers_();
        begin_number();
    } else if (lacks_clock()) {
        warn_if_clock_lacks();
    } else {
        chip_.warn("RNG_DR is read while it holds no number, and gives 0; first wait for DRDY in RNG_SR");
    }
}

void Rng::begin_number() {
    const double cycles = periods_per_number * chip_.clock().frequency_mhz() / rcc_.pll48_mhz();
    ready_at_ = chip_.now() + static_cast<Cycles>(std::ceil(cycles));
}

void Rng::changed() {
    if (lacks_clock()) errors_ |= clock_was_wrong;
    if (!is_on() || lacks_clock()) {
        ready_at_ = never;
    } else if (ready_at_ == never) {
        begin_number();
    }
}

Cycles Rng::interrupt_from() {
    if ((control_ & rng_interrupts) == 0) return never;
    return errors_ != 0 ? 0 : ready_at_;
}

}  // namespace isovp::stm32f407
