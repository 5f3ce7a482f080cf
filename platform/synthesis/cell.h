// A standard cell: its function, and its tables of delay and energy. Units are ns, pF, pJ, µW and µm².
#pragma once

#include <string>
#include <vector>

#include "platform/synthesis/truth_table.h"

namespace isovp {

/// A figure by the transition time of an input and the load of an output.
struct LookupTable {
    std::vector<double> slews = {0};
    std::vector<double> loads = {0};
    std::vector<double> values = {0};  ///< a row of loads for each slew

    /// Linear between the points, and beyond them.
    double at(double slew, double load) const;

    /// On the points of both, so that it is exact everywhere.
    LookupTable operator+(const LookupTable& other) const;
};

/// The two points of an axis to use for a value, and how far it lies from the first toward the second.
struct AxisPosition {
    AxisPosition(const std::vector<double>& axis, double value);

    double between(double at_first, double at_second) const {
        return at_first + fraction * (at_second - at_first);
    }

    std::size_t first = 0;
    std::size_t second = 0;
    double fraction = 0;
};

/// For a rising and for a falling edge.
struct EdgeTables {
    LookupTable rise;
    LookupTable fall;

    double mean(double slew, double load) const { return (rise.at(slew, load) + fall.at(slew, load)) / 2; }
};

/// What follows from an edge of one input that leads to a state for which `when` holds. In a list, no two
/// arcs of one input hold at once.
struct Arc {
    unsigned input = 0;
    TruthTable when = always_true;
    EdgeTables tables;
};

struct Cell {
    /// A flip-flop takes its data on the rising edge. A clock gate passes a pulse if its data was high
    /// before.
    enum class Kind { gate, flip_flop, clock_gate };

    struct Input {
        std::string name;
        double capacitance = 0;
        std::vector<Arc> energies;  ///< of its own edges, whatever the outputs do
    };

    struct Output {
        std::string name;
        TruthTable function = 0;
        double capacitance = 0;
        std::vector<Arc> delays;
        std::vector<Arc> slews;
        std::vector<Arc> energies;  ///< inside the cell, without that of the load
    };

    /// An input that is held at the level at which it has no effect, such as a reset.
    struct Tie {
        std::string name;
        bool level = false;
    };

    /// The variables of a flip-flop's or a clock gate's functions. Those of a gate are its inputs.
    static constexpr unsigned data_pin = 0;
    static constexpr unsigned clock_pin = 1;
    static constexpr unsigned stored_bit = 2;

    std::string name;
    Kind kind = Kind::gate;
    double area = 0;
    double supply_v = 0;
    std::vector<Input> inputs;
    std::vector<Output> outputs;
    std::vector<Tie> ties;

    /// For each combination of the pins' levels. The lowest bits of the index are the inputs, and the outputs
    /// follow.
    std::vector<double> leakages;

    bool is_flip_flop() const { return kind == Kind::flip_flop; }

    /// The first with that function; null if there is none.
    const Output* output_with(TruthTable function) const;
};

}  // namespace isovp
