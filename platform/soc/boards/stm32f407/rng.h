// The random number generator. Its numbers follow the run's seed, and its pace the PLL's output Q.
#pragma once

#include <random>

#include "platform/soc/boards/stm32f407/rcc.h"

namespace isovp::stm32f407 {

class Rng final : public Peripheral {
public:
    Rng(const sc_core::sc_module_name& name, const Place& place, Chip& chip, const Rcc& rcc);

    /// A reset alone does not repeat the numbers.
    void start_from(std::uint64_t seed);

    Cycles interrupt_from() override;

private:
    void reset_state() override { ready_at_ = never; }
    void changed() override;

    bool is_on() const;
    bool lacks_clock() const;
    std::uint32_t status() const;
    void warn_if_clock_lacks();
    void data_was_read();
    void begin_number();

    const Rcc& rcc_;
    std::mt19937_64 numbers_;
    std::uint32_t number_ = 0;
    std::uint32_t control_ = 0;
    std::uint32_t errors_ = 0;
    Cycles ready_at_ = never;
};

}  // namespace isovp::stm32f407
