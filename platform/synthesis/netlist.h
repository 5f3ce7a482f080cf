// A flat circuit of a library's cells.
#pragma once

#include <map>

#include "platform/synthesis/cell_library.h"

namespace isovp {

using Net = std::uint32_t;

/// What Yosys's netlists call the library's clock gate. Its ports are `enable`, `clock` and `gated`.
constexpr std::string_view clock_gate_type = "isovp_gating_cell";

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

    /// What the RTL calls the flip-flops and the clock gates, by their `first_pin`.
    std::map<std::size_t, std::string> register_names;

    Net input_of(const Instance& instance, unsigned index) const { return pins[instance.first_pin + index]; }
    Net output_of(const Instance& instance, unsigned index) const {
        return pins[instance.first_pin + instance.cell->inputs.size() + index];
    }

    double area_um2() const;
    std::size_t count(Cell::Kind kind) const;

    /// For each net, whether it is the clock or a gated one.
    std::vector<bool> clock_nets() const;
};

/// Throws InputError, which starts with `origin`, if there is no such port.
const std::vector<Net>& port_nets(const Netlist::Ports& ports, const std::string& name,
                                  const std::string& origin);

/// Reads and flattens what Yosys's `write_blif -conn -impltf -cname` gives; its first model is the top.
/// `library` must outlive the result. Throws InputError, which starts with `origin`, if a flip-flop has
/// another clock than the input `clock`, or what clock gates make of it.
Netlist read_blif(std::string_view text, const CellLibrary& library, const std::string& clock,
                  const std::string& origin);

/// Gives every net with too many or too heavy loads a balanced tree of buffers, except for the clocks.
void add_buffers(Netlist& netlist, const Cell& buffer);

/// A module `top` for timing analysis. Its input `clock` reaches every flip-flop directly, since gated clocks
/// are ideal too. An instance is named `g` and its `first_pin`, and a net or port `n` and its number.
std::string netlist_verilog(const Netlist& netlist);

}  // namespace isovp
