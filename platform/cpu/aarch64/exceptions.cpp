// The exceptions and the interrupts of a Cortex-A72 at EL1.
#include <fmt/format.h>

#include "platform/cpu/aarch64/cortex_a72.h"
#include "platform/cpu/arm/bits.h"
#include "platform/cpu/arm/conditions.h"

namespace isovp::cpu::aarch64 {
namespace {

using TrapKind = TrapEvent::Kind;

/// An estimate: as much as a wrong prediction.
constexpr Cycles exception_cycles = 14;

enum VectorOffset : unsigned {
    synchronous_vector = 0,
    irq_vector = 0x80,
    fiq_vector = 0x100,
    own_stack_vectors = 0x200
};

/// Of ESR_EL1.
enum SyndromeBit : unsigned { external_abort = 0x10, on_write = 1U << 6, long_instruction = 1U << 25 };

std::string_view page_fault_description(Mmu::Status status) {
    switch (status) {
        case Mmu::address_size_fault: return "the MMU's tables hold an address that is too wide for TCR_EL1";
        case Mmu::translation_fault: return "access fault at an address that the MMU does not map";
        case Mmu::access_flag_fault: return "access fault in a page whose access flag is clear";
        case Mmu::permission_fault: return "access fault in a page whose permissions forbid it";
        case Mmu::fault_on_walk: return "a table of the MMU lies in no memory";
        default: return "misaligned access to Device memory";
    }
}

}  // namespace

// ---- Entry and return

// A vector that only jumps to itself handles nothing, so the run stops where the trap can be explained.
std::optional<std::uint64_t> CortexA72::handler_at(unsigned offset) const {
    constexpr std::uint32_t jump_to_itself = 0x14000000;
    const std::uint64_t handler = (cell(system_cell<vbar_el1>) & ~arm::low_bits(11)) +
                                  (cell(system_cell<spsel>) != 0 ? own_stack_vectors : 0U) + offset;
    const std::uint32_t first = read_word(handler).value_or(0);
    return first == 0 || first == jump_to_itself ? std::nullopt : std::optional(handler);
}

void CortexA72::enter_handler(std::uint64_t handler, std::uint64_t return_address) {
    cell(system_cell<elr_el1>) = return_address;
    store_system(system_register<spsr_el1>, read_pstate());
    write_pstate(read_pstate() | all_masked | own_stack);
    if (Instrumentation* follower = instrumentation()) {
        follower->flowed({{arm::nzcv_cells.begin(), arm::nzcv_cells.end()}, {saved_flags}});
        follower->flowed({{}, {system_cell<elr_el1>, system_cell<spsr_el1>}});
    }
    spend(exception_cycles);
    go_to(handler, present_mode());
}

void CortexA72::return_from_exception() {
    const std::uint64_t saved = read_system(system_register<spsr_el1>);
    if ((saved & level_and_width) != el1_in_aarch64) return unsupported("a return to another level than EL1");
    if ((saved & illegal_state) != 0) return unsupported("the illegal execution state (IL of SPSR_EL1)");
    write_pstate(saved);
    cell(exclusive_address) = no_exclusive_address;
    spend(exception_cycles);
    return_to(cell(system_cell<elr_el1>), present_mode());
}

// ---- Interrupts

bool CortexA72::may_be_interrupted() const {
    return (~cell(system_cell<daif>) & (irq_masked | fiq_masked)) != 0;
}

Cycles CortexA72::unmasked_from(unsigned line) const {
    const bool masked = (cell(system_cell<daif>) & (line == fiq_line ? fiq_masked : irq_masked)) != 0;
    return masked ? never : environment().pending_from(line, cycles());
}

Cycles CortexA72::next_interrupt() { return std::min(unmasked_from(irq_line), unmasked_from(fiq_line)); }

Cycles CortexA72::wake_time() {
    return std::min(environment().pending_from(irq_line, cycles()),
                    environment().pending_from(fiq_line, cycles()));
}

void CortexA72::take_interrupt() {
    const unsigned vector = unmasked_from(fiq_line) <= cycles() ? fiq_vector : irq_vector;
    // A trap's code has 8 bits, and the classes of ESR_EL1 take the low 6.
    announce({TrapKind::interrupt, pc(), vector == irq_vector ? irq_masked : fiq_masked, "interrupt", pc(),
              "ELR_EL1"});
    if (const std::optional<std::uint64_t> handler = handler_at(vector)) return enter_handler(*handler, pc());
    stop({"trap",
          fmt::format("unhandled trap at pc {:#x}: an interrupt has no handler; point VBAR_EL1 to one", pc()),
          pc(), TrapKind::other});
}

// ---- Synchronous exceptions

void CortexA72::trap(const Exception& exception) {
    const Decoded& instruction = abandon();
    const auto code = static_cast<unsigned>(exception.exception_class);
    const unsigned syndrome = code << 26 | long_instruction | exception.detail;
    announce({exception.kind, instruction.pc, code, exception.description,
              exception.address.value_or(syndrome), exception.address ? "FAR_EL1" : "ESR_EL1"});
    const std::optional<std::uint64_t> handler = handler_at(synchronous_vector);
    if (!handler || *handler == instruction.pc) {
        const std::string address =
            exception.address ? fmt::format(", FAR_EL1 {:#x}", *exception.address) : "";
        return stop({"trap",
                     fmt::format("unhandled trap at pc {:#x}: {} (ESR_EL1 {:#x}{})", instruction.pc,
                                 exception.description, syndrome, address),
                     instruction.pc, exception.kind, listing_of(instruction)});
    }
    cell(system_cell<esr_el1>) = syndrome;
    if (exception.address) cell(system_cell<far_el1>) = *exception.address;
    enter_handler(*handler,
                  instruction.pc + (exception.exception_class == ExceptionClass::supervisor_call ? 4 : 0));
}

void CortexA72::unsupported(std::string_view what, std::string_view remedy) {
    const Decoded& instruction = abandon();
    stop({"unsupported",
          fmt::format("the firmware uses {} at pc {:#x}, which isovp's cortex-a72 lacks; {}", what,
                      instruction.pc, remedy),
          instruction.pc, std::nullopt, listing_of(instruction)});
}

void CortexA72::undefined() {
    trap({TrapKind::illegal_instruction, ExceptionClass::unknown, 0, "undefined instruction"});
}

// A page may become valid with no `tlbi`, so the failure is not kept among the blocks.
void CortexA72::fault_fetch() {
    const std::uint64_t address = pc();
    if (address % 4 != 0)
        return trap({TrapKind::misaligned_access, ExceptionClass::misaligned_pc, 0,
                     "jump to a misaligned address", address});
    if (!mmu_.forbids(address, {Mmu::Use::fetch}))
        return trap({TrapKind::access_fault, ExceptionClass::instruction_abort, external_abort,
                     "instruction access fault", address});
    forget_code();
    fault_page(address, {Mmu::Use::fetch});
}

void CortexA72::fault_stack() {
    trap({TrapKind::misaligned_access, ExceptionClass::misaligned_sp, 0,
          "access through a stack pointer that is no multiple of 16"});
}

void CortexA72::fault_alignment(std::uint64_t address, bool write) {
    trap({TrapKind::misaligned_access, ExceptionClass::data_abort,
          Mmu::alignment_fault | (write ? on_write : 0U),
          mmu_.is_on() ? "misaligned access"
                       : "misaligned access with the MMU off, when all memory is Device memory",
          address});
}

void CortexA72::fault_page(std::uint64_t address, const Mmu::Request& request) {
    const Mmu::Refusal refusal =
        mmu_.forbids(address, request).value_or(Mmu::Refusal{address, Mmu::translation_fault});
    if (refusal.mapped_to)
        return unsupported(
            fmt::format("the MMU to translate {:#x} to {:#x}", refusal.address, *refusal.mapped_to),
            "map each address to itself");
    trap({refusal.status == Mmu::alignment_fault ? TrapKind::misaligned_access : TrapKind::access_fault,
          request.use == Mmu::Use::fetch ? ExceptionClass::instruction_abort : ExceptionClass::data_abort,
          (refusal.status + refusal.level) | (request.use == Mmu::Use::store ? on_write : 0U),
          page_fault_description(refusal.status), refusal.address});
}

// ---- Accesses

void CortexA72::misaligned_access(const MicroOp& access, std::uint64_t address) {
    fault_alignment(address, access.kind == MicroOp::Kind::store);
}

// In the mode `checks_pages` the instruction has asked the MMU itself.
Cycles CortexA72::access_outside(std::uint64_t address, std::uint64_t& value, unsigned size, bool write) {
    const auto bytes = static_cast<std::uint8_t>(size);
    const Mmu::Request request{write ? Mmu::Use::store : Mmu::Use::load, bytes, bytes};
    refused_access_ =
        !guards_main_memory_ && mmu_.forbids(address, request) ? std::optional(request) : std::nullopt;
    return refused_access_ ? never : Processor::access_outside(address, value, size, write);
}

void CortexA72::fault_access(std::uint64_t address, bool write) {
    if (refused_access_) return fault_page(address, *refused_access_);
    trap({TrapKind::access_fault, ExceptionClass::data_abort, external_abort | (write ? on_write : 0U),
          write ? "store access fault" : "load access fault", address});
}

}  // namespace isovp::cpu::aarch64
