#include "platform/synthesis/cell_library.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "ip/core/error.h"
#include "platform/host/digest.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/synthesis/cell_reader.h"

namespace isovp {
namespace {

/// A buffer that a copy of itself drives, and that drives as many more as any net may.
struct LoadedBuffer {
    explicit LoadedBuffer(const Cell& buffer) {
        constexpr unsigned rounds_to_settle = 4;
        const Cell::Output& output = buffer.outputs.front();
        const double load = most_fan_out * buffer.inputs.front().capacitance;
        for (unsigned i = 0; i < rounds_to_settle; ++i) slew = output.slews.front().tables.mean(slew, load);
        delay = output.delays.front().tables.mean(slew, load);
    }

    double slew = 0;
    double delay = 0;
};

bool is_gate_of(const Cell& cell, std::size_t inputs, TruthTable function) {
    return cell.kind == Cell::Kind::gate && cell.inputs.size() == inputs && cell.outputs.size() == 1 &&
           cell.outputs.front().function == function;
}

bool has_either_polarity(const Cell& cell, TruthTable function) {
    return cell.output_with(function) != nullptr || cell.output_with(~function) != nullptr;
}

/// Without the closing brace, and without the cells and the groups for power, noise and current sources.
std::string timing_text(const LibertyGroup& group) {
    std::vector<std::string> names;
    for (const std::string_view name : group.names) names.push_back(fmt::format("\"{}\"", name));
    std::string text = fmt::format("{} ({}) {{\n", group.type, joined(names));
    for (const LibertyGroup::Attribute& attribute : group.attributes)
        text += fmt::format("{};\n", attribute.text);
    for (const LibertyGroup& part : group.groups) {
        constexpr std::array<std::string_view, 7> others = {"scaled_cell", "power",    "current", "ccs",
                                                            "ecsm",        "receiver", "noise"};
        if (part.type != "cell" && std::none_of(others.begin(), others.end(), [&](std::string_view word) {
                return part.type.find(word) != std::string_view::npos;
            }))
            text += timing_text(part) + "}\n";
    }
    return text;
}

/// What the names of a library's files share, as `asap7sc7p5t`; or else all of them.
std::string common_name(const std::vector<std::string>& names) {
    std::string shared = names.front();
    for (const std::string& name : names)
        shared.erase(std::mismatch(shared.begin(), shared.end(), name.begin(), name.end()).first,
                     shared.end());
    if (std::find(names.begin(), names.end(), shared) != names.end()) return shared;
    const std::size_t end = shared.rfind('_');
    return end == std::string::npos || end == 0 ? joined(names, " + ") : shared.substr(0, end);
}

class LibraryBuilder {
public:
    void add_file(std::string text, const std::string& path) {
        const LibertyFile file(std::move(text), path);
        const LibraryHeader header(file);
        library_.paths.insert(library_.paths.end(), file.paths().begin(), file.paths().end());
        library_.digest = sha256(library_.digest + file.digest());
        files_.push_back(printable(path));

        CellLibrary::TimingFile timing{timing_text(file.library()), {}};
        for (const LibertyGroup& group : file.library().groups) {
            std::optional<CellLogic> logic = group.type == "cell" ? read_cell_logic(group) : std::nullopt;
            if (!logic) continue;
            if (std::string lack = read_cell_figures(group, header, *logic); !lack.empty()) {
                incomplete_.emplace_back(std::move(logic->cell), std::move(lack));
                continue;
            }
            timing.cells[logic->cell.name] = timing_text(group) + "}\n";
            add_cell(std::move(logic->cell), fmt::format("{}:{}", group.file, group.line));
        }
        if (timing.cells.empty()) return;
        if (names_.empty()) library_.ns_per_time_unit = header.ns_per_time_unit();
        names_.push_back(printable(file.library().name()));
        library_.timing_files.push_back(std::move(timing));
    }

    CellLibrary finish() {
        choose_cells();
        const LoadedBuffer buffer(library_.cells[library_.buffer]);
        if (!(buffer.delay > 0 && library_.cells[library_.buffer].inputs.front().capacitance > 0)) {
            throw InputError("{}: the buffer {} has no delay or no capacitance; correct the library",
                             joined(files_), library_.cells[library_.buffer].name);
        }
        library_.typical_slew_ns = buffer.slew;
        library_.typical_delay_ns = buffer.delay;
        library_.name = common_name(names_);
        library_.supply_v = library_.cells.front().supply_v;
        if (!incomplete_.empty()) {
            const auto& [cell, lack] = incomplete_.front();
            library_.note = fmt::format("{} lacks {}, and is not used.", cell.name, lack);
            if (incomplete_.size() > 1)
                library_.note +=
                    fmt::format(" Nor are {} more cells that lack a figure.", incomplete_.size() - 1);
        }
        return std::move(library_);
    }

private:
    using Suits = std::function<bool(const Cell&)>;
    using Cost = std::function<double(const Cell&)>;

    void add_cell(Cell cell, const std::string& place) {
        constexpr double same_supply_v = 1e-3;
        if (const auto [earlier, is_new] = places_.emplace(cell.name, place); !is_new) {
            throw InputError(
                "{}: the cell {} is already defined at {}; give each file once, and of one corner", place,
                cell.name, earlier->second);
        }
        if (!library_.cells.empty() &&
            std::abs(cell.supply_v - library_.cells.front().supply_v) > same_supply_v) {
            const Cell& first = library_.cells.front();
            throw InputError(
                "{}: the cell {} is for {:.4g} V, but {} at {} is for {:.4g} V; give files of one corner",
                place, cell.name, cell.supply_v, first.name, places_[first.name], first.supply_v);
        }
        library_.cells.push_back(std::move(cell));
    }

    std::optional<std::size_t> cheapest(const Suits& suits, const Cost& cost = &Cell::area) const {
        const std::vector<Cell>& cells = library_.cells;
        std::optional<std::size_t> best;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (suits(cells[i]) && (!best || cost(cells[i]) < cost(cells[*best]))) best = i;
        }
        return best;
    }

    std::size_t required(std::string_view what, const Suits& suits, const Cost& cost = &Cell::area) const {
        if (const std::optional<std::size_t> cell = cheapest(suits, cost)) return *cell;
        for (const auto& [cell, lack] : incomplete_) {
            if (suits(cell)) {
                throw InputError("{}: the {} {} lacks {}; use a version of the library that has all figures",
                                 joined(files_), what, cell.name, lack);
            }
        }
        throw InputError("{}: the library has no {}; if its cells are in several files, give them all",
                         joined(files_), what);
    }

    void choose_cells() {
        constexpr TruthTable a = variable_table(0);
        constexpr TruthTable b = variable_table(1);
        constexpr TruthTable stored = variable_table(Cell::stored_bit);
        const Cell& inverter =
            library_.cells[required("inverter", [](const Cell& cell) { return is_gate_of(cell, 1, ~a); })];
        const auto area_with_inverters = [&](const std::vector<TruthTable>& functions) -> Cost {
            return [&inverter, functions](const Cell& cell) {
                double area = cell.area;
                for (const TruthTable function : functions)
                    area += cell.output_with(function) == nullptr ? inverter.area : 0;
                return area;
            };
        };
        required("NAND or NOR gate", [](const Cell& cell) {
            return is_gate_of(cell, 2, ~(a & b)) || is_gate_of(cell, 2, ~(a | b));
        });
        library_.buffer = required(
            "buffer", [](const Cell& cell) { return is_gate_of(cell, 1, a); },
            [](const Cell& cell) { return cell.area * LoadedBuffer(cell).delay; });
        library_.flip_flop = required(
            "flip-flop for a rising clock",
            [](const Cell& cell) { return cell.is_flip_flop() && has_either_polarity(cell, stored); },
            area_with_inverters({stored}));
        library_.full_adder = cheapest(
            [](const Cell& cell) {
                return cell.kind == Cell::Kind::gate && cell.inputs.size() == 3 &&
                       has_either_polarity(cell, full_adder_sum) &&
                       has_either_polarity(cell, full_adder_carry);
            },
            area_with_inverters({full_adder_sum, full_adder_carry}));

        const auto clock_gate =
            cheapest([](const Cell& cell) { return cell.kind == Cell::Kind::clock_gate; });
        library_.clock_gate = library_.cells[clock_gate.value_or(library_.flip_flop)];
        library_.clock_gate.kind = Cell::Kind::clock_gate;
        library_.clock_gate.outputs.front().function =
            variable_table(Cell::data_pin) & variable_table(Cell::clock_pin);
    }

    CellLibrary library_;
    std::vector<std::string> files_;
    std::vector<std::string> names_;                        ///< of the libraries that have cells to use
    std::map<std::string, std::string> places_;             ///< of the cells
    std::vector<std::pair<Cell, std::string>> incomplete_;  ///< each with what it lacks
};

}  // namespace

CellLibrary read_cell_library(const std::string& text, const std::string& path) {
    LibraryBuilder builder;
    builder.add_file(text, path);
    return builder.finish();
}

CellLibrary load_cell_library(const std::vector<std::string>& paths) {
    LibraryBuilder builder;
    for (const std::string& path : paths) builder.add_file(read_liberty_text(path), path);
    return builder.finish();
}

}  // namespace isovp
