// A netlist with the library's tables already looked up for each instance, at its own loads and transition
// times. A simulation then needs only an index.
#pragma once

#include <array>
#include <memory>

#include "platform/synthesis/netlist_graph.h"

namespace isovp {

/// For each input of a cell and each state, the number of the figure that applies after that input's edge. An
/// instance has two values for each figure: for a falling edge, and then for a rising one. Figure 0 is 0.
struct FigureIndex {
    using ByInputAndState = std::array<std::array<std::uint16_t, 1U << most_variables>, most_variables>;

    explicit FigureIndex(const Cell& cell);

    struct Source {
        const Arc* arc;
        int output;  ///< whose load it depends on; -1 for none
    };

    std::vector<Source> sources;  ///< of the figures from 1 up
    ByInputAndState input_energy{};
    std::array<ByInputAndState, 2> delay{};
    std::array<ByInputAndState, 2> energy{};
    std::array<TruthTable, 2> functions{};
    unsigned outputs;

private:
    void add(const std::vector<Arc>& arcs, int output, ByInputAndState& index);
};

struct PricedNetlist : NetlistGraph {
    /// Throws InputError, which starts with `origin`, if the logic has a loop.
    PricedNetlist(const Netlist& netlist, const CellLibrary& library, const std::string& origin);

    struct Gate {
        const FigureIndex* index;
        std::uint32_t first_value;  ///< in `values`
        std::array<Net, 2> outputs;
        std::uint32_t level;
    };

    float figure(const Gate& gate, unsigned number, bool rising) const {
        return values[gate.first_value + 2 * number + (rising ? 1 : 0)];
    }

    std::vector<Gate> gates;  ///< in the order of the instances
    std::vector<float> values;
    std::vector<float> edge_energy;  ///< ½CV² of each net

private:
    std::map<const Cell*, FigureIndex> indices_;
};

}  // namespace isovp
