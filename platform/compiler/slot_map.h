// A table by slot, for the passes over one block. Its order means nothing.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "platform/compiler/flow_graph.h"

namespace isovp::routines {

struct SlotHash {
    std::size_t operator()(const Operand& slot) const {
        return std::size_t{slot.base} << 44 ^ static_cast<std::size_t>(slot.variable) << 16 ^ slot.offset;
    }
};

template <class Entry>
using SlotMap = boost::unordered_flat_map<Operand, Entry, SlotHash>;

}  // namespace isovp::routines
