#include "platform/cpu/riscv/disassembler.h"

#include <fmt/format.h>

#include "platform/cpu/riscv/csr_file.h"
#include "platform/cpu/riscv/vector_instruction.h"

namespace isovp::riscv {
namespace {

std::string csr_name(unsigned number) {
    for (const CsrName& csr : csr_names()) {
        if (csr.number == number) return std::string(csr.name);
    }
    return fmt::format("{:#x}", number);
}

std::string operands(const Instruction& i) {
    using K = InstructionClass;
    const std::string_view rd = register_name(i.rd % sink);
    const std::string_view rs1 = register_name(i.rs1);
    const std::string_view rs2 = register_name(i.rs2);
    const std::string_view name = i.name();
    if (is_vector(i.kind)) return vector_operands(i);
    if (i.kind == K::atomic)
        return name.substr(0, 2) == "lr" ? fmt::format("{}, ({})", rd, rs1)
                                         : fmt::format("{}, {}, ({})", rd, rs2, rs1);
    if (i.kind == K::command) return fmt::format("{}, {}, {}, {}", bits(i.word, 31, 25), rd, rs1, rs2);
    if (i.kind == K::multiply_add) return fmt::format("{}, {}", rs1, rs2);
    if (i.kind == K::system)
        return fmt::format("{}, {}, {}", rd, csr_name(i.word >> 20),
                           i.format() == Format::i ? std::string(rs1) : std::to_string(i.rs1));
    switch (i.format()) {
        case Format::r: return fmt::format("{}, {}, {}", rd, rs1, rs2);
        case Format::s: return fmt::format("{}, {}({})", rs2, i.immediate, rs1);
        case Format::b: return fmt::format("{}, {}, {:#x}", rs1, rs2, i.pc + i.immediate);
        case Format::u: return fmt::format("{}, {:#x}", rd, static_cast<std::uint32_t>(i.immediate) >> 12);
        case Format::j: return fmt::format("{}, {:#x}", rd, i.pc + i.immediate);
        case Format::i:
            if (i.kind != K::integer) return fmt::format("{}, {}({})", rd, i.immediate, rs1);
            return fmt::format("{}, {}, {}", rd, rs1,
                               name.substr(0, 3) == "sra" ? i.immediate % 64 : i.immediate);
        default: return "";
    }
}

}  // namespace

std::string disassemble(const Instruction& instruction) {
    std::string name(instruction.name());
    if (name.substr(0, 3) == "amo") name += instruction.access_bytes() == 4 ? ".w" : ".d";
    const std::string rest = operands(instruction);
    return rest.empty() ? name : fmt::format("{:<8} {}", name, rest);
}

std::string listing_line(const Instruction& instruction) {
    return fmt::format("{:#010x}  {:>8}  {}", instruction.pc,
                       fmt::format("{:0{}x}", instruction.word, 2 * instruction.size),
                       disassemble(instruction));
}

}  // namespace isovp::riscv
