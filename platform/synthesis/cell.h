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
};

/// For a rising and for a falling edge.
struct EdgeTables {
    LookupTable rise;
    LookupTable fall;

    double mean(double slew, double load) const { return (rise.at(slew, load) + fall.at(slew, load)) / 2; }
};

/// What follows from an edge of one input, in the states for which `when` holds.
struct Arc {
    unsigned input = 0;
    TruthTable when = always_true;
    EdgeTables tables;
};

struct Cell {
    struct Input {
        std::string name;
        double capacitance = 0;
        std::vector<Arc> energies;  ///< of its own edges, whatever the outputs do
    };

    struct Output {
        std::string name;
        TruthTable function = 0;
        std::vector<Arc> delays;
        std::vector<Arc> slews;
        std::vector<Arc> energies;  ///< inside the cell, without that of the load
    };

    /// The variables of a flip-flop's functions. Those of any other cell are its inputs.
    static constexpr unsigned data_pin = 0;
    static constexpr unsigned clock_pin = 1;
    static constexpr unsigned stored_bit = 2;

    std::string name;
    double area = 0;
    double leakage = 0;
    bool is_flip_flop = false;
    std::vector<Input> inputs;
    std::vector<Output> outputs;

    /// The first with that function; null if there is none.
    const Output* output_with(TruthTable function) const;
};

}  // namespace isovp
