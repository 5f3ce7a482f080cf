// Marks on variables in slots. A mark is part of the program's order: it comes after the commands that the
// CPU has sent before it, though those may still wait in the queue.
#pragma once

#include <functional>
#include <list>
#include <optional>

#include "platform/run/run_view.h"

namespace isovp {

class SlotMarks {
public:
    /// The slots from `first` up to, but not including, `end`.
    struct Slots {
        unsigned first;
        unsigned end;
    };

    /// Needs a coprocessor.
    explicit SlotMarks(RunView& run);

    /// Every slot that holds one of the bytes. Nothing unless they all lie in slots.
    std::optional<Slots> slots_of(std::uint64_t address, std::uint64_t size) const;

    /// Calls `apply` once the commands so far have issued all of their operations on the slot.
    void mark(unsigned slot, std::function<void()> apply);

    /// Applies the marks that are due. It must be called before a look at a slot, since a reset drops
    /// commands without notice.
    void catch_up();

private:
    struct Pending {
        std::uint64_t after;  ///< the serial number of a command
        std::function<void()> apply;
    };

    const Dispatcher& dispatcher_;
    AddressRange window_;
    std::list<Pending> pending_;
};

}  // namespace isovp
