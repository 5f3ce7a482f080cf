// The Cortex-M4: ARMv7E-M with the DSP instructions, the single-precision FPU and the MPU.
#pragma once

#include "platform/cpu/arm/floating_point.h"
#include "platform/cpu/armv7m/registers.h"
#include "platform/cpu/armv7m/system_control.h"
#include "platform/cpu/engine/processor.h"

namespace isovp::cpu::armv7m {

/// A block's mode is its IT state, and this bit of the EPSR inverted.
constexpr Mode outside_thumb = 0x100;
/// A jump to itself has this mode from its second round on. It needs no fetch then, so rounds can be skipped.
constexpr Mode spinning = 0x200;
/// A jump to an EXC_RETURN has been found to be no return. Its block, which faults, must never stand for one
/// that is.
constexpr Mode no_return = 0x400;

/// In a handler, a jump from here on is a return.
constexpr std::uint32_t first_exception_return = 0xf0000000;

struct Fault {
    TrapEvent::Kind kind;
    std::string_view description;
    std::uint32_t status;  ///< its bits in CFSR
    std::optional<std::uint32_t> address = std::nullopt;
};

constexpr Fault undefined_instruction_fault{TrapEvent::Kind::illegal_instruction, "undefined instruction",
                                            undefined_instruction};

class CortexM4 final : public Processor {
public:
    CortexM4(Engine engine, Environment& environment, std::uint64_t entry);

    arm::FloatingPoint fpu;
    SystemControl system;
    MpuHistory mpu_history;
    SlowFetches slow_fetches;

    // ---- For the meanings of instructions.

    unsigned ipsr() const { return ipsr_; }
    /// These take a SpecialRegister, and heed the privilege.
    std::uint32_t read_special(unsigned number) const;
    void write_special(unsigned number, std::uint32_t value);

    void wait_for_interrupt();
    void wait_for_event();
    void call_supervisor();
    void call_host();
    void break_execution();
    void synchronise_code();
    /// The jump that this instruction makes is no return from an exception, whatever its target.
    void forbid_return() { return_forbidden_ = true; }

    // These abandon the instruction, the last three only if it may not go on.
    void raise(const Fault& fault);
    void raise_unaligned(std::uint32_t address);
    void check_unprivileged(std::uint32_t address, bool write);
    void check_fetch(std::uint32_t address);
    /// The manual's ExecuteFPCheck.
    void prepare_fpu();

    // ---- Core.
    std::uint64_t read_register(RegisterNumber number) const override;
    std::optional<std::uint64_t> inspect_register(unsigned number) override;
    bool write_register(unsigned number, std::uint64_t value) override;
    bool interrupt_pending(std::size_t index) const override;
    void reset(std::uint64_t entry) override;
    bool debug_access(std::uint64_t address, void* data, unsigned size, bool write) override;
    const Effects& effects() const override;

private:
    // decoder.cpp
    void decode(std::uint64_t pc, Mode mode, Recorder& recorder) override;
    std::string disassemble(const Decoded& instruction) const override;

    // accesses.cpp
    void heed_mpu();
    bool permits(std::uint64_t address, unsigned size, bool write) override;
    Cycles access_outside(std::uint64_t address, std::uint64_t& value, unsigned size, bool write) override;
    Cycles access_own_register(std::uint32_t address, std::uint64_t& value, unsigned size, bool write);
    bool write_own_register(std::uint32_t address, std::uint32_t value, unsigned size);
    void fault_access(std::uint64_t address, bool write) override;
    void misaligned_access(const MicroOp& access, std::uint64_t address) override;
    Mpu::Requester requester() const;

    // exceptions.cpp
    bool intercept(std::uint64_t pc) override;
    Cycles next_interrupt() override;
    bool may_be_interrupted() const override { return !system.nvic.is_idle(); }
    void take_interrupt() override;
    Cycles wake_time() override;
    void boot();
    int execution_priority(bool with_primask = true) const;
    bool can_take(unsigned exception) const;
    unsigned due_exception(bool with_primask = true) const;
    unsigned escalated(unsigned exception);
    std::optional<std::uint32_t> handler_of(unsigned exception) const;
    bool handles_fault(unsigned exception) const;
    void take_fault(const Fault& fault, unsigned exception);
    std::optional<std::uint32_t> announce_interrupt(unsigned exception, std::uint32_t return_address);
    void enter_exception(unsigned exception, std::uint32_t handler);
    void start_handler(unsigned exception, std::uint32_t handler, std::uint32_t exception_return);
    void return_from_exception(std::uint32_t exception_return);
    void fault_between_blocks(const Fault& fault, std::uint32_t exception_return, const std::string& reason);
    void lock_up(const std::string& reason);
    void go_to_sleep(bool until_event);

    // stack_frame.cpp
    struct Frame {
        std::uint32_t pc;
        std::uint32_t xpsr;
    };
    bool push_frame(std::uint32_t address, const Frame& frame);
    std::optional<Frame> pop_frame(std::uint32_t address, bool with_fpu);
    bool transfer_registers(std::uint32_t address, bool saves);
    bool transfer_fp_registers(std::uint32_t address, bool saves);
    bool transfer_cell(std::uint32_t address, Cell number, bool saves);
    bool transfer_word(std::uint32_t address, std::uint32_t& word, std::uint32_t& shadow, bool saves);
    std::uint64_t& shadow_of(Cell number) { return cell(cells::shadow_of(number)); }
    void expose_bits(std::uint32_t shadow, Exposure exposure);
    void defer_fp_stacking(std::uint32_t address);
    void update_fpu_state();

    // cortex_m4.cpp
    void reset_registers();
    std::uint32_t read_xpsr(Mode mode) const;
    void write_apsr(std::uint32_t value);
    std::uint32_t read_fpscr() const { return cell(fp_flags) << 28 | fpu.control | fpu.status; }
    void write_fpscr(std::uint32_t value);
    std::uint32_t special_register(unsigned number) const;
    void set_special_register(unsigned number, std::uint32_t value);
    bool privileged() const { return ipsr_ != 0 || !unprivileged_; }
    void select_stack(bool process);
    Cell stack_pointer(bool process) const { return process == on_process_stack_ ? sp : other_sp; }

    std::uint32_t entry_;
    unsigned ipsr_ = 0;
    bool unprivileged_ = false;      ///< CONTROL.nPRIV
    bool on_process_stack_ = false;  ///< CONTROL.SPSEL
    bool has_fp_context_ = false;    ///< CONTROL.FPCA
    bool primask_ = false;
    bool faultmask_ = false;
    std::uint8_t basepri_ = 0;

    bool booted_ = false;  ///< it boots once the memories are loaded
    bool waits_for_event_ = false;
    bool return_forbidden_ = false;
    bool runs_from_ram_ = false;
    bool mpu_refused_ = false;  ///< the last access that failed
    /// For the accesses of an exception that are made in the name of other code.
    std::optional<Mpu::Requester> stacking_for_;
    mutable Effects present_effects_;
};

constexpr std::uint32_t stacked_pc_offset = 0x18;
constexpr std::uint32_t basic_frame_bytes = 0x20;
constexpr std::uint32_t extended_frame_bytes = 0x68;
constexpr Cycles fpu_frame_cycles = 17;

/// The IT state and the T bit of an xPSR.
constexpr Mode mode_of_xpsr(std::uint32_t value) {
    const Mode itstate = (value >> 25 & 3) | (value >> 8 & 0xfc);
    return ((itstate & 15) != 0 ? itstate : 0) | ((value >> 24 & 1) != 0 ? 0 : outside_thumb);
}

}  // namespace isovp::cpu::armv7m
