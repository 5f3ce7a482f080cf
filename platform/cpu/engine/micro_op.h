// Micro-operations: the few steps of which every instruction of every architecture is made. The interpreter,
// the translator and the leak check know instructions only in this form. docs/models/cpu-engine.md explains
// them.
#pragma once

#include <array>
#include <cstdint>

namespace isovp::cpu {

/// The number of a 64-bit word of a core's state: a register, a flag, or an intermediate result.
using Cell = std::uint16_t;

namespace cells {

/// An architecture numbers its own from 0, the general registers first and as GDB does. A cell may also be
/// only a name for state that is kept elsewhere, so that secrets can be followed through that state.
constexpr Cell of_architecture = 480;

/// The condition flags, each 0 or 1, as Arm defines them.
constexpr Cell negative = 480, zero_flag = 481, carry = 482, overflow = 483;

constexpr Cell zero = 484;      ///< reads as 0
constexpr Cell constant = 485;  ///< reads as the micro-operation's `constant`
constexpr Cell discard = 486;   ///< takes a result that nothing needs

/// Those from here to `first_temporary` are for an Instrumentation's own state.
constexpr Cell first_of_instrumentation = 496;

/// Temporaries last until the end of their instruction.
constexpr Cell first_temporary = 512;

/// Each cell below this has a shadow, in which an Instrumentation may keep what it knows of the cell.
constexpr Cell first_shadow = 2048;
constexpr Cell shadow_of(Cell cell) { return first_shadow + cell; }

constexpr Cell first_temporary_of_instrumentation = 2 * first_shadow;
constexpr Cell count = 16384;

constexpr bool is_flag(Cell cell) { return cell >= negative && cell <= overflow; }

constexpr bool is_temporary(Cell cell) {
    return cell >= first_temporary_of_instrumentation || cell % first_shadow >= first_temporary ||
           cell == discard;
}

}  // namespace cells

/// A set of the flags. Bit i stands for the cell `cells::negative + i`.
enum FlagSet : std::uint8_t {
    no_flags = 0,
    flag_n = 1,
    flag_z = 2,
    flag_c = 4,
    flag_v = 8,
    flags_nz = 3,
    flags_nzcv = 15
};

/// In Arm's order and meaning: what holds of a and b, if the flags are those of a - b.
enum class Condition : std::uint8_t {
    equal,
    not_equal,
    unsigned_at_least,
    unsigned_less,
    negative,
    not_negative,
    overflow,
    no_overflow,
    unsigned_greater,
    unsigned_at_most,
    signed_at_least,
    signed_less,
    signed_greater,
    signed_at_most,
    always,
};

/// The flags that a condition reads.
constexpr unsigned flags_of(Condition condition) {
    constexpr std::array<unsigned, 8> by_pair = {
        flag_z, flag_c, flag_n, flag_v, flag_c | flag_z, flag_n | flag_v, flag_n | flag_v | flag_z, no_flags};
    return by_pair[static_cast<unsigned>(condition) / 2];
}

/// What an access does if its address is no multiple of its alignment. For the last two, the engine asks the
/// architecture.
enum class Misaligned : std::uint8_t { works, is_slower, traps };

/// How a value can show outside the core, apart from addresses and jumps.
enum class Exposure : std::uint8_t {
    division_time,
    product_operand,  ///< it decides the time only of a multiplier that ends early
    control,          ///< a system register or a mode, which decides what later instructions do
    time,
    address,
    jump,
    trap,
    unmodelled,  ///< it goes where nothing follows it
};

/// The marks of <isovp.h> that only the leak check heeds.
enum class Mark : std::uint8_t { secret_memory, public_memory, public_register };

struct MicroOp {
    enum class Kind : std::uint8_t {
        // These only compute `result` and `flags`, from a, b and c.
        move,
        add,
        add_with_carry,  ///< a + b + c, where c is 0 or 1
        subtract,
        subtract_with_carry,  ///< a + ~b + c
        multiply,
        multiply_high,  ///< the upper half of a product of 64-bit numbers
        bit_and,
        bit_or,
        bit_xor,
        shift_left,  ///< shifts take b modulo the width
        shift_right,
        rotate_right,
        sign_extend,  ///< from the low `size` bytes
        count_leading_zeros,
        reverse_bytes,
        compare,  ///< 1 if `condition` holds of a and b, else 0
        holds,    ///< the same of the flags
        select,   ///< a if c is 1, and b if it is 0

        load,   ///< from a + constant
        store,  ///< b goes to a + constant

        read_cycle,  ///< the cycle in which the instruction starts, plus what it has added
        add_cycles,  ///< a
        fetch,       ///< adds the wait states of the FetchStretch that it ends
        grow_stack,  ///< the stack pointer, which is b, is about to become a
        compute,     ///< calls a Function of a, b and c
        call,        ///< calls an Action with a
        call_if,     ///< the same if c is 1, which is rare

        skip_unless,  ///< if c is 0, the rest of the instruction is left out
        branch,       ///< if c is 1, the program goes on at `constant`
        jump,         ///< it goes on at a

        // These do nothing. Only an Instrumentation sees them.
        expose,  ///< a
        mark,    ///< a is an address and b a size, or a is a register
    };

    Kind kind = Kind::move;
    /// It has 64 bits. Otherwise it reads the low halves, and the upper half of its result is 0.
    bool wide = false;
    bool is_signed = false;  ///< for multiply_high, shift_right and load
    std::uint8_t size = 0;   ///< in bytes, for sign_extend, load and store

    Cell result = cells::discard;
    Cell a = cells::zero;
    Cell b = cells::zero;
    Cell c = cells::zero;

    std::uint8_t flags = no_flags;  ///< that it sets: any for sums and differences, N and Z for logic
    Condition condition = Condition::always;
    Exposure exposure = Exposure::unmodelled;
    Mark mark = Mark::secret_memory;

    // For accesses.
    Misaligned misaligned = Misaligned::works;
    std::uint8_t alignment = 1;
    bool extends_to_64_bits = false;  ///< a signed load; `wide` tells only the width of the address
    bool to_shadow = false;           ///< it reaches the Instrumentation's shadow of the memory
    /// Where the interpreter has seen it go: the place of a range of the DirectMemory, or `indirect`.
    mutable std::uint8_t seen_in = 0;
    static constexpr std::uint8_t indirect = 0xff;

    std::uint16_t instruction = 0;  ///< its place in the block

    /// For fetch, compute and the calls, it is the place of the stretch, Function or Action in the block.
    std::uint64_t constant = 0;

    bool only_computes() const { return kind <= Kind::select; }
    bool is_access() const { return kind == Kind::load || kind == Kind::store; }
    std::uint64_t mask() const { return wide ? ~std::uint64_t{0} : 0xffffffff; }
};

}  // namespace isovp::cpu
