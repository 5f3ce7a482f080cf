#include "platform/synthesis/cell_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "platform/host/text/printable.h"

namespace isovp {
namespace {

/// One table of a group `timing` or `internal_power`.
struct ConditionalTable {
    TruthTable when = always_true;
    const LibertyGroup* table = nullptr;
};

/// The tables that an edge of one input may use: for the rising and the falling edge, and for each supply
/// pin.
using TableChoices = std::array<std::map<std::string_view, std::vector<ConditionalTable>>, 2>;

/// One whose condition holds comes before one that has none. With `needed`, any is better than none.
const LibertyGroup* table_for_state(const std::vector<ConditionalTable>& choices, unsigned state,
                                    bool needed) {
    const auto rank = [&](const ConditionalTable& choice) {
        return choice.when == always_true ? 1 : holds_in(choice.when, state) ? 2 : 0;
    };
    const auto best = std::max_element(choices.begin(), choices.end(),
                                       [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return needed || rank(*best) > 0 ? best->table : nullptr;
}

class CellReader {
public:
    CellReader(const LibertyGroup& group, const LibraryHeader& header, CellLogic& logic)
        : group_(group), header_(header), cell_(logic.cell), names_(logic.names) {}

    std::string read() {
        cell_.area = header_.file().number(group_, "area").value_or(0);
        if (cell_.area <= 0) lacks("an area");
        cell_.supply_v = header_.supply_v(group_);
        for (unsigned i = 0; i < cell_.inputs.size(); ++i) read_input(i);
        for (Cell::Output& output : cell_.outputs) read_output(output);
        read_leakage();
        return lack_;
    }

private:
    void lacks(const std::string& what) {
        if (lack_.empty()) lack_ = what;
    }

    void read_input(unsigned index) {
        Cell::Input& input = cell_.inputs[index];
        const LibertyGroup& pin = *group_.group("pin", input.name);
        const std::optional<double> capacitance = header_.capacitance(pin, "default_input_pin_cap");
        if (!capacitance) lacks("a capacitance for " + input.name);
        input.capacitance = capacitance.value_or(0);
        add_arcs(input.energies, index, always_true, energy_choices(pin, std::nullopt), /*needed=*/false);
    }

    void read_output(Cell::Output& output) {
        const LibertyGroup& pin = *group_.group("pin", output.name);
        output.capacitance = header_.capacitance(pin, "default_output_pin_cap").value_or(0);
        for (unsigned input = 0; input < cell_.inputs.size(); ++input) {
            const TruthTable states = states_that_pass_on(input, output);
            if (states == 0) continue;
            add_arcs(output.delays, input, states, timing_choices(output, input, {"cell_rise", "cell_fall"}));
            add_arcs(output.slews, input, states,
                     timing_choices(output, input, {"rise_transition", "fall_transition"}));
            add_arcs(output.energies, input, states, energy_choices(pin, input));
        }
        if (output.delays.empty()) lacks("a delay to " + output.name);
        // A library may book all of a clocked cell's energy on its clock pin.
        if (output.energies.empty() &&
            (cell_.kind == Cell::Kind::gate || cell_.inputs[Cell::clock_pin].energies.empty()))
            lacks("internal_power for " + output.name);
    }

    /// The states in which an edge of that input can change the output.
    TruthTable states_that_pass_on(unsigned input, const Cell::Output& output) const {
        if (cell_.kind != Cell::Kind::gate) return input == Cell::clock_pin ? always_true : 0;
        TruthTable states = 0;
        for (unsigned state = 0; state < 1U << most_variables; ++state) {
            if (holds_in(output.function, state) != holds_in(output.function, state ^ 1U << input))
                states |= TruthTable{1} << state;
        }
        return states;
    }

    bool relates_to(const LibertyGroup& group, unsigned input) const {
        const std::vector<std::string_view> pins = list_items(group.value("related_pin"));
        return std::find(pins.begin(), pins.end(), cell_.inputs[input].name) != pins.end();
    }

    /// The two edges may have groups of their own, of the types `combinational_rise` and
    /// `combinational_fall`.
    TableChoices timing_choices(const Cell::Output& output, unsigned input,
                                const std::array<const char*, 2>& types) {
        TableChoices choices;
        for (unsigned edge = 0; edge < 2; ++edge) {
            for (const LibertyGroup& timing : group_.group("pin", output.name)->groups) {
                const LibertyGroup* table = timing.group(types[edge]);
                if (timing.type != "timing" || table == nullptr || !relates_to(timing, input)) continue;
                TruthTable when = condition(timing, names_);
                const std::string_view sense =
                    cell_.kind == Cell::Kind::gate ? timing.value("timing_sense") : "";
                const TruthTable inverts = output.function ^ variable_table(input);
                if (sense == "positive_unate") when &= ~inverts;
                if (sense == "negative_unate") when &= inverts;
                choices[edge][""].push_back({when, table});
            }
            if (choices[edge].empty())
                lacks(fmt::format("{} from {} to {}", types[edge], cell_.inputs[input].name, output.name));
        }
        return choices;
    }

    /// `cause` is the input whose edge changes an output pin. A group that names none serves all.
    TableChoices energy_choices(const LibertyGroup& pin, std::optional<unsigned> cause) {
        TableChoices choices;
        for (const LibertyGroup& power : pin.groups) {
            if (power.type != "internal_power" ||
                (cause && !power.value("related_pin").empty() && !relates_to(power, *cause)))
                continue;
            const TruthTable when = condition(power, names_);
            for (unsigned edge = 0; edge < 2; ++edge) {
                const LibertyGroup* table = power.group("power");
                if (table == nullptr) table = power.group(edge == 0 ? "rise_power" : "fall_power");
                if (table != nullptr) choices[edge][power.value("related_pg_pin")].push_back({when, table});
            }
        }
        return choices;
    }

    /// An arc for each set of `states` that use the same tables. Those of the supply pins add up.
    void add_arcs(std::vector<Arc>& arcs, unsigned input, TruthTable states, const TableChoices& choices,
                  bool needed = true) {
        using Chosen = std::array<std::vector<const LibertyGroup*>, 2>;
        std::map<Chosen, TruthTable> states_by_tables;
        for (unsigned state = 0; state < 1U << most_variables; ++state) {
            if (!holds_in(states, state)) continue;
            Chosen chosen;
            for (unsigned edge = 0; edge < 2; ++edge) {
                for (const auto& [supply_pin, tables] : choices[edge]) {
                    if (const LibertyGroup* table = table_for_state(tables, state, needed))
                        chosen[edge].push_back(table);
                }
            }
            if (!chosen[0].empty() || !chosen[1].empty()) states_by_tables[chosen] |= TruthTable{1} << state;
        }
        const std::size_t first = arcs.size();
        for (const auto& [chosen, when] : states_by_tables)
            arcs.push_back({input, when, {sum_of(chosen[0]), sum_of(chosen[1])}});
        std::sort(arcs.begin() + first, arcs.end(),
                  [](const Arc& a, const Arc& b) { return a.when < b.when; });
    }

    LookupTable sum_of(const std::vector<const LibertyGroup*>& tables) const {
        if (tables.empty()) return {};
        LookupTable sum = header_.table(*tables.front(), group_);
        for (std::size_t i = 1; i < tables.size(); ++i) sum = sum + header_.table(*tables[i], group_);
        return sum;
    }

    TruthTable condition(const LibertyGroup& group, const NamedTables& names) {
        if (group.value("when").empty()) return always_true;
        const std::optional<TruthTable> when = evaluate_expression(group.value("when"), names);
        if (!when) lacks("a meaning for the condition " + in_quotes(group.value("when")));
        return when.value_or(0);
    }

    /// The groups `leakage_power` of each power pin, and those that name no pin. What flows into the power
    /// pins leaves through the ground pins, so those do not count.
    std::map<std::string_view, std::vector<const LibertyGroup*>> leakage_groups() const {
        std::map<std::string_view, std::vector<const LibertyGroup*>> groups;
        for (const LibertyGroup& each : group_.groups) {
            if (each.type != "leakage_power" || each.attribute("value") == nullptr) continue;
            const LibertyGroup* pin = group_.group("pg_pin", each.value("related_pg_pin"));
            if (pin == nullptr || pin->value("pg_type") == "primary_power")
                groups[pin == nullptr ? "" : pin->name()].push_back(&each);
        }
        return groups;
    }

    void read_leakage() {
        const auto groups = leakage_groups();
        std::optional<double> overall = header_.leakage(group_, "cell_leakage_power");
        if (groups.empty() && !overall)
            overall = header_.leakage(header_.file().library(), "default_cell_leakage_power");
        if (groups.empty() && !overall) lacks("a leakage");

        // As in OpenSTA, a condition takes an output's level as given, not as following from the inputs.
        NamedTables names = names_;
        for (unsigned levels = 0; levels < 1U << cell_.outputs.size(); ++levels) {
            for (unsigned i = 0; i < cell_.outputs.size(); ++i) {
                for (const auto& [name, function] : names_) {
                    const bool is_state =
                        cell_.is_flip_flop() && i == 0 && group_.group("pin", name) == nullptr;
                    const TruthTable level = (levels >> i & 1) != 0 ? always_true : 0;
                    if (name == cell_.outputs[i].name || (is_state && function == cell_.outputs[i].function))
                        names[name] = level;
                    if (is_state && function == ~cell_.outputs[i].function) names[name] = ~level;
                }
            }
            std::vector<double> by_state(1U << cell_.inputs.size(), groups.empty() ? overall.value_or(0) : 0);
            for (const auto& [pin, of_pin] : groups)
                add_leakage(by_state, of_pin, overall.value_or(0), names);
            cell_.leakages.insert(cell_.leakages.end(), by_state.begin(), by_state.end());
        }
    }

    /// Of one power pin. `overall` fills the states that its conditions leave out. A group without a
    /// condition counts only if no other has one.
    void add_leakage(std::vector<double>& by_state, const std::vector<const LibertyGroup*>& groups,
                     double overall, const NamedTables& names) {
        bool has_conditions = false;
        for (const LibertyGroup* group : groups) {
            if (group->value("when").empty()) continue;
            has_conditions = true;
            const TruthTable when = condition(*group, names);
            const double value = header_.leakage(*group, "value").value_or(0);
            for (unsigned state = 0; state < by_state.size(); ++state) {
                if (holds_in(when, state)) by_state[state] += value > 0 ? value - overall : value;
            }
        }
        const double everywhere =
            has_conditions ? overall : header_.leakage(*groups.back(), "value").value_or(0);
        for (double& leakage : by_state) leakage += everywhere;
    }

    const LibertyGroup& group_;
    const LibraryHeader& header_;
    Cell& cell_;
    const NamedTables& names_;
    std::string lack_;
};

}  // namespace

std::string read_cell_figures(const LibertyGroup& group, const LibraryHeader& header, CellLogic& logic) {
    return CellReader(group, header, logic).read();
}

}  // namespace isovp
