// The wait states of the STM32F407's flash, and the accelerator that hides them: a prefetch of the next line,
// and caches of 64 lines of code and 8 of data. The flash reads one line of 128 bits at a time.
#pragma once

#include <array>
#include <vector>

#include "platform/cpu/engine/wait_states.h"

namespace isovp::stm32f407 {

/// Lines of the flash, of which the one that was used least recently is replaced.
class LineCache {
public:
    explicit LineCache(std::uint16_t size);

    bool holds(std::uint32_t line) const { return place_of_[line] != absent; }
    /// Makes it the most recent line.
    void use(std::uint32_t line);

private:
    static constexpr std::uint16_t absent = 0xff;

    /// The places form a ring, from the oldest to the newest.
    struct Place {
        std::uint32_t line;
        std::uint16_t older;
        std::uint16_t newer;
    };

    std::vector<Place> places_;
    std::vector<std::uint16_t> place_of_;
    std::size_t oldest_ = 0;
};

class FlashAccelerator final : public WaitStates {
public:
    /// The bits of FLASH_ACR.
    enum Control : std::uint32_t {
        latency = 7,
        prefetch = 1U << 8,
        code_cache = 1U << 9,
        data_cache = 1U << 10,
        reset_code_cache = 1U << 11,
        reset_data_cache = 1U << 12,
    };

    std::uint32_t control() const { return control_; }
    void set_control(std::uint32_t value);

    Cycles longest_wait(std::uint64_t address) const override;
    Cycles fetch(const Fetch* first, const Fetch* end, Cycles start) override;
    Cycles read(std::uint64_t address, Cycles now) override;
    Cycles fetch_again(const Fetch* first, const Fetch* end, Cycles start, LastMisses& last) override;
    Residence residence(const Fetch* first, const Fetch* end) const override;
    void refresh(const Fetch* first, const Fetch* end) override;
    void prefetch_after(std::uint64_t address, Cycles now) override;
    Cycles* read_times(std::uint64_t address) override;

private:
    static constexpr std::uint16_t code_lines = 64;
    static constexpr std::uint16_t data_lines = 8;
    static constexpr std::uint32_t no_line = ~0U;

    Cycles wait_states() const { return control_ & latency; }
    Cycles fetch_line(std::uint32_t line, Cycles now);
    bool all_miss(std::uint32_t line, std::uint32_t count) const;
    Cycles start_read(Cycles now);

    std::uint32_t control_ = 0;
    LineCache code_{code_lines};
    /// The lines in the data cache; at first, one beyond the flash.
    std::array<std::uint32_t, data_lines> data_{};
    std::vector<Cycles> read_times_;  ///< empty until that cache is enabled
    std::uint32_t present_line_ = no_line;
    std::uint32_t prefetched_line_ = no_line;
    Cycles prefetched_at_ = 0;
    Cycles free_at_ = 0;  ///< the first cycle in which the flash can start another read
};

}  // namespace isovp::stm32f407
