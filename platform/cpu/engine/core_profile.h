// What instructions cost on a core. There are no caches, and branches are predicted statically, so a block's
// cost is known when it is decoded, except for its divides and its last branch.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ip/core/clock.h"
#include "ip/vector/vector_config.h"

namespace isovp {

enum class InstructionClass : std::uint8_t {
    integer,
    load,
    narrow_load,
    store,
    atomic,
    multiply,
    multiply_high,
    divide,
    branch,
    jump,
    system,
    multiply_add,
    carry,
    command,
    floating_point,
    vector,
    vector_multiply,
};

constexpr std::array<std::string_view, 17> instruction_class_names = {
    "integer",       "load",    "narrow_load",    "store",  "atomic",         "multiply",
    "multiply_high", "divide",  "branch",         "jump",   "system",         "multiply_add",
    "carry",         "command", "floating_point", "vector", "vector_multiply"};
constexpr std::size_t instruction_class_count = instruction_class_names.size();

constexpr unsigned memory_accesses(InstructionClass kind) {
    using K = InstructionClass;
    return kind == K::atomic ? 2 : kind == K::load || kind == K::narrow_load || kind == K::store ? 1 : 0;
}

struct CoreProfile {
    struct Cost {
        Cycles issue;    ///< until the next instruction can start
        Cycles latency;  ///< until the result can be used
    };

    std::string name;
    unsigned register_bits;
    unsigned general_registers;
    double gates;
    std::array<Cost, instruction_class_count> costs;
    Cycles taken_branch;   ///< added for one
    Cycles misprediction;  ///< added for a branch against "backward taken", and an indirect jump but a return
    Cycles trap;           ///< from the trapping instruction's start to the handler's
    bool divider_ends_early;

    Cycles multiplier_interval = 0;  ///< between two starts; 0 if it takes one product at a time
    bool multi_precision = false;    ///< has the instructions of partition `ise`
    bool command_link = false;       ///< has those that carry commands to the coprocessor
    std::optional<VectorConfig> vector = std::nullopt;  ///< the unit of partition `vector`

    const Cost& cost(InstructionClass kind) const { return costs[static_cast<std::size_t>(kind)]; }
    Cost& cost(InstructionClass kind) { return costs[static_cast<std::size_t>(kind)]; }

    /// What a division of these magnitudes takes beyond the cost of its class.
    Cycles division_cycles(std::uint64_t dividend, std::uint64_t divisor) const;

    /// The latency of `mul`. The other products keep their distance to it.
    void set_multiply_cycles(Cycles cycles);

    /// For each data access, and each fetch after a jump, a taken branch or a trap. Others are prefetched.
    void add_wait_states(Cycles cycles);
};

}  // namespace isovp
