// Reads the cells of a Liberty library, in the units of cell.h.
#pragma once

#include <optional>

#include "platform/synthesis/cell.h"
#include "platform/synthesis/liberty_syntax.h"

namespace isovp {

/// All of it throws InputError, which names the file and the line.
class CellReader {
public:
    /// `library` must outlive it.
    CellReader(const LibertyGroup& library, std::string file);

    double supply_v() const { return supply_v_; }
    double ns_per_time_unit() const { return ns_; }

    /// Nothing for a cell that synthesis should not use. It uses gates of up to six inputs, and plain
    /// flip-flops with a rising clock.
    std::optional<Cell> cell(const LibertyGroup& group) const;

private:
    bool read_functions(const LibertyGroup& group, Cell& cell, NamedTables& names) const;
    void read_arcs(const LibertyGroup& pin, const Cell& cell, const NamedTables& names,
                   Cell::Output& output) const;
    std::vector<Arc> energies(const LibertyGroup& pin, const Cell& cell, const NamedTables& names) const;
    double leakage(const LibertyGroup& cell) const;
    LookupTable table(const LibertyGroup* group, double unit) const;

    double unit(std::string_view attribute, std::string_view symbol, double fallback) const;
    std::vector<double> numbers(const LibertyGroup& group, std::string_view attribute) const;
    double number(const LibertyGroup& group, std::string_view attribute, double fallback = 0) const;
    [[noreturn]] void fail(const LibertyGroup& group, const std::string& what) const;

    const LibertyGroup& library_;
    std::string file_;
    std::map<std::string_view, const LibertyGroup*> templates_;
    double ns_ = 0;  ///< each of these is the file's unit, in ours
    double pf_ = 0;
    double pj_ = 0;
    double uw_ = 0;
    double supply_v_ = 0;
};

}  // namespace isovp
