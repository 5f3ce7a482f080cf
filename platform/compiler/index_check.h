// Proves that no slot is read before it is set, where that depends on indices that are known only at run
// time.
#pragma once

#include <string_view>

#include "platform/compiler/compiler.h"

namespace isovp::routines {

/// What a routine does to a variable at a point where it is not plain that those slots are set.
struct SlotAccess {
    enum class Kind { declaration, write, read };

    Kind kind;
    Operand first;
    unsigned slots = 0;
    std::string_view name;  ///< of the variable
    Location where;

    /// Its place in the flow graph: in that block, after so many of the instructions in `control`.
    std::size_t block = 0;
    std::size_t after_control = 0;
};

/// Follows the integers that steer the accesses, for all arguments and data. Throws InputError if some run
/// may read an unset slot and then finish. A run that ends at a bad index gives no result, so it does not
/// count. `accesses` are in the order of the source, and the first `arguments` registers after r0 hold the
/// routine's arguments.
void check_indexed_reads(const FlowGraph& graph, const std::vector<SlotAccess>& accesses, unsigned arguments,
                         Compiler& compiler);

}  // namespace isovp::routines
