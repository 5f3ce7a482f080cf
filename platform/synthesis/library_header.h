// What a Liberty file states once for all its cells: units, supplies, the shapes of tables, and the operating
// conditions. With these it reads a figure into the units of cell.h.
#pragma once

#include "platform/synthesis/cell.h"
#include "platform/synthesis/liberty_syntax.h"

namespace isovp {

/// All of it throws InputError, which names the file and the line.
class LibraryHeader {
public:
    /// `file` must outlive it.
    explicit LibraryHeader(const LibertyFile& file);

    const LibertyFile& file() const { return file_; }
    double ns_per_time_unit() const { return ns_; }

    /// That of the cell's power pin, or else of the default operating conditions, or else the nominal one.
    double supply_v(const LibertyGroup& cell) const;

    /// The larger of a rising and a falling edge's. `library_default` names the attribute for a pin without.
    std::optional<double> capacitance(const LibertyGroup& pin, std::string_view library_default) const;

    std::optional<double> leakage(const LibertyGroup& group, std::string_view attribute) const;

    /// Of a group such as `cell_rise` or `fall_power` in that cell, at the default operating conditions.
    LookupTable table(const LibertyGroup& group, const LibertyGroup& cell) const;

private:
    struct Axis {
        bool is_load = false;
        std::vector<double> points;
    };

    std::vector<Axis> axes_of(const LibertyGroup& table, std::string_view template_type) const;
    double derating(const LibertyGroup& cell, std::string_view figure) const;
    std::optional<double> unit(std::string_view attribute, std::string_view symbol) const;

    const LibertyFile& file_;
    const LibertyGroup& library_;
    const LibertyGroup* conditions_;  ///< the default ones; may be null

    // Each of these is the file's unit, in ours.
    double volts_;
    double ns_;
    double pf_;
    std::optional<double> watts_;
};

}  // namespace isovp
