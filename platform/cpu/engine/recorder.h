// An architecture says what its instructions do by calling a Recorder, which turns that into the
// micro-operations of a block. For RISC-V's `add`: `r.set(rd, r.get(rs1) + r.get(rs2))`.
//
// An instruction that can trap, at an access or in a call, must set no register before that point, unless its
// architecture allows it to be restarted so. Watchpoints need one more rule, since the engine predicts an
// access, even from the midst of its instruction: the address and any `skip_unless` before it must follow
// from the registers by arithmetic alone, and the instruction must not have changed those.
#pragma once

#include <boost/container/small_vector.hpp>

#include <map>
#include <optional>

#include "platform/cpu/engine/block.h"
#include "platform/cpu/engine/value.h"

namespace isovp::cpu {

using Cells = boost::container::small_vector<Cell, 6>;

/// Each destination gets a value that may depend on all sources, and on nothing else. All of an instruction's
/// flows read before any writes. A cell that may also keep its value is one of its own sources.
struct Flow {  // NOLINT(bugprone-exception-escape): a small_vector's move does not allocate
    Cells sources;
    Cells destinations;
};

/// The cells that an instruction names, for the model of its timing. Flags and declared flows are among them.
struct Operands {
    Cells read;
    Cells addressing;    ///< those of `read` from which an address comes
    Cells stored;        ///< and those from which data for memory comes
    Cells loaded;        ///< written with something that comes from memory, in order
    Cells computed;      ///< all others that are written
    unsigned bytes = 0;  ///< that its accesses move
    std::vector<Flow> flows;
};

struct AccessForm {
    unsigned size;  ///< 1, 2, 4 or 8 bytes
    bool is_signed = false;
    Misaligned misaligned = Misaligned::works;
    unsigned alignment = 0;  ///< 0 for its size
    bool to_shadow = false;
};

class Recorder {
public:
    /// Cells are read at `register_bits`, unless `get` is told otherwise. Those below `general_registers` are
    /// the ones that traces show.
    Recorder(Block& block, unsigned register_bits, Cell general_registers,
             Cell first_temporary = cells::first_temporary);

    /// Starts the next instruction. The reference lasts until the one after it.
    Decoded& begin(const Instruction& instruction, Mode mode = 0);
    /// Ends it. After this, its `accesses` may be overruled.
    const Operands& end();
    /// Ends the block, which may have up to 65,535 instructions. Set each instruction's `cycles_before` too,
    /// through `block()`.
    void close(std::uint64_t next_pc, Mode next_mode, Cycles cycles);

    Block& block() const { return block_; }
    /// Whether the last instruction may jump, so that the block must end.
    bool jumps() const { return jumps_; }

    /// By their place in the block, the instructions' declared flows.
    const std::map<std::size_t, std::vector<Flow>>& flows() const { return flows_; }

    /// `cells::zero` gives a 0 of that width, and a result for `cells::discard` is dropped. `set` cuts a
    /// value to the width of a register.
    Value get(Cell cell, unsigned bits = 0);
    void set(Cell cell, const Value& value);
    Value constant(std::uint64_t value, unsigned bits = 0);

    // These also set the given flags, at the width of their result.
    Value add(const Value& a, const Value& b, const Value& carry, unsigned flags);
    /// a - b - 1 + carry. So a plain difference has a carry of 1.
    Value subtract(const Value& a, const Value& b, const Value& carry, unsigned flags);
    void set_negative_and_zero(const Value& result);
    /// The truth of a condition of the flags.
    Value holds(Condition condition);

    /// The result has `bits`, by default those of a register or of the access, whichever is more.
    Value load(const Value& address, const AccessForm& form, unsigned bits = 0);
    void store(const Value& address, const Value& value, const AccessForm& form);

    /// For an instruction that may move the stack pointer down. It goes before any access and any `set`.
    void grow_stack(const Value& before, const Value& after);

    Value cycle();
    void add_cycles(const Value& cycles, Cycles at_most);
    /// The instruction ends this stretch. It comes before all else that the instruction does.
    void fetch(std::shared_ptr<FetchStretch> stretch);

    /// The result of `std::invoke(function, context, arguments...)`, for up to three integers. It is a quick
    /// call, as for floating point: the function cannot trap, and must leave cells and time alone. The result
    /// is as secret as the arguments are.
    template <auto function, class Context, class... Values>
    Value compute(unsigned bits, Context& context, const Values&... arguments) {
        static_assert(sizeof...(Values) <= 3);
        const auto code = [](void* opaque, [[maybe_unused]] std::uint64_t a, [[maybe_unused]] std::uint64_t b,
                             [[maybe_unused]] std::uint64_t c) -> std::uint64_t {
            Context& own = *static_cast<Context*>(opaque);
            if constexpr (sizeof...(Values) == 0) return std::invoke(function, own);
            if constexpr (sizeof...(Values) == 1) return std::invoke(function, own, a);
            if constexpr (sizeof...(Values) == 2) return std::invoke(function, own, a, b);
            if constexpr (sizeof...(Values) == 3) return std::invoke(function, own, a, b, c);
        };
        return compute_with({code, const_cast<std::remove_const_t<Context>*>(&context)}, bits,
                            {Value(arguments)...});
    }

    /// For all that has no micro-operation. The action may read and write any cell, trap and jump. The flow
    /// must name every cell that it reads or writes; if it has no destination, its sources count as exposed.
    /// A Value from a cell that the action writes must not be used after it.
    template <class Lambda>
    void call(const Flow& flow, Lambda action) {
        call_with(flow, [action](std::uint64_t /*argument*/) { action(); });
    }
    /// For what seldom happens, such as a trap. The action gets the argument.
    void call_if(const Value& truth, const Value& argument, Action action);

    /// If the truth is 0, the rest of the instruction is left out. It is counted all the same.
    void skip_unless(const Value& truth);

    // Each of these is the last thing that its instruction does.
    void branch(const Value& truth, std::uint64_t target, Cycles if_taken, Cycles if_not_taken = 0);
    void jump(const Value& target, Transfer transfer);
    /// For an instruction whose call traps, sleeps or jumps.
    void end_block(Transfer transfer = Transfer::none);

    // For the leak check. They cost nothing in other runs.
    void declare(Flow flow);
    void expose(const Value& value, Exposure exposure);
    void mark(Mark mark, Cell first, Cell second = cells::zero);

    /// For an Instrumentation: takes over a micro-operation of the instruction as it was first recorded.
    void repeat(const MicroOp& op);

    /// For the operators of Value. It folds constants, and records the rest.
    static Value operate(MicroOp op, const Value& a, const Value& b = {}, const Value& c = {});
    static Value resize(const Value& value, unsigned bits);
    /// The same for an operation that reads only the low half.
    static Value with_any_upper_half(Value value, unsigned bits);

private:
    /// A cell's value from before one of the instruction's writes.
    struct Saved {
        Cell cell;
        Cell copy;
    };

    Value compute_with(Function function, unsigned bits, const std::array<Value, 3>& arguments);
    void call_with(Flow flow, Action action);
    static std::optional<Value> simplify(const MicroOp& op, const Value& a, const Value& b, const Value& c);
    static bool are_same(const Value& a, const Value& b);
    Value record(MicroOp op, const Value& a, const Value& b = {}, const Value& c = {});
    MicroOp access(MicroOp::Kind kind, const Value& address, const AccessForm& form);
    Cell cell_of(const Value& value) const;
    Cell in_cell(const Value& value, bool wide);
    Cell operand(const Value& value, MicroOp& op);
    bool is_own_temporary(Cell cell) const { return cell >= first_temporary_; }
    Value with_flags(MicroOp::Kind kind, const Value& a, const Value& b, const Value& carry, unsigned flags);
    void note_flags(unsigned flags);
    Cell temporary();
    void append(MicroOp op);
    std::uint64_t note_read(Cell cell);
    void note_write(Cell cell, bool loaded);
    void note_sources(const Value& value, Cells& list) const;
    void tidy_instruction();

    Block& block_;
    unsigned register_bits_;
    Cell general_registers_;
    Cell first_temporary_;
    Cell next_temporary_ = 0;
    bool jumps_ = false;
    Operands operands_;
    std::map<std::size_t, std::vector<Flow>> flows_;
    std::vector<Saved> writes_;
    std::vector<std::uint16_t> reads_of_temporary_;
};

/// Adds micro-operations of its own to every instruction, so that it watches a run at the translator's speed.
class Instrumentation {
public:
    virtual ~Instrumentation() = default;

    /// Records the instruction again, with `out.repeat` for each of its micro-operations. Its own must come
    /// before a last `branch` or `jump`. The flows are those that the instruction has declared.
    virtual void rewrite(const Block& block, const Decoded& instruction, const std::vector<Flow>& flows,
                         Recorder& out) = 0;

    /// The shadow of a memory, if it needs one: as many bytes as that has. Shadows must lie as far from each
    /// other as their memories do, or they are slow.
    virtual unsigned char* shadow_of(const DirectRange& /*memory*/) { return nullptr; }
    /// An access `to_shadow` at an address that has none.
    virtual void access_shadow(std::uint64_t /*address*/, unsigned /*size*/, std::uint64_t& value,
                               bool write) {
        if (!write) value = 0;
    }

    // An action or an exception does what no micro-operation shows.
    virtual void moved(std::uint64_t /*address*/, unsigned /*size*/, Cell /*cell*/, bool /*stores*/) {}
    virtual void flowed(const Flow& /*flow*/) {}
    virtual void exposed(Cell /*cell*/, Exposure /*exposure*/) {}
    /// A custom instruction has sent its two sources to the coprocessor, and its destination has any answer.
    virtual void commanded(unsigned /*function*/, const Flow& /*flow*/) {}
};

}  // namespace isovp::cpu
