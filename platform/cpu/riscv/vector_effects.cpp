// What an instruction of the vector unit does, for the instruments. Each lane counts as a register.
#include "platform/cpu/riscv/architecture.h"
#include "platform/cpu/riscv/effects.h"
#include "platform/cpu/riscv/vector_instruction.h"

namespace isovp::riscv {
namespace {

using VectorShape = VectorFields::Shape;

RegisterNumber scalar_operand(std::uint8_t field) {
    return field == 0 || field == sink ? no_register : field;
}

void describe_vector_transfer(Effects& effects, Dataflow& flow, const Instruction& instruction,
                              const Hart& hart) {
    constexpr unsigned size = VectorConfig::lane_bytes;
    const VectorFields f{instruction.word};
    const std::uint64_t lane = hart.x[instruction.rs2];
    const unsigned words = f.words(hart.vector.active());
    if (words == 0 || !f.is_legal(lane, hart.vector.lanes())) return;
    flow.addressing = {scalar_operand(instruction.rs1), scalar_operand(instruction.rs2)};
    if (f.shape() == VectorShape::lane_transfer) {
        for (unsigned i = 0; i < words; ++i)
            flow.parts.push_back({lane_number(f.d() + i, lane), i * size, size});
    } else {
        for (unsigned i = 0; i < hart.vector.active(); ++i)
            flow.parts.push_back(
                {lane_number(f.d(), i), f.shape() == VectorShape::broadcast ? 0 : i * size, size});
    }
    effects.access = {hart.x[instruction.rs1] + instruction.immediate,
                      words * size,
                      !f.stores(),
                      f.stores(),
                      flow.addressing[0],
                      no_register};
}

void describe_vector_arithmetic(Dataflow& flow, const Instruction& instruction, unsigned active) {
    const VectorFields f{instruction.word};
    const bool clears = f.a() == f.b() && instruction.name() == "vxor";
    flow.lanewise = true;
    for (unsigned lane = 0; lane < active; ++lane) {
        flow.destinations.push_back(lane_number(f.d(), lane));
        if (clears) continue;
        flow.sources.push_back(lane_number(f.a(), lane));
        if (f.shape() != VectorShape::shift) flow.sources.push_back(lane_number(f.b(), lane));
        if (f.shape() == VectorShape::multiply_add) flow.sources.push_back(lane_number(f.addend(), lane));
    }
}

}  // namespace

void EffectsDecoder::describe_vector(Effects& effects, const Instruction& instruction, const Hart& hart) {
    Dataflow& flow = vector_flow_;
    for (Dataflow::Registers* list : {&flow.sources, &flow.destinations, &flow.addressing, &flow.steering})
        list->clear();
    flow.parts.clear();
    flow.lanewise = false;
    effects.access.reset();
    effects.dataflow = &flow;

    const VectorFields f{instruction.word};
    if (f.transfers()) return describe_vector_transfer(effects, flow, instruction, hart);
    if (f.shape() != VectorShape::set_lanes)
        return describe_vector_arithmetic(flow, instruction, hart.vector.active());
    // As a branch does, the number of active lanes decides what later instructions do.
    flow.steering = {scalar_operand(instruction.rs1)};
    flow.sources = flow.steering;
    flow.destinations = {effects.result};
}

}  // namespace isovp::riscv
