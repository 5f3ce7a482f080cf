#include "platform/synthesis/cell_reader.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

std::vector<std::string_view> list_items(std::string_view list) { return split(list, ", \t\n\\"); }

bool is_special_cell(const LibertyGroup& cell) {
    for (const char* flag : {"dont_use", "is_isolation_cell", "is_level_shifter", "always_on", "pad_cell"}) {
        if (cell.value(flag) == "true") return true;
    }
    for (const char* part : {"latch", "statetable", "ff_bank", "latch_bank", "bus", "bundle"}) {
        if (cell.group(part) != nullptr) return true;
    }
    // SkyWater's cells for power gating and for probes have no mark but their names.
    return cell.name().find("lpflow_") != std::string_view::npos ||
           cell.name().find("__probe") != std::string_view::npos;
}

/// Names go into the tools' scripts and netlists.
bool is_plain_name(std::string_view name) {
    return !name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
           std::all_of(name.begin(), name.end(),
                       [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

/// An arc for each input that the group of timing or power relates to, still without its tables.
std::vector<Arc> arcs_of(const LibertyGroup& group, std::string_view related, const Cell& cell,
                         const NamedTables& names) {
    const std::string_view condition = group.value("when");
    const std::optional<TruthTable> when = evaluate_expression(condition.empty() ? "1" : condition, names);
    const std::vector<std::string_view> pins = list_items(related);
    std::vector<Arc> arcs;
    for (unsigned i = 0; when && i < cell.inputs.size(); ++i) {
        if (pins.empty() || std::find(pins.begin(), pins.end(), cell.inputs[i].name) != pins.end())
            arcs.push_back({i, *when, {}});
    }
    return arcs;
}

}  // namespace

CellReader::CellReader(const LibertyGroup& library, std::string file)
    : library_(library), file_(std::move(file)) {
    for (const LibertyGroup& group : library.groups) {
        if (group.type == "lu_table_template" || group.type == "power_lut_template")
            templates_.emplace(group.name(), &group);
    }
    const double volts = unit("voltage_unit", "v", 1);
    ns_ = unit("time_unit", "s", 1e-9) * 1e9;
    uw_ = unit("leakage_power_unit", "w", 0) * 1e6;
    pf_ = unit("capacitive_load_unit", "f", 0) * 1e12;
    pj_ = pf_ * volts * volts;
    supply_v_ = number(library, "nom_voltage") * volts;
    if (pf_ == 0) fail(library, "the library has no capacitive_load_unit");
    if (supply_v_ <= 0) fail(library, "the library has no nom_voltage");
}

std::optional<Cell> CellReader::cell(const LibertyGroup& group) const {
    Cell cell{std::string(group.name()), number(group, "area"), leakage(group), group.group("ff") != nullptr};
    NamedTables names;
    if (is_special_cell(group) || !is_plain_name(cell.name) || !read_functions(group, cell, names))
        return std::nullopt;
    for (const LibertyGroup& pin : group.groups) {
        for (Cell::Input& input : cell.inputs) {
            if (pin.type != "pin" || pin.name() != input.name) continue;
            input.capacitance = number(pin, "capacitance", number(library_, "default_input_pin_cap")) * pf_;
            input.energies = energies(pin, cell, names);
        }
        for (Cell::Output& output : cell.outputs) {
            if (pin.type != "pin" || pin.name() != output.name) continue;
            read_arcs(pin, cell, names, output);
            if (output.delays.empty()) return std::nullopt;
        }
    }
    return cell;
}

bool CellReader::read_functions(const LibertyGroup& group, Cell& cell, NamedTables& names) const {
    std::vector<std::string_view> inputs;
    std::vector<const LibertyGroup*> outputs;
    for (const LibertyGroup& pin : group.groups) {
        if (pin.type != "pin") continue;
        if (pin.names.size() != 1 || !is_plain_name(pin.name()) || pin.attribute("three_state") != nullptr)
            return false;
        if (pin.value("direction") == "input") inputs.push_back(pin.name());
        if (pin.value("direction") == "output") outputs.push_back(&pin);
    }
    if (inputs.empty() || inputs.size() > most_variables || outputs.empty() || outputs.size() > 2)
        return false;
    if (const LibertyGroup* state = group.group("ff")) {
        const std::vector<std::string_view> plain = {state->value("next_state"), state->value("clocked_on")};
        if (state->names.size() != 2 ||
            !std::is_permutation(inputs.begin(), inputs.end(), plain.begin(), plain.end()))
            return false;
        inputs = plain;
        names[state->names[0]] = variable_table(Cell::stored_bit);
        names[state->names[1]] = ~variable_table(Cell::stored_bit);
    }
    for (const std::string_view name : inputs) {
        names[name] = variable_table(cell.inputs.size());
        cell.inputs.push_back({std::string(name)});
    }
    for (const LibertyGroup* pin : outputs) {
        const std::optional<TruthTable> function = evaluate_expression(pin->value("function"), names);
        if (!function) return false;
        names[pin->name()] = *function;
        cell.outputs.push_back({std::string(pin->name()), *function});
    }
    return true;
}

void CellReader::read_arcs(const LibertyGroup& pin, const Cell& cell, const NamedTables& names,
                           Cell::Output& output) const {
    output.energies = energies(pin, cell, names);
    for (const LibertyGroup& timing : pin.groups) {
        if (timing.type != "timing" || timing.group("cell_rise") == nullptr) continue;
        const std::string_view sense = cell.is_flip_flop ? "" : timing.value("timing_sense");
        for (Arc& arc : arcs_of(timing, timing.value("related_pin"), cell, names)) {
            const TruthTable inverts = output.function ^ variable_table(arc.input);
            if (sense == "positive_unate") arc.when &= ~inverts;
            if (sense == "negative_unate") arc.when &= inverts;
            arc.tables = {table(timing.group("cell_rise"), ns_), table(timing.group("cell_fall"), ns_)};
            output.delays.push_back(arc);
            arc.tables = {table(timing.group("rise_transition"), ns_),
                          table(timing.group("fall_transition"), ns_)};
            output.slews.push_back(arc);
        }
    }
}

std::vector<Arc> CellReader::energies(const LibertyGroup& pin, const Cell& cell,
                                      const NamedTables& names) const {
    std::vector<Arc> arcs;
    for (const LibertyGroup& power : pin.groups) {
        if (power.type != "internal_power") continue;
        const auto edge = [&](const char* type) {
            return table(power.group(power.group(type) != nullptr ? type : "power"), pj_);
        };
        const bool is_input = pin.value("direction") == "input";
        for (Arc& arc : arcs_of(power, is_input ? pin.name() : power.value("related_pin"), cell, names)) {
            arc.tables = {edge("rise_power"), edge("fall_power")};
            arcs.push_back(std::move(arc));
        }
    }
    return arcs;
}

double CellReader::leakage(const LibertyGroup& cell) const {
    double sum = 0;
    unsigned states = 0;
    for (const LibertyGroup& group : cell.groups) {
        if (group.type != "leakage_power") continue;
        sum += number(group, "value");
        ++states;
    }
    const double mean = states != 0 ? sum / states : number(library_, "default_cell_leakage_power");
    return number(cell, "cell_leakage_power", mean) * uw_;
}

// A table that is missing is 0 everywhere.
LookupTable CellReader::table(const LibertyGroup* group, double unit) const {
    LookupTable table;
    if (group == nullptr) return table;
    bool loads_first = false;
    const auto found = templates_.find(group->name());
    for (const char* axis : {"1", "2"}) {
        if (found == templates_.end()) break;
        const LibertyGroup& shape = *found->second;
        const std::string_view variable = shape.value(fmt::format("variable_{}", axis));
        if (variable.empty()) break;
        const std::string index = fmt::format("index_{}", axis);
        const bool is_load = variable.find("capacitance") != std::string_view::npos;
        std::vector<double>& points = is_load ? table.loads : table.slews;
        points = numbers(group->attribute(index) != nullptr ? *group : shape, index);
        if (points.empty() ||
            std::adjacent_find(points.begin(), points.end(), std::greater_equal()) != points.end())
            fail(*group, fmt::format("the table's {} must be a rising list of numbers", index));
        for (double& point : points) point *= is_load ? pf_ : ns_;
        loads_first = loads_first || (is_load && *axis == '1');
    }
    const std::vector<double> values = numbers(*group, "values");
    const std::size_t rows = table.slews.size();
    const std::size_t columns = table.loads.size();
    if (values.size() != rows * columns)
        fail(*group,
             fmt::format("the table has {} values, but its indices need {}", values.size(), rows * columns));
    table.values.resize(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        table.values[i] = values[loads_first ? i % columns * rows + i / columns : i] * unit;
    return table;
}

// Written as "10ps", or as (1, pf).
double CellReader::unit(std::string_view attribute, std::string_view symbol, double fallback) const {
    const LibertyGroup::Attribute* found = library_.attribute(attribute);
    if (found == nullptr) return fallback;
    const std::string text =
        lower_case(joined(std::vector<std::string>(found->values.begin(), found->values.end()), ""));
    double count = 0;
    const std::string_view name = trimmed(std::from_chars(text.data(), text.data() + text.size(), count).ptr);
    for (const auto& [prefix, size] :
         {std::pair("", 1.0), {"m", 1e-3}, {"u", 1e-6}, {"n", 1e-9}, {"p", 1e-12}, {"f", 1e-15}}) {
        if (std::isnormal(count) && count > 0 && name == fmt::format("{}{}", prefix, symbol))
            return count * size;
    }
    fail(library_, fmt::format("the {} {} is no unit", attribute, in_quotes(text)));
}

std::vector<double> CellReader::numbers(const LibertyGroup& group, std::string_view attribute) const {
    std::vector<double> result;
    const LibertyGroup::Attribute* found = group.attribute(attribute);
    if (found == nullptr) return result;
    for (const std::string_view list : found->values) {
        for (const std::string_view item : list_items(list)) {
            const char* end = item.data() + item.size();
            const auto [last, error] =
                std::from_chars(item.data() + (item[0] == '+' ? 1 : 0), end, result.emplace_back());
            if (error != std::errc() || last != end || !std::isfinite(result.back()))
                fail(group, fmt::format("{} in {} is not a number", in_quotes(item), attribute));
        }
    }
    return result;
}

double CellReader::number(const LibertyGroup& group, std::string_view attribute, double fallback) const {
    const std::vector<double> values = numbers(group, attribute);
    return values.empty() ? fallback : values.front();
}

void CellReader::fail(const LibertyGroup& group, const std::string& what) const {
    throw InputError("{}:{}: {}; correct the file", file_, group.line, what);
}

}  // namespace isovp
