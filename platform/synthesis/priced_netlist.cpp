#include "platform/synthesis/priced_netlist.h"

namespace isovp {

FigureIndex::FigureIndex(const Cell& cell) : outputs(cell.outputs.size()) {
    for (const Cell::Input& input : cell.inputs) add(input.energies, -1, input_energy);
    for (unsigned i = 0; i < outputs; ++i) {
        functions[i] = cell.outputs[i].function;
        add(cell.outputs[i].delays, i, delay[i]);
        add(cell.outputs[i].energies, i, energy[i]);
    }
}

void FigureIndex::add(const std::vector<Arc>& arcs, int output, ByInputAndState& index) {
    for (const Arc& arc : arcs) {
        sources.push_back({&arc, output});
        for (unsigned state = 0; state < index[arc.input].size(); ++state) {
            if (holds_in(arc.when, state)) index[arc.input][state] = sources.size();
        }
    }
}

PricedNetlist::PricedNetlist(const Netlist& netlist, const CellLibrary& library, const std::string& origin)
    : NetlistGraph(netlist, origin) {
    std::vector<double> capacitance(netlist.net_count);
    for (const Netlist::Instance& instance : netlist.instances) {
        const Cell& cell = *instance.cell;
        Gate& gate = gates.emplace_back(
            Gate{&indices_.try_emplace(&cell, cell).first->second, 0, {}, levels[gates.size()]});
        for (unsigned i = 0; i < cell.outputs.size(); ++i) {
            gate.outputs[i] = netlist.output_of(instance, i);
            capacitance[gate.outputs[i]] += cell.outputs[i].capacitance;
        }
        for (unsigned i = 0; i < cell.inputs.size(); ++i)
            capacitance[netlist.input_of(instance, i)] += cell.inputs[i].capacitance;
    }
    for (const double load : capacitance)
        edge_energy.push_back(load * library.supply_v * library.supply_v / 2);

    // Clocks are ideal, so a clock gate's own figures are those without a load.
    const std::vector<bool> is_clock = netlist.clock_nets();
    for (Net net = 0; net < netlist.net_count; ++net) {
        if (is_clock[net]) capacitance[net] = 0;
    }

    // A net has one transition time: the mean over both edges and all arcs of its driver.
    std::vector<double> slew(netlist.net_count, library.typical_slew_ns);
    for (const std::uint32_t number : order) {
        const Netlist::Instance& instance = netlist.instances[number];
        for (unsigned i = 0; i < instance.cell->outputs.size(); ++i) {
            const std::vector<Arc>& arcs = instance.cell->outputs[i].slews;
            const Net net = gates[number].outputs[i];
            if (is_clock[net]) continue;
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

}  // namespace isovp
