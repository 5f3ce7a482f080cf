// What is worked out about a trace before any code is emitted: where it checks the time, which accesses share
// a check of their range, and for how long each value is needed.
#pragma once

#include <deque>

#include "platform/cpu/engine/translator.h"
#include "platform/cpu/translator/trace.h"

namespace isovp::cpu::x86 {

/// A place in a plan's steps, from 1. In a loop, one beyond the last step lies in the next round.
using Position = std::uint32_t;
constexpr Position nowhere = ~Position{0};

/// The future of a value in a cell.
struct Lifetime {
    Position next_read = nowhere;
    /// The last step that reads it or may leave the trace with it. It is 0 if there is none.
    Position needed_until = 0;
};

/// One check for all accesses whose addresses lie a fixed distance from that of the first.
struct RangeCheck {
    std::int64_t lowest = 0;  ///< these three count from the first one's base
    std::int64_t end = 0;
    std::int64_t aligned = 0;  ///< an address that must be a multiple of `alignment`
    unsigned alignment = 1;
    bool stores = false;
    std::uint8_t likely_piece = 0;
};

struct Step {
    enum class Role : std::uint8_t {
        micro_op,
        interpreted,   ///< a micro-operation that the interpreter carries out
        check_time,    ///< leaves, unless the blocks up to the next such step end within the limit
        join,          ///< where a `skip_unless` goes on
        fall_through,  ///< ends a block that has no `branch` or `jump`
    };

    Role role;
    std::uint32_t block;          ///< its place in the trace
    const MicroOp* op = nullptr;  ///< for the first two roles
    Cycles longest = 0;           ///< for check_time
    std::optional<RangeCheck> check = {};
    std::uint8_t scale = 0;  ///< a sum shifts b left by this
    /// If it is set, an exit at this step saves no flags: the interpreter gets them from this comparison.
    const MicroOp* comparison = nullptr;

    /// An interpreted load, which needs no interpreter if it hits the flash's cache.
    bool tries_cache = false;

    std::array<Position, 3> next_read{};  ///< of a, b and c, after this step
    Lifetime result = {};
    std::array<Position, 4> flag_needed_until{};  ///< for those that it sets
};

struct Plan {
    std::vector<Step> steps;  ///< the first is unused, and the second checks the time
    /// For a loop: the cells that are worth a register from round to round, the most used first.
    struct Carried {
        Cell cell;
        Position first_read;
        bool written;
    };
    std::vector<Carried> carried;
    std::deque<MicroOp> rewritten;  ///< those of the steps that differ from their block's
};

class Planner {
public:
    Planner(const DirectMemory& memory, unsigned register_bits)
        : memory_(memory), register_bits_(register_bits) {}

    Plan plan(const Trace& trace);

private:
    /// What is known of a cell. Only those in `touched_` differ from the default.
    struct Knowledge {
        unsigned uses = 0;
        bool written = false;
        Position first_read = nowhere;  ///< unless it is written before
        // Going backward.
        Position next_read = nowhere;
        Position last_read = 0;
        Position next_write = nowhere;
        bool touched = false;
    };

    Knowledge& of(Cell cell);
    void list_steps(const Trace& trace, Plan& plan) const;
    void count_uses(Plan& plan);
    void find_lifetimes(Plan& plan, bool loops);

    const DirectMemory& memory_;
    unsigned register_bits_;
    std::vector<Knowledge> by_cell_;
    std::vector<Cell> touched_;
};

}  // namespace isovp::cpu::x86
