// Which gates each net drives, and an order in which every gate comes after those that drive it.
#pragma once

#include "platform/synthesis/netlist.h"

namespace isovp {

struct NetlistGraph {
    /// Throws InputError, which starts with `origin`, if the logic has a loop.
    NetlistGraph(const Netlist& netlist, const std::string& origin);

    struct Load {
        std::uint32_t gate;
        std::uint32_t input;
    };

    std::vector<std::uint32_t> first_load;  ///< of each net in `loads`, and one more for the end
    std::vector<Load> loads;
    std::vector<std::uint32_t> levels;  ///< of each gate: above those of its drivers; 0 for a flip-flop
    std::vector<std::uint32_t> order;   ///< of the gates

private:
    void list_loads(const Netlist& netlist);
    void sort_by_level(const Netlist& netlist);
};

}  // namespace isovp
