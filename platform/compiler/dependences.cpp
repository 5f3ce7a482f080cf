#include "platform/compiler/dependences.h"

#include "platform/compiler/slot_map.h"

namespace isovp::routines {
namespace {

void measure_paths(std::vector<Node>& nodes) {
    for (const Node& node : nodes) {
        for (const Node::Edge& edge : node.successors) {
            nodes[edge.to].head = std::max(nodes[edge.to].head, node.head + node.distance(edge));
        }
    }
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        node->tail = node->duration();
        for (const Node::Edge& edge : node->successors) {
            node->tail = std::max(node->tail, node->distance(edge) + nodes[edge.to].tail);
        }
    }
}

}  // namespace

std::vector<Node> dependence_graph(const std::vector<Instruction>& formulas, const ScheduleTarget& target) {
    // NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector allocates nothing
    struct History {
        std::optional<std::size_t> writer;
        boost::container::small_vector<std::size_t, 4> readers;
    };
    SlotMap<History> slots(formulas.size());
    std::vector<Node> nodes(formulas.size());
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        const Instruction& formula = formulas[i];
        const FieldOperation operation = field_operation(formula.opcode);
        Node& node = nodes[i];
        node.on_multiplier = uses_multiplier(operation);
        node.unit =
            node.on_multiplier ? target.multiplier_timing() : adder_timing(target.machine.falu, operation);
        node.from_rom = formula.opcode == Opcode::constant;
        node.reads_two_slots = formula.reads_two_slots();
        node.read_cycles = read_cycles(target.machine, formula.reads_two_slots());
        node.operand_delay = operand_delay(target.machine, formula.reads_two_slots());

        const auto follow = [&](std::size_t earlier, bool needs_result) {
            nodes[earlier].successors.push_back({i, needs_result});
            ++node.predecessors;
        };
        for (const Operand& operand : {formula.a, formula.b, formula.d}) {
            if (!operand.is_slot()) continue;
            if (const auto writer = slots[operand].writer) follow(*writer, true);
        }
        for (const std::size_t reader : slots[formula.d].readers) follow(reader, false);
        for (const Operand& operand : {formula.a, formula.b}) {
            if (operand.is_slot()) slots[operand].readers.push_back(i);
        }
        History& result = slots[formula.d];
        result.writer = i;
        result.readers.clear();
    }
    measure_paths(nodes);
    return nodes;
}

}  // namespace isovp::routines
