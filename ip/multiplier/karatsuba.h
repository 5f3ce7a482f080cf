// The integer multiplier of isovp_karatsuba.sv. Each level of Karatsuba's method turns a product into three
// of half the width, which are those of the low halves, of the high halves, and of the halves' sums.
#pragma once

#include "ip/multiplier/pipelined_circuit.h"

namespace isovp {

class KaratsubaMultiplier {
public:
    /// For operands of up to `bits`. It stops short of `levels` once a piece fits a DSP block; with none, it
    /// is a schoolbook multiplier. Without `stages`, each row of its adders has one, and the pieces
    /// have `stages_for_product`.
    KaratsubaMultiplier(unsigned bits, unsigned levels, std::optional<unsigned> stages);

    unsigned levels() const { return levels_; }
    unsigned stages() const { return stages_; }

    PipelinedCircuit circuit(const ProductShape& shape) const { return from_level(0, shape); }

private:
    unsigned stages_after_row(unsigned row) const;
    PipelinedCircuit from_level(unsigned level, const ProductShape& shape) const;

    unsigned levels_ = 0;
    unsigned stages_;
};

}  // namespace isovp
