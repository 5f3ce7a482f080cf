#include "platform/synthesis/netlist.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ip/core/element.h"
#include "ip/core/error.h"
#include "platform/host/text/printable.h"

namespace isovp {

double Netlist::area_um2() const {
    double sum = 0;
    for (const Instance& instance : instances) sum += instance.cell->area;
    return sum;
}

std::size_t Netlist::count(Cell::Kind kind) const {
    return std::count_if(instances.begin(), instances.end(),
                         [&](const Instance& instance) { return instance.cell->kind == kind; });
}

std::vector<bool> Netlist::clock_nets() const {
    std::vector<bool> is_clock(net_count);
    is_clock[clock] = true;
    for (const Instance& instance : instances) {
        if (instance.cell->kind == Cell::Kind::clock_gate) is_clock[output_of(instance, 0)] = true;
    }
    return is_clock;
}

const std::vector<Net>& port_nets(const Netlist::Ports& ports, const std::string& name,
                                  const std::string& origin) {
    if (const auto found = ports.find(name); found != ports.end()) return found->second;
    throw InputError(
        "{}: the gates have no port {}; keep it when SYNTHESIS is defined, and give it a plain name", origin,
        in_quotes(name));
}

void add_buffers(Netlist& netlist, const Cell& buffer) {
    struct Load {
        std::size_t pin;
        double capacitance;
    };
    std::vector<std::vector<Load>> loads_of(netlist.net_count);
    for (const auto& [cell, first_pin] : netlist.instances) {
        for (std::size_t i = 0; i < cell->inputs.size(); ++i)
            loads_of[netlist.pins[first_pin + i]].push_back({first_pin + i, cell->inputs[i].capacitance});
    }
    const double buffer_load = buffer.inputs.front().capacitance;
    const auto drivers_for = [&](const std::vector<Load>& loads) {
        double total = 0;
        for (const Load& load : loads) total += load.capacitance;
        const double by_capacitance = std::ceil(total / (most_load_in_buffers * buffer_load));
        return std::max<std::size_t>(divide_up<std::size_t>(loads.size(), most_fan_out),
                                     std::min<double>(loads.size(), by_capacitance));
    };
    const std::vector<bool> is_clock = netlist.clock_nets();
    for (Net net = Netlist::high + 1; net < loads_of.size(); ++net) {
        // Each round puts a level of buffers between the net and its loads, and they become its loads.
        std::vector<Load>& loads = loads_of[net];
        for (std::size_t count = drivers_for(loads); !is_clock[net] && count > 1;
             count = drivers_for(loads)) {
            for (std::size_t i = 0; i < loads.size(); ++i)
                netlist.pins[loads[i].pin] = netlist.net_count + i * count / loads.size();
            loads.resize(count);
            for (Load& load : loads) {
                load = {netlist.pins.size(), buffer_load};
                netlist.instances.push_back({&buffer, load.pin});
                netlist.pins.insert(netlist.pins.end(), {net, netlist.net_count++});
            }
        }
    }
}

std::string netlist_verilog(const Netlist& netlist) {
    std::map<Net, std::string_view> directions;
    for (const auto& [ports, direction] :
         {std::pair(&netlist.inputs, "input"), std::pair(&netlist.outputs, "output")}) {
        for (const auto& [name, nets] : *ports) {
            for (const Net net : nets) {
                if (net > Netlist::high && net != netlist.clock) directions.emplace(net, direction);
            }
        }
    }
    std::string text = "module top(clock";
    const auto out = std::back_inserter(text);
    for (const auto& [net, direction] : directions) fmt::format_to(out, ", n{}", net);
    text += ");\ninput clock;\n";
    for (const auto& [net, direction] : directions) fmt::format_to(out, "{} n{};\n", direction, net);

    const std::vector<bool> is_clock = netlist.clock_nets();
    for (const auto& [cell, first_pin] : netlist.instances) {
        fmt::format_to(out, "{} g{} (", cell->name, first_pin);
        for (const Cell::Tie& tie : cell->ties) fmt::format_to(out, ".{}(1'b{:d}), ", tie.name, tie.level);
        const std::size_t inputs = cell->inputs.size();
        for (std::size_t i = 0; i < inputs + cell->outputs.size(); ++i) {
            const Net net = netlist.pins[first_pin + i];
            fmt::format_to(out, "{}.{}({})", i == 0 ? "" : ", ",
                           i < inputs ? cell->inputs[i].name : cell->outputs[i - inputs].name,
                           net <= Netlist::high          ? fmt::format("1'b{}", net)
                           : i < inputs && is_clock[net] ? "clock"
                                                         : fmt::format("n{}", net));
        }
        text += ");\n";
    }
    return text + "endmodule\n";
}

}  // namespace isovp
