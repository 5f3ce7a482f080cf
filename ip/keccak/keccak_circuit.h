// What the Keccak unit is made of: the state's flip-flops, so many rounds of logic in series, and a port of
// 32 bits. The counts are those of rtl/isovp_keccak.sv.
#pragma once

#include "ip/core/logic_path.h"
#include "ip/keccak/permutation.h"

namespace isovp {

class KeccakCircuit {
public:
    static constexpr unsigned port_bytes = 4;
    static constexpr unsigned cycles_per_word = 2;

    /// Needs a divisor of 24.
    explicit KeccakCircuit(unsigned rounds_per_cycle) : rounds_per_cycle_(rounds_per_cycle) {}

    unsigned rounds_per_cycle() const { return rounds_per_cycle_; }
    unsigned permutation_cycles() const { return keccak_rounds / rounds_per_cycle_; }

    Structure structure() const;
    LogicPath longest_path() const;

    Activity permutation() const;
    static Activity clearing();
    static Activity word_read();  ///< every access to the state starts with one
    static Activity word_write();

private:
    unsigned rounds_per_cycle_;
};

}  // namespace isovp
