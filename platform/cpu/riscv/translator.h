// Turns blocks into host code. That code does plain arithmetic, direct memory accesses and jumps. Before
// anything else, such as a device, a CSR, a divide or a trap, it hands the rest of its block to the
// interpreter.
#pragma once

#include "platform/cpu/riscv/hart.h"

namespace isovp::riscv {

class Translator {
public:
    virtual ~Translator() = default;

    /// Returns the block's code, or null if the host gives no memory for it.
    virtual const void* translate(Block& block) = 0;

    /// Runs translated blocks from this one on, while they end before `deadline`. Returns null between two
    /// blocks, and else the instruction of `hart.block` at which to go on.
    virtual const Decoded* run(const Block& block, Cycles deadline) = 0;

    virtual bool full() const = 0;

    /// Frees all code. It must be called when the hart's direct ranges have changed.
    virtual void clear() = 0;
};

/// Null on a host other than x86-64.
std::unique_ptr<Translator> make_translator(Hart& hart);

}  // namespace isovp::riscv
