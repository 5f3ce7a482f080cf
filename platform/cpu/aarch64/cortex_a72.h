// The Cortex-A72: A64 with Advanced SIMD and floating point, at EL1.
#pragma once

#include "platform/cpu/aarch64/architecture.h"
#include "platform/cpu/aarch64/mmu.h"
#include "platform/cpu/aarch64/performance_monitor.h"
#include "platform/cpu/aarch64/system_registers.h"
#include "platform/cpu/arm/floating_point.h"
#include "platform/cpu/engine/processor.h"

namespace isovp::cpu::aarch64 {

/// The cells of the core, beside x0 to x29 and the system registers. Up to `fpcr` they are GDB's numbers too.
enum Number : Cell {
    lr = 30,
    sp = 31,  ///< the one in use. The other stack pointer is in the cell of SP_EL0.
    program_counter = 32,
    cpsr = 33,
    v0 = 64,  ///< each has two cells, for its low half and its high one
    fpsr = v0 + 64,
    fpcr,
    saved_flags,        ///< NZCV of SPSR_EL1, in place; they may be secret, while the rest of it may not
    exclusive_address,  ///< that the monitor watches
};

constexpr Cell half_cell(unsigned n, unsigned which) { return v0 + 2 * (n % 32) + which; }

constexpr std::uint64_t no_exclusive_address = ~std::uint64_t{0};
constexpr unsigned stack_alignment = 16;

static_assert(first_system_cell + system_registers.size() <= cells::of_architecture);

/// Of PSTATE and SPSR_EL1.
enum StateBit : std::uint32_t {
    own_stack = 1,
    level_and_width = 0x1e,
    el1_in_aarch64 = 4,
    fiq_masked = 0x40,
    irq_masked = 0x80,
    all_masked = 0x3c0,
    illegal_state = 1U << 20,
};

constexpr unsigned flags_position = 28;
constexpr std::uint64_t flags_field = std::uint64_t{15} << flags_position;

/// What the meaning of an instruction depends on, beside its word.
enum ModeBit : Mode {
    fpu_enabled = 1,
    checks_alignment = 2,
    checks_stack = 4,
    stack_misaligned = 8,
    checks_pages = 16,  ///< the MMU forbids some access to main memory
};

/// As ESR_EL1 numbers them.
enum class ExceptionClass : std::uint8_t {
    unknown = 0x00,
    trapped_fpu = 0x07,
    supervisor_call = 0x15,
    instruction_abort = 0x21,
    misaligned_pc = 0x22,
    data_abort = 0x25,
    misaligned_sp = 0x26,
    breakpoint = 0x3c
};

struct Exception {
    TrapEvent::Kind kind;
    ExceptionClass exception_class;
    unsigned detail;  ///< the field ISS of ESR_EL1
    std::string_view description;
    std::optional<std::uint64_t> address = std::nullopt;  ///< for FAR_EL1
};

class CortexA72 final : public Processor {
public:
    CortexA72(Engine engine, Environment& environment, std::uint64_t entry);

    // ---- For the meanings of instructions.

    arm::FloatingPoint& fpu() { return fpu_; }
    bool& saturation_flag() { return saturated_; }
    Mmu& mmu() { return mmu_; }

    // Each of these abandons the present instruction.
    void trap(const Exception& exception);
    void undefined();
    void fault_fetch();
    void fault_stack();
    void fault_alignment(std::uint64_t address, bool write);
    void fault_page(std::uint64_t address, const Mmu::Request& request);
    /// Stops the run at something that the real core has, but this model lacks.
    void unsupported(std::string_view what, std::string_view remedy = "build it without that");

    void return_from_exception();
    std::uint64_t read_system(const SystemRegister& source);
    void write_system(const SystemRegister& target, std::uint64_t value);
    /// After a change of the MMU's registers or tables.
    void reload_translations();
    /// After a change of what the mode comes from. It holds from the next instruction on.
    void go_on_in_new_mode();

    // ---- Core.
    void set_direct_ranges(DirectRange loads, DirectRange stores) override;
    void snoop_write(const AddressRange& written) override;
    std::uint64_t read_register(RegisterNumber number) const override;
    std::optional<std::uint64_t> inspect_register(unsigned number) override;
    bool write_register(unsigned number, std::uint64_t value) override;
    bool interrupt_pending(std::size_t index) const override {
        return environment().pending_from(index, cycles()) <= cycles();
    }
    void reset(std::uint64_t entry) override;

private:
    // decoder.cpp
    void decode(std::uint64_t pc, Mode mode, Recorder& recorder) override;
    std::string disassemble(const Decoded& instruction) const override;

    // exceptions.cpp
    bool may_be_interrupted() const override;
    Cycles next_interrupt() override;
    void take_interrupt() override;
    Cycles wake_time() override;
    Cycles access_outside(std::uint64_t address, std::uint64_t& value, unsigned size, bool write) override;
    void fault_access(std::uint64_t address, bool write) override;
    void misaligned_access(const MicroOp& access, std::uint64_t address) override;
    Cycles unmasked_from(unsigned line) const;
    std::optional<std::uint64_t> handler_at(unsigned offset) const;
    void enter_handler(std::uint64_t handler, std::uint64_t return_address);

    // system_access.cpp
    /// Returns what the model lacks to obey the write, or else nothing.
    std::string_view store_system(const SystemRegister& target, std::uint64_t value);
    void configure_mmu();
    Mode present_mode() const;
    std::uint32_t read_pstate() const;
    void write_pstate(std::uint64_t value);
    void select_stack(std::uint64_t selector);
    PerformanceMonitor::Totals totals() const { return {cycles(), steps()}; }

    std::optional<std::uint64_t> read_table(std::uint64_t address) const;

    arm::FloatingPoint fpu_;
    bool saturated_ = false;  ///< QC of FPSR
    PerformanceMonitor monitor_;
    Mmu mmu_;
    AddressRange main_memory_{"", 0, 0};
    bool guards_main_memory_ = false;
    std::optional<Mmu::Request> refused_access_;  ///< the last that went outside, if the MMU forbade it
};

}  // namespace isovp::cpu::aarch64
