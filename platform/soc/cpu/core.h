// A RISC-V core as the rest of the platform sees it: plain C++, of either width, on either engine.
#pragma once

#include <memory>
#include <numeric>
#include <optional>

#include "platform/cpu/core_profile.h"
#include "platform/cpu/encoding.h"
#include "platform/cpu/missing_extensions.h"
#include "platform/cpu/trap.h"

namespace isovp {

/// What a core needs from outside. Times are the core's own cycles.
class Environment {
public:
    virtual ~Environment() = default;

    /// Reads code, with no time and no side effect.
    virtual std::optional<std::uint16_t> fetch(std::uint64_t address) = 0;

    /// An access outside the direct ranges. Returns the cycles that it stalled for, or `never` for an error.
    virtual Cycles access(std::uint64_t address, void* data, unsigned size, bool write, Cycles now) = 0;

    /// The same for a custom instruction to the coprocessor. `data` holds rs1 and rs2, or receives rd.
    virtual Cycles command(unsigned /*function*/, std::uint64_t& /*data*/, bool /*write*/, Cycles /*now*/) {
        return never;
    }

    /// At most `now` if the interrupt is pending; else a cycle before which it will not be, unless the core
    /// accesses a device.
    virtual Cycles pending_from(Interrupt /*line*/, Cycles /*now*/) { return never; }
    virtual std::uint64_t timer(Cycles /*now*/) { return 0; }

    /// The hint `slti zero, rs1, code`, with the value of rs1.
    virtual void hint(std::int32_t /*code*/, std::uint64_t /*value*/) {}

    /// Returns the call's result, or nothing to make it a breakpoint.
    virtual std::optional<std::uint64_t> semihost(std::uint64_t /*call*/, std::uint64_t /*argument*/) {
        return std::nullopt;
    }
};

/// Memory that the core reaches by pointer.
struct DirectRange {
    unsigned char* bytes = nullptr;
    std::uint64_t start = 0;
    std::uint64_t size = 0;
};

struct StackRange {
    std::uint64_t limit = 0;  ///< 0 if it is not known
    std::uint64_t top = 0;
};

struct CoreCounters {
    Cycles cycles = 0;
    Cycles stalled = 0;  ///< of those, waiting for a device
    Cycles asleep = 0;   ///< and in `wfi`
    std::array<std::uint64_t, instruction_class_count> by_class{};

    std::uint64_t count(InstructionClass kind) const { return by_class[static_cast<std::size_t>(kind)]; }
    std::uint64_t instructions() const {
        return std::accumulate(by_class.begin(), by_class.end(), std::uint64_t{0});
    }
};

struct Instruction {
    std::uint64_t pc;
    std::uint32_t word;  ///< as in memory, compressed or not
    std::int32_t immediate;
    std::uint8_t row;  ///< of the instruction table
    std::uint8_t size;
    std::uint8_t rd;  ///< `sink` in place of x0, and where there is none
    std::uint8_t rs1;
    std::uint8_t rs2;
    InstructionClass kind;
    std::uint16_t cycles_before;  ///< since the start of its block

    std::string_view name() const;
    Format format() const;

    /// Of a load, a store or an atomic.
    unsigned access_bytes() const;
};

constexpr std::uint8_t sink = 32;

/// While there is an observer, the core goes instruction by instruction. That changes no figure.
class InstructionObserver {
public:
    virtual ~InstructionObserver() = default;

    /// It may take its time, and read and write the core's state.
    virtual void before(const Instruction& instruction, Cycles now) = 0;

    /// The instruction that it was told of last did not end, or an interrupt came before the next.
    virtual void trapped(const Trap& /*trap*/) {}
};

/// Why a core cannot go on.
struct CoreFault {
    std::string kind;  ///< trap, deadlock, stack_overflow or unsupported
    std::string message;
    std::uint64_t pc = 0;
    std::optional<Cause> cause;          ///< of an unhandled trap
    std::optional<Instruction> culprit;  ///< the one that could not end
};

/// An instruction that trapped because the core lacks its extension.
struct ExtensionUse {
    const MissingExtension* extension;
    std::uint64_t pc;
};

/// `automatic` translates only the code that runs often.
enum class Engine { automatic, interpreter, translator };

class Core {
public:
    virtual ~Core() = default;

    /// `stores` lies within `loads`.
    virtual void set_direct_ranges(DirectRange loads, DirectRange stores) = 0;
    virtual void watch_stack(StackRange stack) = 0;

    /// Not while the core is with an observer.
    virtual void add_observer(InstructionObserver& observer) = 0;
    virtual void remove_observer(InstructionObserver& observer) = 0;

    /// No block starts, and no sleep lasts, beyond this cycle.
    virtual void end_at(Cycles cycle) = 0;

    /// Runs whole blocks until `cycle` is reached or the core halts. Sleep may take it far beyond.
    virtual void run(Cycles cycle) = 0;

    /// Ends the run for good; from within the environment, after this instruction.
    virtual void halt() = 0;
    virtual bool halted() const = 0;
    virtual const std::optional<CoreFault>& fault() const = 0;

    /// From within the environment: halts with a fault, since the firmware asks for something that the
    /// platform cannot do.
    virtual void refuse(const std::string& reason) = 0;

    // These two include the traps that the firmware's own handler took.
    virtual const std::vector<ExtensionUse>& missing_extensions() const = 0;  ///< the first use of each
    virtual const std::optional<Trap>& last_trap() const = 0;

    // Within the environment or an observer, the state is that before the present instruction.
    virtual Cycles cycles() const = 0;
    virtual CoreCounters counters() const = 0;
    virtual std::uint64_t pc() const = 0;
    virtual std::uint64_t read_register(unsigned number) const = 0;
    virtual std::array<std::uint64_t, 3> accumulator() const = 0;
    virtual std::optional<std::uint64_t> read_csr(unsigned number) = 0;

    /// The most bytes that the watched stack has held.
    virtual std::uint64_t stack_bytes() const = 0;

    /// The last instructions that ended, oldest first.
    virtual std::vector<Instruction> history(std::size_t count) const = 0;

    // For a debugger.
    virtual void set_pc(std::uint64_t pc) = 0;

    /// Gives all registers their first values, and goes on at `entry`. The counts of the run go on.
    virtual void reset(std::uint64_t entry) = 0;

    /// Whether a write made it give up the instruction that an observer is being told of.
    virtual bool redirected() const = 0;
    virtual void write_register(unsigned number, std::uint64_t value) = 0;
    virtual bool write_csr(unsigned number, std::uint64_t value) = 0;

    /// After a write to memory or to a device.
    virtual void memory_changed(std::uint64_t address, std::uint64_t size) = 0;
};

/// On a host with no translator, every engine is the interpreter.
std::unique_ptr<Core> make_core(const CoreProfile& profile, Engine engine, Environment& environment,
                                std::uint64_t entry);

}  // namespace isovp
