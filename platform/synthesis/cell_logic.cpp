#include "platform/synthesis/cell_logic.h"

#include <algorithm>

#include "platform/host/text/scan.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

using PinNames = std::vector<std::string_view>;

bool is_special_cell(const LibertyGroup& cell) {
    for (const char* flag :
         {"is_isolation_cell", "is_level_shifter", "always_on", "pad_cell", "is_pad", "is_macro_cell"}) {
        if (cell.is_true(flag)) return true;
    }
    for (const char* part : {"ff_bank", "latch_bank", "bus", "bundle", "memory"}) {
        if (cell.group(part) != nullptr) return true;
    }
    // SkyWater's cells for power gating and for probes have no mark but their names.
    return cell.attribute("retention_cell") != nullptr || cell.attribute("switch_cell_type") != nullptr ||
           cell.name().find("lpflow_") != std::string_view::npos ||
           cell.name().find("__probe") != std::string_view::npos;
}

/// Makes `used` the cell's inputs, and ties the other pins. Bit i of `levels` is the level of `all[i]`.
void connect_inputs(CellLogic& logic, const PinNames& all, const PinNames& used, unsigned levels) {
    for (const std::string_view name : used) {
        logic.names[name] = variable_table(logic.cell.inputs.size());
        logic.cell.inputs.push_back({std::string(name)});
    }
    for (unsigned i = 0; i < all.size(); ++i) {
        if (std::find(used.begin(), used.end(), all[i]) != used.end()) continue;
        const bool level = (levels >> i & 1) != 0;
        logic.names[all[i]] = level ? always_true : 0;
        logic.cell.ties.push_back({std::string(all[i]), level});
    }
}

/// Whether the inputs, as they are connected, make it a plain flip-flop. It may store the inverse of its
/// data.
bool acts_as_plain_flip_flop(const LibertyGroup& state, CellLogic& logic) {
    const auto function = [&](const char* attribute) {
        return evaluate_expression(state.attribute(attribute) != nullptr ? state.value(attribute) : "0",
                                   logic.names);
    };
    for (const TruthTable inversion : {TruthTable{0}, always_true}) {
        logic.names[state.names.back()] = ~variable_table(Cell::stored_bit) ^ inversion;
        logic.names[state.names.front()] = variable_table(Cell::stored_bit) ^ inversion;
        if (function("clocked_on") == variable_table(Cell::clock_pin) &&
            function("next_state") == (variable_table(Cell::data_pin) ^ inversion) &&
            function("clear") == 0 && function("preset") == 0)
            return true;
    }
    return false;
}

/// It tries each pin as the data and as the clock, with the others tied in every way, low first.
bool connect_flip_flop(const LibertyGroup& state, const PinNames& inputs, CellLogic& logic) {
    if (state.names.empty()) return false;
    logic.cell.kind = Cell::Kind::flip_flop;
    for (unsigned levels = 0; levels < 1U << inputs.size(); ++levels) {
        for (const std::string_view clock : inputs) {
            if (state.value("clocked_on").find(clock) == std::string_view::npos) continue;
            for (const std::string_view data : inputs) {
                CellLogic attempt = logic;
                connect_inputs(attempt, inputs, {data, clock}, levels);
                if (!acts_as_plain_flip_flop(state, attempt)) continue;
                logic = std::move(attempt);
                return true;
            }
        }
    }
    return false;
}

/// Its pin for tests is tied low.
bool connect_clock_gate(const LibertyGroup& group, const PinNames& inputs, CellLogic& logic) {
    PinNames used;
    for (const char* role : {"clock_gate_enable_pin", "clock_gate_clock_pin"}) {
        const auto pin = std::find_if(inputs.begin(), inputs.end(), [&](std::string_view name) {
            return group.group("pin", name)->is_true(role);
        });
        if (pin == inputs.end()) return false;
        used.push_back(*pin);
    }
    logic.cell.kind = Cell::Kind::clock_gate;
    connect_inputs(logic, inputs, used, 0);
    for (const LibertyGroup& part : group.groups) {
        if (part.type == "latch" || part.value("direction") == "internal")
            logic.names[part.name()] = variable_table(Cell::data_pin);
    }
    return true;
}

bool connect_cell(const LibertyGroup& group, const PinNames& inputs, CellLogic& logic) {
    // Libraries mark clock gates `dont_use` so that they stand only where the RTL asks for one.
    if (const std::string_view gating = group.value("clock_gating_integrated_cell"); !gating.empty())
        return starts_with(gating, "latch_posedge") && connect_clock_gate(group, inputs, logic);
    if (group.is_true("dont_use") || group.group("latch") != nullptr) return false;
    if (const LibertyGroup* state = group.group("ff")) return connect_flip_flop(*state, inputs, logic);
    connect_inputs(logic, inputs, inputs, 0);
    return group.group("statetable") == nullptr;
}

bool add_outputs(const LibertyGroup& group, const PinNames& outputs, CellLogic& logic) {
    for (const std::string_view name : outputs) {
        const LibertyGroup& pin = *group.group("pin", name);
        std::optional<TruthTable> function = variable_table(Cell::data_pin) & variable_table(Cell::clock_pin);
        if (logic.cell.kind != Cell::Kind::clock_gate) {
            if (pin.value("function").empty()) return false;
            function = evaluate_expression(pin.value("function"), logic.names);
        }
        if (!function) return false;
        logic.names[name] = *function;
        logic.cell.outputs.push_back({std::string(name), *function});
    }
    return logic.cell.kind != Cell::Kind::clock_gate || outputs.size() == 1;
}

}  // namespace

// Names go into the tools' scripts and netlists, so they must be identifiers.
std::optional<CellLogic> read_cell_logic(const LibertyGroup& group) {
    if (is_special_cell(group) || !is_identifier(group.name())) return std::nullopt;
    CellLogic logic{{std::string(group.name())}, {}};
    PinNames inputs;
    PinNames outputs;
    for (const LibertyGroup& pin : group.groups) {
        if (pin.type == "pg_pin")
            logic.names[pin.name()] =
                pin.value("pg_type").find("power") != std::string_view::npos ? always_true : 0;
        const std::string_view direction = pin.value("direction");
        if (pin.type != "pin" || direction == "internal") continue;
        if ((direction != "input" && direction != "output") || pin.attribute("three_state") != nullptr ||
            !std::all_of(pin.names.begin(), pin.names.end(), is_identifier))
            return std::nullopt;
        PinNames& side = direction == "input" ? inputs : outputs;
        side.insert(side.end(), pin.names.begin(), pin.names.end());
    }
    if (inputs.empty() || inputs.size() > most_variables || outputs.empty() || outputs.size() > 2 ||
        !connect_cell(group, inputs, logic) || !add_outputs(group, outputs, logic))
        return std::nullopt;
    return logic;
}

}  // namespace isovp
