#include "platform/synthesis/netlist_graph.h"

#include <algorithm>
#include <numeric>

#include "ip/core/error.h"

namespace isovp {

NetlistGraph::NetlistGraph(const Netlist& netlist, const std::string& origin) {
    list_loads(netlist);
    sort_by_level(netlist);
    if (order.size() != netlist.instances.size())
        throw InputError("{}: the design has a loop of logic without a flip-flop; break it", origin);
}

void NetlistGraph::list_loads(const Netlist& netlist) {
    std::vector<std::pair<Net, Load>> all;
    first_load.resize(netlist.net_count + 1);
    for (std::uint32_t number = 0; number < netlist.instances.size(); ++number) {
        const Netlist::Instance& instance = netlist.instances[number];
        for (unsigned i = 0; i < instance.cell->inputs.size(); ++i) {
            all.emplace_back(netlist.input_of(instance, i), Load{number, i});
            ++first_load[all.back().first + 1];
        }
    }
    std::partial_sum(first_load.begin(), first_load.end(), first_load.begin());
    std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& [net, load] : all) loads.push_back(load);
}

void NetlistGraph::sort_by_level(const Netlist& netlist) {
    const std::vector<Netlist::Instance>& gates = netlist.instances;
    const auto for_each_driven_gate = [&](const Netlist::Instance& gate, const auto& visit) {
        for (unsigned i = 0; i < gate.cell->outputs.size(); ++i) {
            const Net net = netlist.output_of(gate, i);
            for (std::uint32_t at = first_load[net]; at < first_load[net + 1]; ++at) {
                if (!gates[loads[at].gate].cell->is_flip_flop()) visit(loads[at].gate);
            }
        }
    };
    std::vector<unsigned> unsorted_drivers(gates.size());
    for (const Netlist::Instance& gate : gates)
        for_each_driven_gate(gate, [&](std::uint32_t next) { ++unsorted_drivers[next]; });
    for (std::uint32_t number = 0; number < gates.size(); ++number) {
        levels.push_back(gates[number].cell->is_flip_flop() ? 0 : 1);
        if (unsorted_drivers[number] == 0) order.push_back(number);
    }
    for (std::size_t done = 0; done < order.size(); ++done) {
        const std::uint32_t number = order[done];
        for_each_driven_gate(gates[number], [&](std::uint32_t next) {
            levels[next] = std::max(levels[next], levels[number] + 1);
            if (--unsorted_drivers[next] == 0) order.push_back(next);
        });
    }
}

}  // namespace isovp
