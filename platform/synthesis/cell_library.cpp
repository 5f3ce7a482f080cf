#include "platform/synthesis/cell_library.h"

#include <algorithm>
#include <filesystem>
#include <functional>

#include "ip/core/error.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/text/printable.h"
#include "platform/synthesis/cell_reader.h"

namespace isovp {
namespace {

constexpr std::size_t max_liberty_bytes = std::size_t{256} << 20;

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
    return !cell.is_flip_flop && cell.inputs.size() == inputs && cell.output_with(function) != nullptr;
}

/// Of the cells that have a cost, the one with the lowest.
std::optional<std::size_t> cheapest_cell(const std::vector<Cell>& cells,
                                         const std::function<std::optional<double>(const Cell&)>& cost) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cost(cells[i]) && (!best || cost(cells[i]) < cost(cells[*best]))) best = i;
    }
    return best;
}

void choose_roles(CellLibrary& library, const std::string& file) {
    const auto smallest = [&](const std::function<bool(const Cell&)>& suits) {
        return cheapest_cell(library.cells, [&](const Cell& cell) {
            return suits(cell) && cell.area > 0 ? std::optional(cell.area) : std::nullopt;
        });
    };
    const auto required = [&](std::optional<std::size_t> cell, std::string_view what) {
        if (cell) return *cell;
        throw InputError(
            "{}: the library has no {} with an area and tables of delay; if its cells are in several files, "
            "join them into one library",
            file, what);
    };
    required(smallest([](const Cell& cell) { return is_gate_of(cell, 1, ~variable_table(0)); }), "inverter");
    required(smallest([](const Cell& cell) {
                 return is_gate_of(cell, 2, ~(variable_table(0) & variable_table(1))) ||
                        is_gate_of(cell, 2, ~(variable_table(0) | variable_table(1)));
             }),
             "NAND or NOR gate");
    library.flip_flop = required(smallest([](const Cell& cell) {
                                     return cell.is_flip_flop &&
                                            cell.output_with(variable_table(Cell::stored_bit)) != nullptr;
                                 }),
                                 "plain flip-flop for a rising clock");
    library.full_adder = smallest([](const Cell& cell) {
        return is_gate_of(cell, 3, full_adder_sum) && is_gate_of(cell, 3, full_adder_carry);
    });
    library.buffer = required(cheapest_cell(library.cells,
                                            [](const Cell& cell) -> std::optional<double> {
                                                if (!is_gate_of(cell, 1, variable_table(0)))
                                                    return std::nullopt;
                                                const double cost = cell.inputs.front().capacitance > 0
                                                                        ? cell.area * LoadedBuffer(cell).delay
                                                                        : 0;
                                                return cost > 0 ? std::optional(cost) : std::nullopt;
                                            }),
                              "buffer");
}

}  // namespace

CellLibrary read_cell_library(const std::string& text, const std::string& file) {
    const LibertyGroup top = parse_liberty(text, file);
    const CellReader reader(top, file);
    CellLibrary library{printable(top.name()), reader.supply_v(), reader.ns_per_time_unit()};
    std::size_t copied = top.text.data() - text.data();
    for (const LibertyGroup& group : top.groups) {
        if (group.type != "cell") continue;
        if (std::optional<Cell> cell = reader.cell(group)) {
            library.cells.push_back(std::move(*cell));
            continue;
        }
        const std::size_t begin = group.text.data() - text.data();
        library.text.append(text, copied, begin - copied);
        copied = begin + group.text.size();
    }
    library.text.append(text, copied);
    library.digest = sha256(library.text);

    choose_roles(library, file);
    const Cell& buffer = library.cells[library.buffer];
    if (buffer.outputs.front().energies.empty())
        throw InputError("{}: the library has no internal_power tables; use a version that has them", file);
    library.typical_slew_ns = LoadedBuffer(buffer).slew;
    library.typical_delay_ns = LoadedBuffer(buffer).delay;
    return library;
}

CellLibrary load_cell_library(const std::string& path) {
    if (std::filesystem::path(path).extension() == ".gz")
        throw InputError("{} is compressed; unpack it with gunzip", printable(path));
    return read_cell_library(read_text_file(path, max_liberty_bytes), printable(path));
}

}  // namespace isovp
