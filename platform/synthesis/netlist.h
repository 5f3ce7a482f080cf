// A flat circuit of a library's cells.
#pragma once

#include <map>

#include "platform/synthesis/cell_library.h"

namespace isovp {

using Net = std::uint32_t;

struct Netlist {
    static constexpr Net low = 0;
    static constexpr Net high = 1;

    struct Instance {
        const Cell* cell;
        std::size_t first_pin;  ///< in `pins`: the cell's inputs, and then its outputs
    };

    /// The nets of each port, the lowest bit first.
    using Ports = std::map<std::string, std::vector<Net>>;

    std::vector<Instance> instances;
    std::vector<Net> pins;
    Net net_count = 2;
    Ports inputs;
    Ports outputs;
    Net clock = low;

    Net input_of(const Instance& instance, unsigned index) const { return pins[instance.first_pin + index]; }
    Net output_of(const Instance& instance, unsigned index) const {
        return pins[instance.first_pin + instance.cell->inputs.size() + index];
    }

    double area_um2() const;
    double leakage_uw() const;
    std::size_t flip_flops() const;
};

/// Throws InputError, which starts with `origin`, if there is no such port.
const std::vector<Net>& port_nets(const Netlist::Ports& ports, const std::string& name,
                                  const std::string& origin);

/// Reads and flattens what Yosys's `write_blif -conn -impltf` gives; its first model is the top. `library`
/// must outlive the result. Throws InputError, which starts with `origin`, if a flip-flop has another clock
/// than the input `clock`.
Netlist read_blif(std::string_view text, const CellLibrary& library, const std::string& clock,
                  const std::string& origin);

/// Gives every net with too many or too heavy loads a balanced tree of buffers, except for the clock.
void add_buffers(Netlist& netlist, const Cell& buffer);

/// A module `top` for timing analysis, whose clock is the input `clock`.
std::string netlist_verilog(const Netlist& netlist);

}  // namespace isovp
