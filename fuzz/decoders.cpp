// Words, through each architecture's decoder and disassembler. cores.cpp runs them, but only up to a fault.
#include "fuzz/harness.h"
#include "platform/cpu/aarch64/instructions.h"
#include "platform/cpu/armv7m/instructions.h"
#include "platform/cpu/riscv/disassembler.h"
#include "platform/cpu/riscv/profiles.h"

namespace {

using namespace isovp;

struct Fetched {
    std::uint32_t word;
    std::uint16_t pc;
    std::uint8_t it_state;
    std::uint8_t riscv_core;
};

void list_thumb(const Fetched& fetched) {
    using namespace cpu::armv7m;
    const unsigned bytes = size_of_instruction(fetched.word >> 16);
    const std::uint32_t word = bytes == 4 ? fetched.word : fetched.word >> 16;
    if (const auto fields = decode_instruction(2 * fetched.pc, word, bytes, fetched.it_state))
        listing(*fields);
}

void list_a64(const Fetched& fetched) {
    using namespace cpu::aarch64;
    if (const auto decoded = decode(std::uint64_t{4} * fetched.pc, fetched.word)) disassemble(*decoded);
}

void list_riscv(const Fetched& fetched) {
    using namespace cpu::riscv;
    CoreProfile profile = core_profile(fetched.riscv_core % 2 == 0 ? "rocket" : "ibex");
    profile.multi_precision = profile.command_link = true;
    if (profile.register_bits == 64) profile.vector = VectorConfig();
    const std::uint64_t pc = std::uint64_t{2} * fetched.pc;
    const bool is_compressed = (fetched.word & 3) != 3;
    disassemble(decode_instruction(is_compressed ? isovp::Instruction{pc, fetched.word & 0xffff, 2}
                                                 : isovp::Instruction{pc, fetched.word, 4},
                                   profile));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    for (const auto list : {list_thumb, list_a64, list_riscv}) for_each_record<Fetched>(data, size, list);
    return 0;
}
