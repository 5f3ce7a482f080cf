// What drives a circuit's inputs, cycle by cycle, and what its outputs must then be.
#pragma once

#include <string>
#include <vector>

#include "ip/core/element.h"

namespace isovp {

struct Stimulus {
    struct Level {
        std::string port;
        BigInt value;
    };

    struct Cycle {
        std::vector<Level> inputs;  ///< the others keep their values; all start at 0
        std::vector<Level> expected;
    };

    std::vector<Cycle> cycles;
    std::size_t first_measured = 0;  ///< the cycles before it only bring the circuit into its state

    std::size_t measured_cycles() const { return cycles.size() - first_measured; }

    /// Adds cycles up to that one.
    Cycle& at(std::size_t cycle) {
        if (cycle >= cycles.size()) cycles.resize(cycle + 1);
        return cycles[cycle];
    }
};

}  // namespace isovp
