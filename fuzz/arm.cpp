// Instructions of both Arm cores, through their decoders, disassemblers, data flow and schedulers.
#include <cstring>

#include "platform/cpu/aarch64/instructions.h"
#include "platform/cpu/armv7m/instructions.h"

namespace {

using isovp::Dataflow;
using isovp::arm::Op;

template <class Disassemble, class DataflowOf, class Schedule>
void examine(std::vector<Op> block, Disassemble disassemble, DataflowOf dataflow_of, Schedule schedule) {
    std::vector<Dataflow> flows;
    for (const Op& op : block) {
        disassemble(op);
        flows.push_back(dataflow_of(op));
    }
    if (!block.empty()) schedule(block, flows);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    namespace aarch64 = isovp::aarch64;
    namespace armv7m = isovp::armv7m;
    constexpr std::size_t longest_block = 64;
    constexpr std::uint32_t first_wide_half = 0xe800;
    std::vector<Op> a64;
    std::vector<Op> thumb;
    for (std::uint32_t pc = 0; pc + 4 <= std::min(size, 4 * longest_block); pc += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, data + pc, sizeof word);
        if (const std::optional<Op> op = aarch64::decode(pc, word)) a64.push_back(*op);
        const bool wide = word >> 16 >= first_wide_half;
        Op op = armv7m::blank_op(pc, wide ? word : word >> 16, wide ? 4 : 2, wide ? 0 : word & 0xff);
        if (armv7m::decode_table().decode(op)) thumb.push_back(op);
    }
    examine(a64, aarch64::disassemble, aarch64::dataflow_of, aarch64::schedule);
    examine(thumb, armv7m::disassemble, armv7m::dataflow_of, armv7m::schedule);
    return 0;
}
