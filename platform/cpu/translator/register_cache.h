// Keeps cells in the host's registers within a trace, and evicts the one whose next read is furthest away.
//
// A cell that is 0 or 1 may also be in the host's flags, as a condition code. So a comparison feeds its
// branch, and a carry its sum, with no code between. Nothing that the cache emits changes the flags.
#pragma once

#include <boost/container/static_vector.hpp>

#include "platform/cpu/translator/host_state.h"
#include "platform/cpu/translator/plan.h"

namespace isovp::cpu::x86 {

class RegisterCache {
public:
    static constexpr Cell vacant = cells::discard;

    struct Home {
        Cell cell = vacant;
        bool dirty = false;  ///< the RunState has an older value
        Lifetime lifetime = {};
    };

    struct InFlags : Home {
        CondCode code = CondCode::kE;  ///< that holds if the cell is 1
    };

    /// It can be copied, to emit the code of an exit later. A cell is in one place only.
    struct State {
        Position now = 0;
        std::array<Home, cell_homes.size()> homes;
        boost::container::static_vector<InFlags, 8> in_flags;
        unsigned flag_changes = 0;
    };
    State state;

    explicit RegisterCache(Assembler& assembler) : a_(assembler) {}

    /// Registers that it hands out for a step stay in place until `finish`.
    void start(Position now, const Step& step);
    void finish();

    // These read an operand of the step's micro-operation. They may use rdx for a constant, if not told
    // otherwise.
    Gp read(Cell cell, const Gpq& scratch = ops::rdx);
    /// It may stay in memory.
    Operand source(Cell cell, bool wide);
    /// It may be an immediate too.
    Operand source_or_immediate(Cell cell, bool wide);
    void copy_to(const Gp& target, Cell cell, bool wide);
    /// Whether the result may take the operand's register.
    bool is_expendable(Cell cell) const;

    /// The register for the step's result. It may be that of an expendable operand, which is preferred in
    /// that order; or rax, if the result is better kept in memory. All operands must have been read.
    Gp target(std::initializer_list<Cell> reusable = {});

    // The host's flags.
    std::optional<CondCode> code_of(Cell cell) const;
    /// Whether code that changes them would have to save something first.
    bool flags_are_needed() const;
    /// Comes before such code. With `for_this_step`, it also saves what only the present step needs.
    void give_up_flags(bool for_this_step = false);
    void put_in_flags(Cell cell, CondCode code, const Lifetime& lifetime);

    /// At the end of an instruction.
    void drop_temporaries();
    /// The cell is in the RunState too after this.
    void write_back(Cell cell);
    void write_back_flags();
    /// Moves all that is still needed into the RunState, from that register on.
    void flush(std::size_t first_home = 0);
    /// Emits the moves after which the cells are where they are in `wanted`, whose flags must be this
    /// state's.
    void conform_to(const State& wanted);

private:
    static constexpr std::size_t absent = cell_homes.size();

    std::size_t find(Cell cell) const;
    std::size_t take(const Home& home, bool may_refuse);
    std::size_t fetch(Cell cell, bool may_refuse);
    std::size_t materialise(std::size_t place_in_flags);
    void evict(std::size_t index);
    void load(const Gp& target, Cell cell);
    void forget(Cell cell);
    Position next_read_of(Cell cell) const;
    bool must_be_stored(const Home& home) const {
        return home.dirty && home.lifetime.needed_until >= state.now;
    }

    Assembler& a_;
    const Step* step_ = nullptr;
    unsigned locked_ = 0;
    bool result_in_rax_ = false;
    bool has_result_ = false;
};

}  // namespace isovp::cpu::x86
