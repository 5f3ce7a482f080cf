#include "platform/synthesis/priced_netlist.h"

#include <algorithm>
#include <numeric>

#include "ip/core/error.h"

namespace isovp {

FigureIndex::FigureIndex(const Cell& cell) : outputs(cell.outputs.size()) {
    for (const Cell::Input& input : cell.inputs) add(input.energies, -1, false, input_energy);
    for (unsigned i = 0; i < outputs; ++i) {
        functions[i] = cell.outputs[i].function;
        add(cell.outputs[i].delays, i, true, delay[i]);
        add(cell.outputs[i].energies, i, true, energy[i]);
    }
}

// An arc whose condition holds is preferred to one that has no condition. With `always_applies`, any arc of
// that input is better than none.
void FigureIndex::add(const std::vector<Arc>& arcs, int output, bool always_applies, ByInputAndState& index) {
    constexpr std::size_t most_figures = 255;
    std::array<std::array<int, 1U << most_variables>, most_variables> best_rank{};
    for (const Arc& arc : arcs) {
        if (sources.size() == most_figures) return;
        sources.push_back({&arc, output});
        for (unsigned state = 0; state < index[arc.input].size(); ++state) {
            const int rank = arc.when == always_true     ? 2
                             : holds_in(arc.when, state) ? 3
                             : always_applies            ? 1
                                                         : 0;
            if (rank <= best_rank[arc.input][state]) continue;
            best_rank[arc.input][state] = rank;
            index[arc.input][state] = sources.size();
        }
    }
}

PricedNetlist::PricedNetlist(const Netlist& netlist, const CellLibrary& library, const std::string& origin) {
    std::vector<double> capacitance(netlist.net_count);
    for (const Netlist::Instance& instance : netlist.instances) {
        const Cell& cell = *instance.cell;
        Gate& gate = gates.emplace_back(Gate{&indices_.try_emplace(&cell, cell).first->second, 0, {}, 0});
        for (unsigned i = 0; i < cell.outputs.size(); ++i) gate.outputs[i] = netlist.output_of(instance, i);
        for (unsigned i = 0; i < cell.inputs.size(); ++i)
            capacitance[netlist.input_of(instance, i)] += cell.inputs[i].capacitance;
    }
    for (const double load : capacitance)
        edge_energy.push_back(load * library.supply_v * library.supply_v / 2);
    list_loads(netlist);
    sort_by_level(netlist, origin);

    // A net has one transition time: the mean over both edges and all arcs of its driver.
    std::vector<double> slew(netlist.net_count, library.typical_slew_ns);
    for (const std::uint32_t number : order) {
        const Netlist::Instance& instance = netlist.instances[number];
        for (unsigned i = 0; i < instance.cell->outputs.size(); ++i) {
            const std::vector<Arc>& arcs = instance.cell->outputs[i].slews;
            const Net net = gates[number].outputs[i];
            double sum = 0;
            for (const Arc& arc : arcs)
                sum += arc.tables.mean(slew[netlist.input_of(instance, arc.input)], capacitance[net]);
            slew[net] = sum / arcs.size();
        }
    }
    for (std::size_t number = 0; number < gates.size(); ++number) {
        Gate& gate = gates[number];
        gate.first_value = values.size();
        values.insert(values.end(), {0, 0});
        for (const auto& [arc, output] : gate.index->sources) {
            const double input_slew = slew[netlist.input_of(netlist.instances[number], arc->input)];
            const double load = output < 0 ? 0 : capacitance[gate.outputs[output]];
            values.push_back(arc->tables.fall.at(input_slew, load));
            values.push_back(arc->tables.rise.at(input_slew, load));
        }
    }
}

void PricedNetlist::list_loads(const Netlist& netlist) {
    std::vector<std::pair<Net, Load>> all;
    first_load.resize(netlist.net_count + 1);
    for (std::uint32_t number = 0; number < gates.size(); ++number) {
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

void PricedNetlist::sort_by_level(const Netlist& netlist, const std::string& origin) {
    const auto for_each_driven_gate = [&](const Gate& gate, const auto& visit) {
        for (unsigned i = 0; i < gate.index->outputs; ++i) {
            for (std::uint32_t at = first_load[gate.outputs[i]]; at < first_load[gate.outputs[i] + 1]; ++at) {
                if (!netlist.instances[loads[at].gate].cell->is_flip_flop) visit(loads[at].gate);
            }
        }
    };
    std::vector<unsigned> unsorted_drivers(gates.size());
    for (const Gate& gate : gates)
        for_each_driven_gate(gate, [&](std::uint32_t next) { ++unsorted_drivers[next]; });
    for (std::uint32_t number = 0; number < gates.size(); ++number) {
        gates[number].level = netlist.instances[number].cell->is_flip_flop ? 0 : 1;
        if (unsorted_drivers[number] == 0) order.push_back(number);
    }
    for (std::size_t done = 0; done < order.size(); ++done) {
        const Gate& gate = gates[order[done]];
        for_each_driven_gate(gate, [&](std::uint32_t next) {
            gates[next].level = std::max(gates[next].level, gate.level + 1);
            if (--unsorted_drivers[next] == 0) order.push_back(next);
        });
    }
    if (order.size() != gates.size())
        throw InputError("{}: the design has a loop of logic without a flip-flop; break it", origin);
}

}  // namespace isovp
