// Watches the last cycles before a time limit or Ctrl-C, for the two ways in which firmware commonly hangs.
#pragma once

#include "platform/cpu/cpu.h"
#include "platform/host/bytes.h"

namespace isovp {

class EndingWatch final : public InstructionObserver {
public:
    /// A loop that comes back to the same registers, and changes no memory. So only something outside can end
    /// it.
    struct Polling {
        std::vector<std::uint64_t> reads;  ///< the addresses, in the order of their first reads
        bool undisturbed = false;          ///< no interrupt and no event of a user's device is to come
        bool reads_system_state = false;   ///< such as a counter in a system register
        Cycles cycles = 0;                 ///< for which it was seen
    };

    explicit EndingWatch(Cpu& cpu) : cpu_(cpu) {}

    /// The interrupt, if it keeps coming as soon as its handler returns.
    std::optional<TrapEvent> storm() const;
    std::optional<Polling> polling() const;

    void before(const Instruction& instruction, Cycles now) override;
    void trapped(const TrapEvent& trap) override;

private:
    /// The state at an instruction that the loop may come back to.
    struct Anchor {
        std::uint64_t pc = 0;
        std::vector<std::uint64_t> registers;
        Cycles cycle = 0;
    };

    struct Store {
        std::uint64_t address;
        Bytes old;
    };

    std::vector<std::uint64_t> registers() const;
    Bytes memory(std::uint64_t address, unsigned size) const;
    void follow_loop(const Instruction& instruction, Cycles now);
    void note_access(const Effects::Access& access);
    void forget_loop();

    Cpu& cpu_;

    std::optional<TrapEvent> last_interrupt_;
    unsigned interrupts_in_a_row_ = 0;
    bool has_returned_ = false;  ///< the last instruction left a handler

    std::optional<Anchor> anchor_;
    std::optional<Store> last_store_;
    Polling loop_;
    unsigned rounds_ = 0;
    unsigned steps_ = 0;  ///< since the anchor was last seen
};

}  // namespace isovp
