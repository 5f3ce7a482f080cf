#include "platform/synthesis/library_header.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>

#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {

LibraryHeader::LibraryHeader(const LibertyFile& file)
    : file_(file),
      library_(file.library()),
      conditions_(library_.group("operating_conditions", library_.value("default_operating_conditions"))),
      volts_(unit("voltage_unit", "v").value_or(1)),
      ns_(unit("time_unit", "s").value_or(1e-9) * 1e9),
      pf_(unit("capacitive_load_unit", "f").value_or(1e-12) * 1e12),
      watts_(unit("leakage_power_unit", "w")) {}

double LibraryHeader::supply_v(const LibertyGroup& cell) const {
    std::optional<double> supply = file_.number(library_, "nom_voltage");
    if (conditions_ != nullptr && conditions_->attribute("voltage") != nullptr)
        supply = file_.number(*conditions_, "voltage");
    for (const LibertyGroup& pin : cell.groups) {
        if (pin.type != "pg_pin" || pin.value("pg_type") != "primary_power") continue;
        for (const auto& [name, values, text] : library_.attributes) {
            if (name == "voltage_map" && values.size() == 2 && values[0] == pin.value("voltage_name"))
                supply = file_.to_number(values[1], library_, name);
        }
    }
    if (supply.value_or(0) <= 0) library_.fail("the library has no nom_voltage, and no other supply");
    return *supply * volts_;
}

std::optional<double> LibraryHeader::capacitance(const LibertyGroup& pin,
                                                 std::string_view library_default) const {
    std::optional<double> either = file_.number(pin, "capacitance");
    if (!either) either = file_.number(library_, library_default);
    const auto of_edge = [&](std::string_view edge) {
        const std::vector<double> range = file_.numbers(pin, fmt::format("{}_capacitance_range", edge));
        if (range.size() == 2) return std::optional(range[1]);
        const std::optional<double> own = file_.number(pin, fmt::format("{}_capacitance", edge));
        return own ? own : either;
    };
    const std::optional<double> larger = std::max(of_edge("rise"), of_edge("fall"));
    if (larger && *larger < 0) pin.fail("the capacitance is negative");
    return larger ? std::optional(*larger * pf_) : std::nullopt;
}

std::optional<double> LibraryHeader::leakage(const LibertyGroup& group, std::string_view attribute) const {
    const std::optional<double> value = file_.number(group, attribute);
    if (value.value_or(0) == 0) return value;
    if (!watts_) library_.fail("the library gives leakage, but has no leakage_power_unit");
    return *value * *watts_ * 1e6;
}

// A power table may have a third axis, for the load of the cell's other output. That is taken as equal to its
// own.
LookupTable LibraryHeader::table(const LibertyGroup& group, const LibertyGroup& cell) const {
    const bool is_energy = group.type.find("power") != std::string_view::npos;
    const double scale = is_energy ? pf_ * volts_ * volts_ * derating(cell, "internal_power")
                                   : ns_ * derating(cell, group.type);
    const std::vector<Axis> axes = axes_of(group, is_energy ? "power_lut_template" : "lu_table_template");
    const std::vector<double> values = file_.numbers(group, "values");

    LookupTable table{{0}, {0}, {}};
    std::size_t needed = 1;
    for (const Axis& axis : axes) {
        std::vector<double>& points = axis.is_load ? table.loads : table.slews;
        if (axis.points.size() > points.size()) points = axis.points;
        needed *= axis.points.size();
    }
    if (values.size() != needed)
        group.fail(fmt::format("the table has {} values, but its indices need {}", values.size(), needed));

    // `row` numbers the points that are chosen on the axes before `axis`.
    const auto value_at = [&](const auto& self, double slew, double load, std::size_t axis,
                              std::size_t row) -> double {
        if (axis == axes.size()) return values[row];
        const AxisPosition position(axes[axis].points, axes[axis].is_load ? load : slew);
        const auto from = [&](std::size_t point) {
            return self(self, slew, load, axis + 1, row * axes[axis].points.size() + point);
        };
        return position.between(from(position.first), from(position.second));
    };
    for (const double slew : table.slews) {
        for (const double load : table.loads)
            table.values.push_back(scale * value_at(value_at, slew, load, 0, 0));
    }
    return table;
}

std::vector<LibraryHeader::Axis> LibraryHeader::axes_of(const LibertyGroup& table,
                                                        std::string_view template_type) const {
    std::vector<Axis> axes;
    const LibertyGroup* shape = library_.group(template_type, table.name());
    if (shape == nullptr && table.name() == "scalar") return axes;
    if (shape == nullptr)
        table.fail(fmt::format("there is no {} {}", template_type, in_quotes(table.name())));
    for (const char number : {'1', '2', '3'}) {
        const std::string_view variable = shape->value(fmt::format("variable_{}", number));
        if (variable.empty()) break;
        const bool is_load = variable.find("net_capacitance") != std::string_view::npos;
        if (!is_load && variable != "input_net_transition" && variable != "input_transition_time")
            shape->fail(fmt::format("{} is neither an input's transition nor a load", in_quotes(variable)));
        const std::string index = fmt::format("index_{}", number);
        std::vector<double> points = file_.numbers(table.attribute(index) != nullptr ? table : *shape, index);
        if (points.empty() ||
            std::adjacent_find(points.begin(), points.end(), std::greater_equal()) != points.end())
            table.fail(fmt::format("the table's {} must be a rising list of numbers", index));
        for (double& point : points) point *= is_load ? pf_ : ns_;
        axes.push_back({is_load, std::move(points)});
    }
    return axes;
}

// The tables hold for the nominal conditions. The "k-factors" bring them to the default ones.
double LibraryHeader::derating(const LibertyGroup& cell, std::string_view figure) const {
    if (conditions_ == nullptr) return 1;
    const std::string_view own_name = cell.value("scaling_factors");
    const LibertyGroup* own = own_name.empty() ? nullptr : library_.group("scaling_factors", own_name);
    double product = 1;
    for (const auto& [condition, abbreviation] :
         {std::pair("process", "process"), {"temperature", "temp"}, {"voltage", "volt"}}) {
        const auto factor =
            file_.number(own != nullptr ? *own : library_, fmt::format("k_{}_{}", abbreviation, figure));
        if (!factor) continue;
        const double nominal = file_.number(library_, fmt::format("nom_{}", condition)).value_or(0);
        product *= 1 + *factor * (file_.number(*conditions_, condition).value_or(nominal) - nominal);
    }
    return product;
}

// Written as "10ps", or as (1, pf).
std::optional<double> LibraryHeader::unit(std::string_view attribute, std::string_view symbol) const {
    const LibertyGroup::Attribute* found = library_.attribute(attribute);
    if (found == nullptr) return std::nullopt;
    const std::string text =
        lower_case(joined(std::vector<std::string>(found->values.begin(), found->values.end()), ""));
    double count = 0;
    const std::string_view name = trimmed(std::from_chars(text.data(), text.data() + text.size(), count).ptr);
    for (const auto& [prefix, size] :
         {std::pair("", 1.0), {"m", 1e-3}, {"u", 1e-6}, {"n", 1e-9}, {"p", 1e-12}, {"f", 1e-15}}) {
        if (std::isnormal(count) && count > 0 && name == fmt::format("{}{}", prefix, symbol))
            return count * size;
    }
    library_.fail(fmt::format("the {} {} is no unit", attribute, in_quotes(text)));
}

}  // namespace isovp
