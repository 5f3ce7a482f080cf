#include "platform/synthesis/blocks.h"

#include <fmt/format.h>

#include <sstream>

#include "platform/host/resources.h"
#include "platform/host/worker.h"
#include "platform/synthesis/gate_flow.h"
#include "platform/synthesis/scaled_figures.h"

namespace isovp {
namespace {

enum class BlockOperation { nothing, product, sum, choice, gates, rotation };

constexpr unsigned block_cycles = 300;
constexpr unsigned block_filling_cycles = 4;

struct BlockFigures {
    double um2 = 0;
    double uw = 0;
    double pj = 0;  ///< in a cycle with new random operands
    double ns = 0;

    BlockFigures less(const BlockFigures& each, double count) const {
        return {um2 - count * each.um2, uw - count * each.uw, pj - count * each.pj, ns};
    }
    BlockFigures per(double count) const { return {um2 / count, uw / count, pj / count, ns}; }
};

BigInt block_result(BlockOperation operation, unsigned width, const BigInt& a, const BigInt& b) {
    const BigInt mask = (BigInt(1) << width) - 1;
    switch (operation) {
        case BlockOperation::product: return a * b;
        case BlockOperation::sum: return (a + b) & mask;
        case BlockOperation::choice: return a >> width * BigInt(b & 3).get_ui() & mask;
        case BlockOperation::gates: return ((a & a >> width) | (a >> 2 * width & a >> 3 * width)) & b;
        default: return a;
    }
}

struct BlockKind {
    BlockOperation operation;
    unsigned width;
    const char* name;
    bool needs_energy;
};

/// The slowest to synthesize come first, so that the host's cores finish together.
constexpr std::array<BlockKind, 10> block_kinds = {{
    {BlockOperation::product, 64, "multiplier", false},
    {BlockOperation::product, 32, "multiplier", true},
    {BlockOperation::sum, 256, "adder", true},
    {BlockOperation::product, 16, "multiplier", false},
    {BlockOperation::nothing, 256, "register", true},
    {BlockOperation::choice, 64, "multiplexer", true},
    {BlockOperation::rotation, 64, "rotator", false},
    {BlockOperation::gates, 64, "row of gates", true},
    {BlockOperation::sum, 32, "adder", false},
    {BlockOperation::nothing, 4, "register", false},
}};

struct MeasuredBlock {
    BlockFigures figures;  ///< with its registers
    double flip_flops = 0;
    double idle_pj = 0;  ///< only of a register
};

class Block {
public:
    Block(const BlockKind& kind, const CellLibrary& library)
        : kind_(kind),
          design_{fmt::format("a {}-bit {}", kind.width, kind.name),
                  library.name,
                  "isovp_block",
                  "clk_i",
                  std::string(resource_content("synthesis", "isovp_block.sv")),
                  {{"Operation", std::to_string(static_cast<int>(kind.operation))},
                   {"Width", std::to_string(kind.width)}}},
          circuit_(design_, library) {}

    /// The members of MeasuredBlock.
    std::string measured() const {
        const Netlist& netlist = circuit_.netlist();
        const bool needs_idle_energy = kind_.needs_energy && kind_.operation == BlockOperation::nothing;
        return fmt::format("{} {} {} {} {} {}", netlist.area_um2(), circuit_.leakage_uw(),
                           kind_.needs_energy ? energy_pj(/*busy=*/true) : 0,
                           circuit_.slowest_path().period_ns, netlist.count(Cell::Kind::flip_flop),
                           needs_idle_energy ? energy_pj(/*busy=*/false) : 0);
    }

private:
    /// Of a cycle. Without `busy`, the registers keep the random data that they took at the start.
    double energy_pj(bool busy) const {
        gmp_randclass random(gmp_randinit_mt);
        Stimulus stimulus{{}, block_filling_cycles + 2};
        stimulus.at(0).inputs = {{"enable_i", 1}};
        for (unsigned cycle = 1; cycle <= (busy ? block_cycles : block_filling_cycles); ++cycle) {
            const BigInt a = random.get_z_bits(circuit_.netlist().inputs.at("a_i").size());
            const BigInt b = random.get_z_bits(kind_.width);
            stimulus.at(cycle).inputs = {{"a_i", a}, {"b_i", b}};
            if (busy)
                stimulus.at(cycle + 2).expected = {{"y_o", block_result(kind_.operation, kind_.width, a, b)}};
        }
        if (!busy) stimulus.at(block_filling_cycles).inputs.push_back({"enable_i", 0});
        stimulus.cycles.resize(block_cycles + 1);
        return circuit_.activity(stimulus).energy_pj / stimulus.measured_cycles();
    }

    BlockKind kind_;
    GateDesign design_;
    GateCircuit circuit_;
};

std::map<std::pair<BlockOperation, unsigned>, MeasuredBlock> measure_blocks(const CellLibrary& library) {
    std::map<std::pair<BlockOperation, unsigned>, MeasuredBlock> blocks;
    in_workers(
        "Measuring the library's blocks", block_kinds.size(),
        [&](std::size_t number) { return Block(block_kinds[number], library).measured(); },
        [&](std::size_t number, const std::string& answer) {
            auto& [figures, flip_flops, idle_pj] =
                blocks[{block_kinds[number].operation, block_kinds[number].width}];
            std::istringstream(answer) >> figures.um2 >> figures.uw >> figures.pj >> figures.ns >>
                flip_flops >> idle_pj;
        });
    return blocks;
}

std::optional<double> smallest_nand2_um2(const CellLibrary& library) {
    std::optional<double> smallest;
    for (const Cell& cell : library.cells) {
        const bool is_nand2 = cell.kind == Cell::Kind::gate && cell.inputs.size() == 2 &&
                              cell.output_with(~(variable_table(0) & variable_table(1))) != nullptr;
        if (is_nand2) smallest = std::min(cell.area, smallest.value_or(cell.area));
    }
    return smallest;
}

}  // namespace

Technology characterise(const CellLibrary& library) {
    using Op = BlockOperation;
    const auto blocks = measure_blocks(library);
    const auto block = [&](Op operation, unsigned width) { return blocks.at({operation, width}); };
    Technology result;
    result.library = library.name;
    result.nominal_v = library.supply_v;

    // The enable of the narrow register needs no buffer, and that of the wide one two levels of them.
    const MeasuredBlock narrow = block(Op::nothing, 4);
    const MeasuredBlock wide = block(Op::nothing, 256);
    const BlockFigures bit = wide.figures.per(wide.flip_flops);
    result.flip_flop_um2 = bit.um2;
    result.flip_flop_uw = bit.uw;
    result.clocked_bit_pj = wide.idle_pj / wide.flip_flops;
    result.loaded_bit_pj = bit.pj - result.clocked_bit_pj;
    result.stage_ns = narrow.figures.ns;
    result.fan_out_ns = (bit.ns - result.stage_ns) / fanning_out(wide.flip_flops).fan_out_decades;

    const auto logic = [&](const MeasuredBlock& measured) {
        return measured.figures.less(bit, measured.flip_flops);
    };

    const BlockFigures multiplier = logic(block(Op::product, 32));
    result.word_multiplier_um2 = multiplier.um2;
    result.word_multiplier_uw = multiplier.uw;
    result.word_product_pj = multiplier.pj;
    result.word_multiplier_ns = multiplier.ns - result.stage_ns;
    const double half_word_ns = block(Op::product, 16).figures.ns;
    result.multiplier_doubling_ns = (block(Op::product, 64).figures.ns - half_word_ns) / 2;

    const BlockFigures adder = logic(block(Op::sum, 256)).per(256 / block_bits);
    result.word_adder_um2 = adder.um2;
    result.word_adder_uw = adder.uw;
    result.word_addition_pj = adder.pj;
    result.word_adder_ns = block(Op::sum, 32).figures.ns - result.stage_ns;
    result.adder_doubling_ns = (adder.ns - result.stage_ns - result.word_adder_ns) / doublings_of(256);

    // A choice among four takes three multiplexers for each bit.
    const BlockFigures multiplexer = logic(block(Op::choice, 64)).per(3 * 64);
    result.multiplexer_um2 = multiplexer.um2;
    result.multiplexer_uw = multiplexer.uw;
    result.multiplexed_bit_pj = multiplexer.pj;
    result.multiplexer_ns = (block(Op::rotation, 64).figures.ns - result.stage_ns -
                             fanning_out(64).fan_out_decades * result.fan_out_ns) /
                            through_multiplexer(64).multiplexers;

    const BlockFigures gate = logic(block(Op::gates, 64)).per(4 * 64);
    result.gate_um2 = gate.um2;
    result.gate_uw = gate.uw;
    result.gate_pj = gate.pj;
    result.nand2_um2 = smallest_nand2_um2(library).value_or(gate.um2);

    // A difference of two measurements can come out just below 0.
    for (const Coefficient& coefficient : technology_coefficients)
        result.*coefficient.value = std::max(result.*coefficient.value, 0.0);
    add_scaled_figures(result);
    return result;
}

}  // namespace isovp
