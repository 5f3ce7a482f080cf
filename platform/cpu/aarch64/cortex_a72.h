// The Cortex-A72: A64 with Advanced SIMD and floating point, at EL1 and with its MMU off.
#pragma once

#include <map>

#include "platform/cpu/arm/floating_point.h"
#include "platform/cpu/arm/processor.h"

namespace isovp::aarch64 {

using arm::Op;

/// An Op has the general registers by these numbers, and the vector registers by their own.
enum Number : RegisterNumber {
    lr = 30,
    sp = 31,
    program_counter = 32,
    cpsr = 33,
    zero = 34,  ///< xzr as a source, and any operand that an encoding lacks
    sink = 35,  ///< xzr as a destination
    v0 = 64,    ///< each has two numbers, for its low half and its high one
    fpsr = v0 + 64,
    fpcr,
};

/// A system register as mrs and msr encode it.
constexpr unsigned system_register(unsigned op0, unsigned op1, unsigned crn, unsigned crm, unsigned op2) {
    return op0 << 14 | op1 << 11 | crn << 7 | crm << 3 | op2;
}

/// No call of semihosting has this number. With it, the core asks its board to switch off.
constexpr std::uint64_t power_off_call = std::uint64_t{1} << 32;

/// The core's one interrupt line.
constexpr unsigned irq_line = 0;

/// The classes of ESR_EL1.
enum ExceptionClass : unsigned {
    trapped_fpu = 0x07,
    supervisor_call = 0x15,
    instruction_abort = 0x21,
    misaligned_pc = 0x22,
    data_abort = 0x25,
    breakpoint = 0x3c
};
constexpr unsigned syndrome_of(ExceptionClass kind, unsigned detail = 0) { return kind << 26 | detail; }

class CortexA72 final : public arm::Processor {
public:
    CortexA72(Environment& environment, std::uint64_t entry)
        : Processor(environment, entry, /*interrupts_within_blocks=*/false) {}

    std::array<std::uint64_t, fpsr> r{};
    arm::FloatingPoint fpu;
    bool saturated = false;                  ///< QC of FPSR
    std::optional<std::uint64_t> exclusive;  ///< the address that the monitor watches

    std::uint64_t* v(unsigned index) { return &r[v0 + 2 * index]; }
    const std::uint64_t* v(unsigned index) const { return &r[v0 + 2 * index]; }
    void set_v(unsigned index, std::uint64_t low, std::uint64_t high = 0) {
        v(index)[0] = low;
        v(index)[1] = high;
    }

    std::uint64_t read_system(const Op& op, unsigned number);
    void write_system(const Op& op, unsigned number, std::uint64_t value);
    void return_from_exception(const Op& op);
    /// For an instruction that the real core lacks too.
    [[noreturn]] void lacks(const Op& op, std::string_view extension) {
        note_missing(extension, op.pc);
        undefined(op);
    }
    /// Stops the run at an instruction that the real core has, but this model lacks.
    [[noreturn]] void unsupported(const Op& op, const std::string& what);

    std::uint64_t read_register(RegisterNumber number) const override;
    std::optional<std::uint64_t> inspect_register(unsigned number) override;
    bool write_register(unsigned number, std::uint64_t value) override;
    bool interrupt_pending(std::size_t /*index*/) const override {
        return environment_.pending_from(irq_line, cycles()) <= cycles();
    }
    void reset(std::uint64_t entry) override;
    void snoop_write(const AddressRange& written) override {
        constexpr std::uint64_t granule = 64;  // as the field ERG of CTR_EL0 says
        if (exclusive && written.overlaps({"", *exclusive / granule * granule, granule})) exclusive.reset();
    }

private:
    arm::Block decode_block() override;
    Op decode_at(std::uint64_t address);
    void execute(const Op& op) override;
    static void execute_and_continue(Processor& processor, const Op* op);
    std::string disassemble(const Op& op) const override;
    Dataflow dataflow_of(const Op& op) const override;
    void describe(const Op& op, Effects& effects) const override;
    Cycles access_outside(const Op& op, std::uint64_t address, std::uint64_t& value, unsigned size,
                          bool write) override;

    bool interrupt_is_due() override;
    void take_interrupt() override;
    void take_trap(const arm::Trap& trap) override;
    Cycles wake_time() override { return environment_.pending_from(irq_line, elapsed_); }
    std::optional<std::uint64_t> handler_at(unsigned offset);
    void enter(std::uint64_t handler);

    std::optional<std::uint32_t> fetch_word(std::uint64_t address);
    std::uint64_t stored(unsigned number) const;
    bool fpu_enabled() const;
    std::uint32_t read_pstate() const;
    void write_pstate(std::uint64_t value);
    void select_stack(bool own);
    std::uint64_t cycle_count() const;

    std::map<unsigned, std::uint64_t> system_;  ///< the system registers that only keep what is written
    unsigned masks_ = 0xf;                      ///< D, A, I and F
    bool on_own_stack_ = true;                  ///< SP_EL1, not SP_EL0
    std::uint64_t other_sp_ = 0;
    std::uint64_t counted_ = 0;  ///< PMCCNTR_EL0, as of this cycle:
    Cycles counted_at_ = 0;
};

}  // namespace isovp::aarch64
