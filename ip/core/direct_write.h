// A way past the bus to one register of 32 bits. The figures are those of a transaction.
#pragma once

#include "ip/core/clock.h"

namespace isovp {

struct DirectWrite {
    /// Gets the time at which the write starts, and returns that at which it ends. It may wait.
    Picoseconds (*write)(void* target, std::uint32_t value, Picoseconds request) = nullptr;
    void* target = nullptr;
};

}  // namespace isovp
