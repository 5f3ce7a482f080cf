// Operands for RTL that is driven without firmware.
#pragma once

#include <functional>
#include <utility>

#include "ip/core/clock.h"
#include "ip/core/element.h"

namespace isovp {

struct OperandStream {
    std::size_t count = 0;

    /// Gives two elements, as the RAM holds them. It is told the cycle before which a waveform is complete.
    std::function<std::pair<Element, Element>(Cycles now)> next;
};

}  // namespace isovp
