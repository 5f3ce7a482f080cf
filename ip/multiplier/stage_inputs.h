// What a kind of multiplier may add to show, in traces, the numbers that pass between its stages.
#pragma once

#include <vector>

#include "ip/core/element.h"

namespace isovp {

class StageInputs {
public:
    struct Input {
        std::string name;
        char phase;  ///< the symbol of the phase that takes it in
        unsigned bits;
        BigInt value;
    };

    virtual ~StageInputs() = default;

    /// The same list for all operands, except for its values.
    virtual std::vector<Input> stage_inputs(const Word* a, const Word* b) const = 0;
};

}  // namespace isovp
