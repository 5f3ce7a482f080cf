// The A64 instructions that branch and control the core, and the names of those that this model lacks.
#include "platform/cpu/aarch64/instructions.h"

namespace isovp::aarch64 {
namespace {

constexpr unsigned semihosting_halt = 0xf000;
constexpr unsigned daif_register = system_register(3, 3, 4, 2, 1);
constexpr unsigned stack_selector = system_register(3, 0, 4, 2, 0);
constexpr unsigned zeroed_bytes = 64;

template <unsigned width>
bool relative(Op& op) {
    op.imm = op.pc + 4 * sign_extend(op.imm, width);
    return true;
}

void call(CortexA72& c, const Op& o, std::uint64_t target) {
    c.next_pc = target;
    c.r[lr] = o.pc + 4;
}

void halt_or_semihost(CortexA72& c, const Op& o) {
    const auto result = o.imm == semihosting_halt ? c.semihost(o, c.r[0] & 0xffffffff, c.r[1]) : std::nullopt;
    if (!result) CortexA72::undefined(o);
    c.r[0] = *result;
}

/// As on QEMU's board, the firmware below EL1 offers the call of PSCI that switches the system off.
void call_hypervisor(CortexA72& c, const Op& o) {
    constexpr std::uint32_t system_off = 0x84000008;
    if (static_cast<std::uint32_t>(c.r[0]) != system_off)
        c.unsupported(o, "hvc for anything but SYSTEM_OFF of PSCI");
    c.semihost(o, power_off_call, 0);
}

void zero_block(CortexA72& c, const Op& o) {
    for (unsigned i = 0; i < zeroed_bytes; i += 8)
        c.store<std::uint64_t>(o, (c.r[o.n] & ~low_bits(6)) + i, 0);
}

}  // namespace

std::vector<Encoding> control_encodings() {
    using C = CortexA72;
    using Kind = TrapEvent::Kind;
    constexpr K sys = K::system;
    // clang-format off
    const arm::Semantics nothing = fast([](C& /*c*/, const Op& /*o*/) {});
    const arm::Semantics br = fast([](C& c, const Op& o) { c.next_pc = c.r[o.n]; });
    const arm::Semantics mrs = rare([](C& c, const Op& o) { c.r[o.d] = c.read_system(o, bits(o.word, 20, 5)); });
    const arm::Semantics msr = rare([](C& c, const Op& o) { c.write_system(o, bits(o.word, 20, 5), c.r[o.n]); });
    const auto lacking = [](std::string_view name) {
        return Operation{name, sys, rare([](C& c, const Op& o) { c.unsupported(o, std::string(o.operation->syntax)); }), ends_block};
    };

    return {
        {"000101 iiiiiiiiiiiiiiiiiiiiiiiiii", {"b $j", K::jump, fast([](C& c, const Op& o) { c.next_pc = o.imm; })}, relative<26>},
        {"100101 iiiiiiiiiiiiiiiiiiiiiiiiii", {"bl $j;=RR", K::jump, fast([](C& c, const Op& o) { call(c, o, o.imm); }), calls}, relative<26>},
        {"01010100 iiiiiiiiiiiiiiiiiii 0cccc", {"b.$c $j", K::branch, fast([](C& c, const Op& o) { if (c.flags.holds(o.c)) c.next_pc = o.imm; })}, relative<19>},
        {"q011010u iiiiiiiiiiiiiiiiiii nnnnn", {"cb$B %rn, $j", K::branch, fast([](C& c, const Op& o) { if (((c.r[o.n] & low_bits(32U << o.q)) != 0) == (o.u != 0)) c.next_pc = o.imm; })}, relative<19>},
        {"k011011u kkkkk iiiiiiiiiiiiii nnnnn", {"tb$B %xn, $k, $j", K::branch, fast([](C& c, const Op& o) { if ((c.r[o.n] >> o.k & 1) == o.u) c.next_pc = o.imm; })}, relative<14>},
        {"1101011 0000 11111 000000 nnnnn 00000", {"br %xn", K::jump, br}},
        {"1101011 0001 11111 000000 nnnnn 00000", {"blr %xn;=RR", K::jump, fast([](C& c, const Op& o) { call(c, o, c.r[o.n]); }), calls}},
        {"1101011 0010 11111 000000 nnnnn 00000", {"ret %xn", K::jump, br}},
        {"1101011 0100 11111 000000 11111 00000", {"eret", K::jump, rare([](C& c, const Op& o) { c.return_from_exception(o); }), leaves_handler}},

        {"11010100 000 iiiiiiiiiiiiiiii 00001", {"svc $i", sys, rare([](C& /*c*/, const Op& o) { throw arm::Trap{&o, Kind::other, "supervisor call", o.word, syndrome_of(supervisor_call, o.imm)}; }), ends_block}},
        {"11010100 000 iiiiiiiiiiiiiiii 00010", {"hvc $i", sys, rare([](C& c, const Op& o) { call_hypervisor(c, o); }), ends_block}},
        {"11010100 001 iiiiiiiiiiiiiiii 00000", {"brk $i", sys, rare([](C& /*c*/, const Op& o) { throw arm::Trap{&o, Kind::breakpoint, "breakpoint", o.word, syndrome_of(breakpoint, o.imm)}; }), ends_block}},
        {"11010100 010 iiiiiiiiiiiiiiii 00000", {"hlt $i;=XX", sys, rare([](C& c, const Op& o) { halt_or_semihost(c, o); }), ends_block}},
        {"1101010100 0 00 011 0010 0000 011 11111", {"wfi", sys, rare([](C& c, const Op& /*o*/) { c.fall_asleep(); }), ends_block}},
        {"1101010100 0 00 011 0010 ---- --- 11111", {"nop", K::integer, nothing}},
        {"1101010100 0 00 011 0011 ---- 010 11111", {"clrex", sys, rare([](C& c, const Op& /*o*/) { c.exclusive.reset(); })}},
        {"1101010100 0 00 011 0011 ---- 100 11111", {"dsb", sys, nothing}},
        {"1101010100 0 00 011 0011 ---- 101 11111", {"dmb", sys, nothing}},
        {"1101010100 0 00 011 0011 ---- 110 11111", {"isb", sys, nothing, ends_block}},
        {"1101010100 0 00 000 0100 iiii 101 11111", {"msr spsel, $i", sys, rare([](C& c, const Op& o) { c.write_system(o, stack_selector, o.imm); }), ends_block}},
        {"1101010100 0 00 011 0100 iiii 110 11111", {"msr daifset, $i", sys, rare([](C& c, const Op& o) { c.write_system(o, daif_register, c.read_system(o, daif_register) | o.imm << 6); }), ends_block}},
        {"1101010100 0 00 011 0100 iiii 111 11111", {"msr daifclr, $i", sys, rare([](C& c, const Op& o) { c.write_system(o, daif_register, c.read_system(o, daif_register) & ~(o.imm << 6)); }), ends_block}},
        {"1101010100 0 01 011 0111 0100 001 nnnnn", {"dc zva, %xn", sys, rare([](C& c, const Op& o) { zero_block(c, o); })}},
        {"1101010100 0 01 0-- 0111 0-01 00- nnnnn", {"ic;%xn", sys, rare([](C& c, const Op& /*o*/) { c.drop_blocks(); }), ends_block}},
        {"1101010100 0 01 0-- 0111 1000 --- -----", lacking("at")},
        {"1101010100 0 01 0-- 0111 ---- --- -----", {"dc", sys, nothing}},
        {"1101010100 0 01 000 1000 ---- --- -----", {"tlbi", sys, nothing}},
        {"1101010100 0 11 011 0100 0010 000 nnnnn", {"msr $y, %xn;=FF", sys, msr}},
        {"1101010100 1 11 011 0100 0010 000 ddddd", {"mrs =xd, $y;%FF", sys, mrs}},
        {"1101010100 0 1- --- ---- ---- --- nnnnn", {"msr $y, %xn", sys, msr, ends_block}},
        {"1101010100 1 1- --- ---- ---- --- ddddd", {"mrs =xd, $y", sys, mrs}},

        {"-0011010 110----- 0100---- --------", lacking("crc32")},
        {"-0011010 110----- 0101---- --------", lacking("crc32c")},
        {"01001110 00101000 010010-- --------", lacking("aese")},
        {"01001110 00101000 010110-- --------", lacking("aesd")},
        {"01001110 00101000 011010-- --------", lacking("aesmc")},
        {"01001110 00101000 011110-- --------", lacking("aesimc")},
        {"01011110 000----- 000000-- --------", lacking("sha1c")},
        {"01011110 000----- 000100-- --------", lacking("sha1p")},
        {"01011110 000----- 001000-- --------", lacking("sha1m")},
        {"01011110 000----- 001100-- --------", lacking("sha1su0")},
        {"01011110 000----- 010000-- --------", lacking("sha256h")},
        {"01011110 000----- 010100-- --------", lacking("sha256h2")},
        {"01011110 000----- 011000-- --------", lacking("sha256su1")},
        {"01011110 00101000 000010-- --------", lacking("sha1h")},
        {"01011110 00101000 000110-- --------", lacking("sha1su1")},
        {"01011110 00101000 001010-- --------", lacking("sha256su0")},
        {"0-001110 111----- 111000-- --------", lacking("pmull of 64 bits")},
        {"0-001110 1-100001 110110-- --------", lacking("frecpe")},
        {"01011110 1-100001 110110-- --------", lacking("frecpe")},
        {"0-101110 1-100001 110110-- --------", lacking("frsqrte")},
        {"01111110 1-100001 110110-- --------", lacking("frsqrte")},
        {"01011110 1-100001 111110-- --------", lacking("frecpx")},
        {"0-1-1110 01100001 011010-- --------", lacking("fcvtxn")},
        {"0-001110 0-1----- 111111-- --------", lacking("frecps")},
        {"01011110 0-1----- 111111-- --------", lacking("frecps")},
        {"0-001110 1-1----- 111111-- --------", lacking("frsqrts")},
        {"01011110 1-1----- 111111-- --------", lacking("frsqrts")},
        {"0-001110 0-1----- 110111-- --------", lacking("fmulx")},
        {"01011110 0-1----- 110111-- --------", lacking("fmulx")},
        {"0-101111 1------- 1001-0-- --------", lacking("fmulx")},
        {"01111111 1------- 1001-0-- --------", lacking("fmulx")},
    };
    // clang-format on
}

}  // namespace isovp::aarch64
