// The instruction set, RV32 and RV64 IMAC, as one table: encoding, timing class and meaning.
#pragma once

#include <algorithm>
#include <functional>

#include "platform/cpu/riscv/encoding.h"
#include "platform/cpu/riscv/execution.h"

namespace isovp::riscv {

enum class Presence { always, on_rv64, with_multi_precision, with_command_link, with_vector_unit };

template <class X>
struct InstructionSet {
    using E = Execution<X>;
    using F = Format;
    using K = InstructionClass;

    struct Row {
        std::string_view name;
        Pattern pattern;
        Format format;
        InstructionClass kind;  ///< a branch or a jump ends its block
        Presence presence;
        void (*execute)(E&);
    };

    static constexpr Presence any = Presence::always;
    static constexpr Presence rv64 = Presence::on_rv64;
    static constexpr Presence ise = Presence::with_multi_precision;
    static constexpr Presence link = Presence::with_command_link;
    static constexpr Presence lanes = Presence::with_vector_unit;

    // clang-format off
    static constexpr std::array<Row, 111> table = {{
        // RV32I and RV64I
        {"lui",      "------- ----- ----- --- ----- 0110111", F::u, K::integer, any,
         [](E& e) { e.set(e.imm()); }},
        {"auipc",    "------- ----- ----- --- ----- 0010111", F::u, K::integer, any,
         [](E& e) { e.set(e.pc() + e.imm()); }},
        {"jal",      "------- ----- ----- --- ----- 1101111", F::j, K::jump, any,
         [](E& e) { e.jump(); }},
        {"jalr",     "------- ----- ----- 000 ----- 1100111", F::i, K::jump, any,
         [](E& e) { e.jump_to_register(); }},
        {"beq",      "------- ----- ----- 000 ----- 1100011", F::b, K::branch, any,
         [](E& e) { e.branch(e.rs1() == e.rs2()); }},
        {"bne",      "------- ----- ----- 001 ----- 1100011", F::b, K::branch, any,
         [](E& e) { e.branch(e.rs1() != e.rs2()); }},
        {"blt",      "------- ----- ----- 100 ----- 1100011", F::b, K::branch, any,
         [](E& e) { e.branch(e.signed1() < e.signed2()); }},
        {"bge",      "------- ----- ----- 101 ----- 1100011", F::b, K::branch, any,
         [](E& e) { e.branch(e.signed1() >= e.signed2()); }},
        {"bltu",     "------- ----- ----- 110 ----- 1100011", F::b, K::branch, any,
         [](E& e) { e.branch(e.rs1() < e.rs2()); }},
        {"bgeu",     "------- ----- ----- 111 ----- 1100011", F::b, K::branch, any,
         [](E& e) { e.branch(e.rs1() >= e.rs2()); }},
        {"lb",       "------- ----- ----- 000 ----- 0000011", F::i, K::narrow_load, any,
         [](E& e) { e.template load<std::int8_t>(); }},
        {"lh",       "------- ----- ----- 001 ----- 0000011", F::i, K::narrow_load, any,
         [](E& e) { e.template load<std::int16_t>(); }},
        {"lw",       "------- ----- ----- 010 ----- 0000011", F::i, K::load, any,
         [](E& e) { e.template load<std::int32_t>(); }},
        {"ld",       "------- ----- ----- 011 ----- 0000011", F::i, K::load, rv64,
         [](E& e) { e.template load<std::int64_t>(); }},
        {"lbu",      "------- ----- ----- 100 ----- 0000011", F::i, K::narrow_load, any,
         [](E& e) { e.template load<std::uint8_t>(); }},
        {"lhu",      "------- ----- ----- 101 ----- 0000011", F::i, K::narrow_load, any,
         [](E& e) { e.template load<std::uint16_t>(); }},
        {"lwu",      "------- ----- ----- 110 ----- 0000011", F::i, K::load, rv64,
         [](E& e) { e.template load<std::uint32_t>(); }},
        {"sb",       "------- ----- ----- 000 ----- 0100011", F::s, K::store, any,
         [](E& e) { e.template store<std::uint8_t>(); }},
        {"sh",       "------- ----- ----- 001 ----- 0100011", F::s, K::store, any,
         [](E& e) { e.template store<std::uint16_t>(); }},
        {"sw",       "------- ----- ----- 010 ----- 0100011", F::s, K::store, any,
         [](E& e) { e.template store<std::uint32_t>(); }},
        {"sd",       "------- ----- ----- 011 ----- 0100011", F::s, K::store, rv64,
         [](E& e) { e.template store<std::uint64_t>(); }},
        {"addi",     "------- ----- ----- 000 ----- 0010011", F::i, K::integer, any,
         [](E& e) { e.set(e.rs1() + e.imm()); }},
        {"slti",     "------- ----- ----- 010 ----- 0010011", F::i, K::integer, any,
         [](E& e) { e.set_or_hint(e.signed1() < static_cast<typename E::Signed>(e.imm())); }},
        {"sltiu",    "------- ----- ----- 011 ----- 0010011", F::i, K::integer, any,
         [](E& e) { e.set(e.rs1() < e.imm()); }},
        {"xori",     "------- ----- ----- 100 ----- 0010011", F::i, K::integer, any,
         [](E& e) { e.set(e.rs1() ^ e.imm()); }},
        {"ori",      "------- ----- ----- 110 ----- 0010011", F::i, K::integer, any,
         [](E& e) { e.set(e.rs1() | e.imm()); }},
        {"andi",     "------- ----- ----- 111 ----- 0010011", F::i, K::integer, any,
         [](E& e) { e.set(e.rs1() & e.imm()); }},
        {"slli",     "0000000 ----- ----- 001 ----- 0010011", F::i, K::integer, any,
         [](E& e) { e.set(e.rs1() << E::shift(e.imm())); }},
        {"srli",     "0000000 ----- ----- 101 ----- 0010011", F::i, K::integer, any,
         [](E& e) { e.set(e.rs1() >> E::shift(e.imm())); }},
        {"srai",     "0100000 ----- ----- 101 ----- 0010011", F::i, K::integer, any,
         [](E& e) { e.set(e.signed1() >> E::shift(e.imm())); }},
        {"slli",     "0000001 ----- ----- 001 ----- 0010011", F::i, K::integer, rv64,
         [](E& e) { e.set(e.rs1() << E::shift(e.imm())); }},
        {"srli",     "0000001 ----- ----- 101 ----- 0010011", F::i, K::integer, rv64,
         [](E& e) { e.set(e.rs1() >> E::shift(e.imm())); }},
        {"srai",     "0100001 ----- ----- 101 ----- 0010011", F::i, K::integer, rv64,
         [](E& e) { e.set(e.signed1() >> E::shift(e.imm())); }},
        {"add",      "0000000 ----- ----- 000 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.rs1() + e.rs2()); }},
        {"sub",      "0100000 ----- ----- 000 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.rs1() - e.rs2()); }},
        {"slt",      "0000000 ----- ----- 010 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.signed1() < e.signed2()); }},
        {"sltu",     "0000000 ----- ----- 011 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.rs1() < e.rs2()); }},
        {"xor",      "0000000 ----- ----- 100 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.rs1() ^ e.rs2()); }},
        {"or",       "0000000 ----- ----- 110 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.rs1() | e.rs2()); }},
        {"and",      "0000000 ----- ----- 111 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.rs1() & e.rs2()); }},
        {"sll",      "0000000 ----- ----- 001 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.rs1() << E::shift(e.rs2())); }},
        {"srl",      "0000000 ----- ----- 101 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.rs1() >> E::shift(e.rs2())); }},
        {"sra",      "0100000 ----- ----- 101 ----- 0110011", F::r, K::integer, any,
         [](E& e) { e.set(e.signed1() >> E::shift(e.rs2())); }},
        {"addiw",    "------- ----- ----- 000 ----- 0011011", F::i, K::integer, rv64,
         [](E& e) { e.set_word(e.rs1() + e.imm()); }},
        {"slliw",    "0000000 ----- ----- 001 ----- 0011011", F::i, K::integer, rv64,
         [](E& e) { e.set_word(e.word1() << e.imm() % 32); }},
        {"srliw",    "0000000 ----- ----- 101 ----- 0011011", F::i, K::integer, rv64,
         [](E& e) { e.set_word(e.word1() >> e.imm() % 32); }},
        {"sraiw",    "0100000 ----- ----- 101 ----- 0011011", F::i, K::integer, rv64,
         [](E& e) { e.set_word(e.signed_word1() >> e.imm() % 32); }},
        {"addw",     "0000000 ----- ----- 000 ----- 0111011", F::r, K::integer, rv64,
         [](E& e) { e.set_word(e.rs1() + e.rs2()); }},
        {"subw",     "0100000 ----- ----- 000 ----- 0111011", F::r, K::integer, rv64,
         [](E& e) { e.set_word(e.rs1() - e.rs2()); }},
        {"sllw",     "0000000 ----- ----- 001 ----- 0111011", F::r, K::integer, rv64,
         [](E& e) { e.set_word(e.word1() << e.rs2() % 32); }},
        {"srlw",     "0000000 ----- ----- 101 ----- 0111011", F::r, K::integer, rv64,
         [](E& e) { e.set_word(e.word1() >> e.rs2() % 32); }},
        {"sraw",     "0100000 ----- ----- 101 ----- 0111011", F::r, K::integer, rv64,
         [](E& e) { e.set_word(e.signed_word1() >> e.rs2() % 32); }},

        // M
        {"mul",      "0000001 ----- ----- 000 ----- 0110011", F::r, K::multiply, any,
         [](E& e) { e.set(e.rs1() * e.rs2()); }},
        {"mulh",     "0000001 ----- ----- 001 ----- 0110011", F::r, K::multiply_high, any,
         [](E& e) { e.set_high_product(e.signed1(), e.signed2()); }},
        {"mulhsu",   "0000001 ----- ----- 010 ----- 0110011", F::r, K::multiply_high, any,
         [](E& e) { e.set_high_product(e.signed1(), e.rs2()); }},
        {"mulhu",    "0000001 ----- ----- 011 ----- 0110011", F::r, K::multiply_high, any,
         [](E& e) { e.set_high_product(e.rs1(), e.rs2()); }},
        {"div",      "0000001 ----- ----- 100 ----- 0110011", F::r, K::divide, any,
         [](E& e) { e.set_quotient(e.signed1(), e.signed2()); }},
        {"divu",     "0000001 ----- ----- 101 ----- 0110011", F::r, K::divide, any,
         [](E& e) { e.set_quotient(e.rs1(), e.rs2()); }},
        {"rem",      "0000001 ----- ----- 110 ----- 0110011", F::r, K::divide, any,
         [](E& e) { e.set_remainder(e.signed1(), e.signed2()); }},
        {"remu",     "0000001 ----- ----- 111 ----- 0110011", F::r, K::divide, any,
         [](E& e) { e.set_remainder(e.rs1(), e.rs2()); }},
        {"mulw",     "0000001 ----- ----- 000 ----- 0111011", F::r, K::multiply, rv64,
         [](E& e) { e.set_word(e.rs1() * e.rs2()); }},
        {"divw",     "0000001 ----- ----- 100 ----- 0111011", F::r, K::divide, rv64,
         [](E& e) { e.set_quotient(e.signed_word1(), e.signed_word2()); }},
        {"divuw",    "0000001 ----- ----- 101 ----- 0111011", F::r, K::divide, rv64,
         [](E& e) { e.set_quotient(e.word1(), e.word2()); }},
        {"remw",     "0000001 ----- ----- 110 ----- 0111011", F::r, K::divide, rv64,
         [](E& e) { e.set_remainder(e.signed_word1(), e.signed_word2()); }},
        {"remuw",    "0000001 ----- ----- 111 ----- 0111011", F::r, K::divide, rv64,
         [](E& e) { e.set_remainder(e.word1(), e.word2()); }},

        // A
        {"lr.w",     "00010-- 00000 ----- 010 ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.template load_reserved<std::int32_t>(); }},
        {"sc.w",     "00011-- ----- ----- 010 ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.template store_conditional<std::int32_t>(); }},
        {"lr.d",     "00010-- 00000 ----- 011 ----- 0101111", F::r, K::atomic, rv64,
         [](E& e) { e.template load_reserved<std::int64_t>(); }},
        {"sc.d",     "00011-- ----- ----- 011 ----- 0101111", F::r, K::atomic, rv64,
         [](E& e) { e.template store_conditional<std::int64_t>(); }},
        {"amoswap",  "00001-- ----- ----- 01- ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.atomic([](auto, auto b) { return b; }); }},
        {"amoadd",   "00000-- ----- ----- 01- ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.atomic(std::plus()); }},
        {"amoxor",   "00100-- ----- ----- 01- ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.atomic(std::bit_xor()); }},
        {"amoand",   "01100-- ----- ----- 01- ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.atomic(std::bit_and()); }},
        {"amoor",    "01000-- ----- ----- 01- ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.atomic(std::bit_or()); }},
        {"amomin",   "10000-- ----- ----- 01- ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.template atomic<true>([](auto a, auto b) { return std::min(a, b); }); }},
        {"amomax",   "10100-- ----- ----- 01- ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.template atomic<true>([](auto a, auto b) { return std::max(a, b); }); }},
        {"amominu",  "11000-- ----- ----- 01- ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.atomic([](auto a, auto b) { return std::min(a, b); }); }},
        {"amomaxu",  "11100-- ----- ----- 01- ----- 0101111", F::r, K::atomic, any,
         [](E& e) { e.atomic([](auto a, auto b) { return std::max(a, b); }); }},

        // Zicsr, Zifencei and machine mode
        {"csrrw",    "------- ----- ----- 001 ----- 1110011", F::i, K::system, any,
         [](E& e) { e.csr_write(e.rs1()); }},
        {"csrrwi",   "------- ----- ----- 101 ----- 1110011", F::csr_immediate, K::system, any,
         [](E& e) { e.csr_write(e.csr_immediate()); }},
        {"csrrs",    "------- ----- ----- 010 ----- 1110011", F::i, K::system, any,
         [](E& e) { e.csr_set(e.rs1()); }},
        {"csrrsi",   "------- ----- ----- 110 ----- 1110011", F::csr_immediate, K::system, any,
         [](E& e) { e.csr_set(e.csr_immediate()); }},
        {"csrrc",    "------- ----- ----- 011 ----- 1110011", F::i, K::system, any,
         [](E& e) { e.csr_clear(e.rs1()); }},
        {"csrrci",   "------- ----- ----- 111 ----- 1110011", F::csr_immediate, K::system, any,
         [](E& e) { e.csr_clear(e.csr_immediate()); }},
        {"fence",    "------- ----- ----- 000 ----- 0001111", F::none, K::integer, any,
         [](E& /*e*/) {}},
        {"fence.i",  "------- ----- ----- 001 ----- 0001111", F::none, K::jump, any,
         [](E& e) { e.refetch(); }},
        {"ecall",    "0000000 00000 00000 000 00000 1110011", F::none, K::jump, any,
         [](E& e) { e.trap(Cause::environment_call, 0); }},
        {"ebreak",   "0000000 00001 00000 000 00000 1110011", F::none, K::jump, any,
         [](E& e) { e.breakpoint(); }},
        {"mret",     "0011000 00010 00000 000 00000 1110011", F::none, K::jump, any,
         [](E& e) { e.return_from_trap(); }},
        {"wfi",      "0001000 00101 00000 000 00000 1110011", F::none, K::jump, any,
         [](E& e) { e.wait_for_interrupt(); }},

        // Multi-precision arithmetic on an accumulator of three words, in custom-1
        {"mac",      "0000000 ----- ----- 000 00000 0101011", F::r, K::multiply_add, ise,
         [](E& e) { e.accumulate_product(e.rs1(), e.rs2()); }},
        {"addc",     "0000000 ----- ----- 001 ----- 0101011", F::r, K::carry, ise,
         [](E& e) { e.accumulate(e.rs1()); e.accumulate(e.rs2()); e.shift_out(); }},
        {"subc",     "0000000 ----- ----- 010 ----- 0101011", F::r, K::carry, ise,
         [](E& e) { e.accumulate(e.rs1()); e.deduct(e.rs2()); e.shift_out(); }},
        {"acclo",    "0000000 00000 00000 011 ----- 0101011", F::r, K::carry, ise,
         [](E& e) { e.set(e.accumulator_low()); }},

        // To the coprocessor, in custom-0. As in Rocket's RoCC, funct3 tells whether rd, rs1 and rs2 are used.
        {"command",  "------- ----- ----- --- ----- 0001011", F::r, K::command, link,
         [](E& e) { e.command(); }},

        // The vector unit, in custom-2
        {"vadd",     "0000000 ----- ----- 000 ----- 1011011", F::none, K::vector, lanes,
         [](E& e) { e.vector().binary(std::plus()); }},
        {"vsub",     "0000001 ----- ----- 000 ----- 1011011", F::none, K::vector, lanes,
         [](E& e) { e.vector().binary(std::minus()); }},
        {"vand",     "0000010 ----- ----- 000 ----- 1011011", F::none, K::vector, lanes,
         [](E& e) { e.vector().binary(std::bit_and()); }},
        {"vxor",     "0000011 ----- ----- 000 ----- 1011011", F::none, K::vector, lanes,
         [](E& e) { e.vector().binary(std::bit_xor()); }},
        {"vsll",     "000000- ----- ----- 001 ----- 1011011", F::none, K::vector, lanes,
         [](E& e) { e.vector().shift([](std::uint64_t a, unsigned by) { return a << by; }); }},
        {"vsrl",     "000001- ----- ----- 001 ----- 1011011", F::none, K::vector, lanes,
         [](E& e) { e.vector().shift([](std::uint64_t a, unsigned by) { return a >> by; }); }},
        {"vsra",     "000010- ----- ----- 001 ----- 1011011", F::none, K::vector, lanes,
         [](E& e) { e.vector().shift([](std::int64_t a, unsigned by) { return a >> by; }); }},
        {"vmaclo",   "-----00 ----- ----- 010 ----- 1011011", F::none, K::vector_multiply, lanes,
         [](E& e) { e.vector().template multiply_add</*high=*/false>(); }},
        {"vmachi",   "-----01 ----- ----- 010 ----- 1011011", F::none, K::vector_multiply, lanes,
         [](E& e) { e.vector().template multiply_add</*high=*/true>(); }},
        {"vload",    "------- ----- ----- 011 ----- 1011011", F::address, K::vector, lanes,
         [](E& e) { e.vector().template transfer_register</*stores=*/false>(); }},
        {"vstore",   "------- ----- ----- 100 ----- 1011011", F::address, K::vector, lanes,
         [](E& e) { e.vector().template transfer_register</*stores=*/true>(); }},
        {"vsplat",   "------- ----- ----- 101 ----- 1011011", F::address, K::vector, lanes,
         [](E& e) { e.vector().broadcast(); }},
        {"vgather",  "00----- ----- ----- 110 ----- 1011011", F::lane, K::vector, lanes,
         [](E& e) { e.vector().template transfer_lane</*stores=*/false>(); }},
        {"vscatter", "01----- ----- ----- 110 ----- 1011011", F::lane, K::vector, lanes,
         [](E& e) { e.vector().template transfer_lane</*stores=*/true>(); }},
        {"vlanes",   "0000000 00000 ----- 111 ----- 1011011", F::r, K::vector, lanes,
         [](E& e) { e.set(e.vector().activate()); }},

        // Whatever is left
        {"illegal",  "------- ----- ----- --- ----- -------", F::none, K::jump, any,
         [](E& e) { e.illegal(); }},
    }};
    // clang-format on
};

}  // namespace isovp::riscv
