// The A64 instructions that branch and control the core, and the names of those that this model lacks.
#include "platform/cpu/aarch64/execution.h"

namespace isovp::cpu::aarch64 {
namespace control {
namespace {

// ---- Formats

template <unsigned Fields::*offset, unsigned width>
bool decode_target(Fields& f) {
    f.imm = f.pc + 4 * arm::sign_extend(f.*offset, width);
    return true;
}

template <unsigned Fields::*immediate>
bool decode_immediate(Fields& f) {
    f.imm = f.*immediate;
    return true;
}

constexpr Format far_target{"<label>", decode_target<&Fields::imm26, 26>};
constexpr Format near_target{"<label>", decode_target<&Fields::imm19, 19>};
constexpr Format zero_test{"<Rt>, <label>", decode_target<&Fields::imm19, 19>};
constexpr Format bit_test{"<Xt>, <bit>, <label>", decode_target<&Fields::imm14, 14>};
constexpr Format register_target{"<Xn>"};
constexpr Format call_number{"<imm>", decode_immediate<&Fields::imm16>};
constexpr Format pstate_bits{"<imm>", decode_immediate<&Fields::imm4>};
constexpr Format block_address{"<Xt>"};
constexpr Format to_system{"<systemreg>, <Xt>"};
constexpr Format from_system{"<Xt>, <systemreg>"};

// ---- Branches

void branch(Execution& e) { e.r.jump(e.imm, Transfer::jump); }
void branch_to_register(Execution& e) { e.r.jump(e.X(e.Rn, 64), Transfer::indirect_jump); }

void call(Execution& e, const Value& target) {
    e.set_X(lr, e.pc + 4);
    e.r.jump(target, Transfer::call);
}

void branch_with_link(Execution& e) { call(e, e.imm); }
void branch_with_link_to_register(Execution& e) { call(e, e.X(e.Rn, 64)); }

void branch_if(Execution& e) { e.r.branch(e.condition_holds(), e.imm, 0); }

/// With `op`, it branches unless the value is 0.
void branch_on_zero(Execution& e, const Value& value) {
    e.r.branch(e.op != 0 ? value != 0 : value == 0, e.imm, 0);
}
void compare_and_branch(Execution& e) { branch_on_zero(e, e.X(e.Rt)); }
void test_and_branch(Execution& e) {
    branch_on_zero(e, e.X(e.Rt, 32U << e.b5) & std::uint64_t{1} << (32 * e.b5 + e.b40));
}

// ---- Exceptions

void return_from_exception(Execution& e) {
    e.r.expose(e.r.get(system_cell<elr_el1>), Exposure::jump);
    e.r.expose(e.r.get(system_cell<spsr_el1>) & 0xffff, Exposure::control);
    e.call({{saved_flags}, {arm::nzcv_cells.begin(), arm::nzcv_cells.end()}},
           [](CortexA72& core) { core.return_from_exception(); });
    e.r.end_block(Transfer::return_from_trap);
}

void supervisor_call(Execution& e) {
    e.leave([number = e.imm16](CortexA72& core) {
        core.trap({TrapEvent::Kind::other, ExceptionClass::supervisor_call, number, "supervisor call"});
    });
}

void breakpoint(Execution& e) {
    e.r.block().instructions.back().breaks = true;
    e.leave([number = e.imm16](CortexA72& core) {
        core.trap({TrapEvent::Kind::breakpoint, ExceptionClass::breakpoint, number, "breakpoint"});
    });
}

void undefined(Execution& e) {
    e.leave([](CortexA72& core) { core.undefined(); });
}

void semihosting_call(Execution& e) {
    e.r.expose(e.X(0, 32), Exposure::control);
    e.r.expose(e.X(1, 64), Exposure::address);
    const auto call_host = [](CortexA72& core) {
        const auto result =
            core.environment().semihost(static_cast<std::uint32_t>(core.cell(0)), core.cell(1));
        if (!result) return core.undefined();
        core.cell(0) = *result;
        core.recheck_interrupts();
    };
    e.leave(call_host, {{0, 1}, {0}});
}

/// As on QEMU's board, the firmware below EL1 offers the call of PSCI that switches the system off.
void hypervisor_call(Execution& e) {
    const auto call_firmware = [](CortexA72& core) {
        constexpr std::uint32_t system_off = 0x84000008;
        if (static_cast<std::uint32_t>(core.cell(0)) != system_off)
            return core.unsupported("hvc for anything but SYSTEM_OFF of PSCI");
        core.environment().semihost(power_off_call, 0);
    };
    e.leave(call_firmware, {{0}, {}});
}

/// For an instruction that the real core has.
void lacking(Execution& e) {
    e.leave([name = e.row->name](CortexA72& core) { core.unsupported(name); });
}

// ---- Hints, barriers and caches

void nothing(Execution& /*e*/) {}
void synchronize(Execution& e) { e.r.end_block(); }
void clear_exclusive(Execution& e) { e.r.set(exclusive_address, no_exclusive_address); }

void wait_for_interrupt(Execution& e) {
    e.leave([](CortexA72& core) { core.fall_asleep(); });
}

void zero_block(Execution& e) {
    constexpr unsigned block_bytes = 64;  // as DCZID_EL0 says
    const Value start = e.X(e.Rt, 64) & ~std::uint64_t{block_bytes - 1};
    for (unsigned offset = 0; offset < block_bytes; offset += 8) e.store(start + offset, 0, {8, 8});
}

/// There are no caches here, but a real core's show which line was meant.
void maintain_cache(Execution& e) { e.r.expose(e.X(e.Rt, 64), Exposure::address); }

void invalidate_code(Execution& e) {
    maintain_cache(e);
    e.leave([](CortexA72& core) { core.forget_code(); });
}

void invalidate_translations(Execution& e) {
    maintain_cache(e);
    e.call({}, [](CortexA72& core) { core.reload_translations(); });
}

// ---- System registers

template <unsigned number>
void change_pstate(Execution& e, std::uint64_t cleared, std::uint64_t set) {
    e.leave([=](CortexA72& core) {
        core.write_system(system_register<number>, (core.cell(system_cell<number>) & ~cleared) | set);
    });
}

void select_stack(Execution& e) { change_pstate<spsel>(e, 1, e.imm); }
void mask_interrupts(Execution& e) { change_pstate<daif>(e, 0, e.imm << 6); }
void unmask_interrupts(Execution& e) { change_pstate<daif>(e, e.imm << 6, 0); }

/// Null if the instruction traps.
const SystemRegister* reachable_register(Execution& e, bool write) {
    const SystemRegister* found = find_system_register(e.systemreg);
    if (found == nullptr || !(write ? found->is_writable() : found->is_readable())) {
        undefined(e);
        return nullptr;
    }
    if ((found->number == fp_control || found->number == fp_status) && !e.has_fpu()) {
        e.trap_disabled_fpu();
        return nullptr;
    }
    if (found->number == sp_el0)
        e.r.call_if(e.r.get(system_cell<spsel>) == 0, 0,
                    [&core = e.core](std::uint64_t /*argument*/) { core.undefined(); });
    return found;
}

void read_system_register(Execution& e) {
    if (is_reserved_identification(e.systemreg)) return e.set_X(e.Rt, 0);
    const SystemRegister* source = reachable_register(e, false);
    if (source == nullptr) return;
    if (source->number == nzcv) return e.set_X(e.Rt, arm::nzcv(e.r) << flags_position);
    if (source->number == spsr_el1)
        return e.set_X(e.Rt, e.r.get(source->cell()) | (e.r.get(saved_flags) & flags_field));
    if (source->home == Home::data || source->home == Home::control)
        return e.set_X(e.Rt, e.r.get(source->cell()));
    const Cell target = e.Rt == 31 ? cells::discard : e.Rt;
    e.call({{source->number == fp_status ? Cell{fpsr} : source->cell()}, {target}},
           [=](CortexA72& core) { core.cell(target) = core.read_system(*source); });
}

// All but the flags may change what the next instructions do, so they end the block.
void write_system_register(Execution& e) {
    const SystemRegister* target = reachable_register(e, true);
    if (target == nullptr) return;
    const Value value = e.X(e.Rt, 64);
    if (target->number == nzcv) return arm::set_nzcv(e.r, value >> flags_position);
    if (target->number == spsr_el1) e.r.set(saved_flags, value);
    if (target->home == Home::data) {
        e.r.set(target->cell(), value & target->writable_bits);
        return e.r.end_block();
    }
    const Cell source = e.Rt == 31 ? cells::zero : e.Rt;
    if (target->number != fp_status) e.r.expose(value, Exposure::control);
    e.leave([=](CortexA72& core) { core.write_system(*target, core.cell(source)); },
            {{source}, {target->number == fp_status ? Cell{fpsr} : cells::discard}});
}

}  // namespace
}  // namespace control

std::vector<Row> control_rows() {
    using namespace control;
    constexpr Unit sys = Unit::system;
    // clang-format off
    return {
        {"b",        "000101 imm26",                          far_target, Unit::jump,
         branch},
        {"bl",       "100101 imm26",                          far_target, Unit::jump,
         branch_with_link},
        {"b.<cond>", "01010100 imm19 0 cond",                 near_target, Unit::branch,
         branch_if},
        {"cbz",      "sf 011010 op=0 imm19 Rt",               zero_test, Unit::branch,
         compare_and_branch},
        {"cbnz",     "sf 011010 op=1 imm19 Rt",               zero_test, Unit::branch,
         compare_and_branch},
        {"tbz",      "b5 011011 op=0 b40 imm14 Rt",           bit_test, Unit::branch,
         test_and_branch},
        {"tbnz",     "b5 011011 op=1 b40 imm14 Rt",           bit_test, Unit::branch,
         test_and_branch},
        {"br",       "1101011 0000 11111 000000 Rn 00000",    register_target, Unit::jump,
         branch_to_register},
        {"blr",      "1101011 0001 11111 000000 Rn 00000",    register_target, Unit::jump,
         branch_with_link_to_register},
        {"ret",      "1101011 0010 11111 000000 Rn 00000",    register_target, Unit::jump,
         branch_to_register},
        {"eret",     "1101011 0100 11111 000000 11111 00000", no_operands, Unit::jump,
         return_from_exception},

        {"svc", "11010100 000 imm16 00001",                  call_number, sys, supervisor_call},
        {"hvc", "11010100 000 imm16 00010",                  call_number, sys, hypervisor_call},
        {"brk", "11010100 001 imm16 00000",                  call_number, sys, breakpoint},
        {"hlt", "11010100 010 imm16=1111000000000000 00000", call_number, sys, semihosting_call},
        {"hlt", "11010100 010 imm16 00000",                  call_number, sys, undefined},

        {"wfi",          "1101010100 0 00 011 0010 0000 011 11111",    no_operands, sys, wait_for_interrupt},
        {"nop",          "1101010100 0 00 011 0010 ---- --- 11111",    no_operands, Unit::integer, nothing},
        {"clrex",        "1101010100 0 00 011 0011 ---- 010 11111",    no_operands, sys, clear_exclusive},
        {"dsb",          "1101010100 0 00 011 0011 ---- 100 11111",    no_operands, sys, nothing},
        {"dmb",          "1101010100 0 00 011 0011 ---- 101 11111",    no_operands, sys, nothing},
        {"isb",          "1101010100 0 00 011 0011 ---- 110 11111",    no_operands, sys, synchronize},
        {"msr spsel,",   "1101010100 0 00 000 0100 imm4 101 11111",    pstate_bits, sys, select_stack},
        {"msr daifset,", "1101010100 0 00 011 0100 imm4 110 11111",    pstate_bits, sys, mask_interrupts},
        {"msr daifclr,", "1101010100 0 00 011 0100 imm4 111 11111",    pstate_bits, sys, unmask_interrupts},
        {"dc zva,",      "1101010100 0 01 011 0111 0100 001 Rt",       block_address, sys, zero_block},
        {"ic",           "1101010100 0 01 0-- 0111 0-01 00- Rt",       no_operands, sys, invalidate_code},
        {"at",           "1101010100 0 01 0-- 0111 1000 --- Rt",       no_operands, sys, lacking},
        {"dc",           "1101010100 0 01 0-- 0111 ---- --- Rt",       no_operands, sys, maintain_cache},
        {"tlbi",         "1101010100 0 01 000 1000 ---- --- Rt",       no_operands, sys, invalidate_translations},
        {"msr",          "1101010100 0 systemreg=1--------------- Rt", to_system, sys, write_system_register},
        {"mrs",          "1101010100 1 systemreg=1--------------- Rt", from_system, sys, read_system_register},

        {"crc32",     "sf 00 11010110 Rm 0100 size Rn Rd",         no_operands, sys, lacking},
        {"crc32c",    "sf 00 11010110 Rm 0101 size Rn Rd",         no_operands, sys, lacking},
        {"aese",      "01001110 00101000 010010 Rn Rd",            no_operands, sys, lacking},
        {"aesd",      "01001110 00101000 010110 Rn Rd",            no_operands, sys, lacking},
        {"aesmc",     "01001110 00101000 011010 Rn Rd",            no_operands, sys, lacking},
        {"aesimc",    "01001110 00101000 011110 Rn Rd",            no_operands, sys, lacking},
        {"sha1c",     "01011110 000 Rm 000000 Rn Rd",              no_operands, sys, lacking},
        {"sha1p",     "01011110 000 Rm 000100 Rn Rd",              no_operands, sys, lacking},
        {"sha1m",     "01011110 000 Rm 001000 Rn Rd",              no_operands, sys, lacking},
        {"sha1su0",   "01011110 000 Rm 001100 Rn Rd",              no_operands, sys, lacking},
        {"sha256h",   "01011110 000 Rm 010000 Rn Rd",              no_operands, sys, lacking},
        {"sha256h2",  "01011110 000 Rm 010100 Rn Rd",              no_operands, sys, lacking},
        {"sha256su1", "01011110 000 Rm 011000 Rn Rd",              no_operands, sys, lacking},
        {"sha1h",     "01011110 00101000 000010 Rn Rd",            no_operands, sys, lacking},
        {"sha1su1",   "01011110 00101000 000110 Rn Rd",            no_operands, sys, lacking},
        {"sha256su0", "01011110 00101000 001010 Rn Rd",            no_operands, sys, lacking},
        {"pmull of 64 bits", "0 Q 001110 111 Rm 111000 Rn Rd",     no_operands, sys, lacking},
        {"frecpe",    "0 Q 0 0 1110 1 sz 100001 110110 Rn Rd",     no_operands, sys, lacking},
        {"frecpe",    "0 1 0 1 1110 1 sz 100001 110110 Rn Rd",     no_operands, sys, lacking},
        {"frsqrte",   "0 Q 1 0 1110 1 sz 100001 110110 Rn Rd",     no_operands, sys, lacking},
        {"frsqrte",   "0 1 1 1 1110 1 sz 100001 110110 Rn Rd",     no_operands, sys, lacking},
        {"frecpx",    "0 1 0 1 1110 1 sz 100001 111110 Rn Rd",     no_operands, sys, lacking},
        {"fcvtxn",    "0 Q 1 scalar 1110 0 1 100001 011010 Rn Rd", no_operands, sys, lacking},
        {"frecps",    "0 Q 0 0 1110 0 sz 1 Rm 111111 Rn Rd",       no_operands, sys, lacking},
        {"frecps",    "0 1 0 1 1110 0 sz 1 Rm 111111 Rn Rd",       no_operands, sys, lacking},
        {"frsqrts",   "0 Q 0 0 1110 1 sz 1 Rm 111111 Rn Rd",       no_operands, sys, lacking},
        {"frsqrts",   "0 1 0 1 1110 1 sz 1 Rm 111111 Rn Rd",       no_operands, sys, lacking},
        {"fmulx",     "0 Q 0 0 1110 0 sz 1 Rm 110111 Rn Rd",       no_operands, sys, lacking},
        {"fmulx",     "0 1 0 1 1110 0 sz 1 Rm 110111 Rn Rd",       no_operands, sys, lacking},
        {"fmulx",     "0 Q 1 0 1111 1 sz - Rm 1001-0 Rn Rd",       no_operands, sys, lacking},
        {"fmulx",     "0 1 1 1 1111 1 sz - Rm 1001-0 Rn Rd",       no_operands, sys, lacking},
    };
    // clang-format on
}

}  // namespace isovp::cpu::aarch64
