// Keeps guest registers in the host's within one block. It evicts the one whose next use is furthest away.
#pragma once

#include "platform/cpu/translator/host_state.h"

namespace isovp::riscv::x86 {

class RegisterCache {
public:
    struct Home {
        std::uint8_t guest = sink;  ///< `sink` while it is free
        bool dirty = false;
    };
    using Homes = std::array<Home, guest_homes.size()>;

    RegisterCache(Assembler& assembler, const Hart& hart, const Block& block)
        : a_(assembler), hart_(hart), block_(block) {}

    /// Registers that it hands out stay in place until the next call of this.
    void move_to(const Decoded* instruction) {
        instruction_ = instruction;
        locked_ = 0;
    }

    /// Both give all 64 bits. A write to `sink` goes to rax.
    ops::Gpq read(unsigned guest);
    ops::Gpq write(unsigned guest);

    const Homes& homes() const { return homes_; }
    void write_back(const Homes& homes) const;

private:
    std::size_t take(unsigned guest);
    std::size_t find(unsigned guest) const;
    std::ptrdiff_t distance_to_use(unsigned guest) const;

    Assembler& a_;
    const Hart& hart_;
    const Block& block_;
    const Decoded* instruction_ = nullptr;
    Homes homes_;
    unsigned locked_ = 0;
};

}  // namespace isovp::riscv::x86
