// What the coprocessor has done up to some time.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "ip/core/field_operation.h"
#include "ip/core/pipeline.h"

namespace isovp {

struct CommandCounters {
    std::string name;
    std::uint64_t calls = 0;
    Cycles cycles = 0;       ///< where commands overlap, the earlier one has the cycle
    Cycles lower_bound = 0;  ///< of the calls that have ended; never more than `cycles`
};

struct NamedCycles {
    std::string name;
    Cycles cycles = 0;
};

struct UnitCycles {
    enum class Kind { multiplier, adder, ram_read, ram_write };

    Kind kind;
    std::string name;
    Cycles cycles = 0;  ///< in which it was occupied
};

/// The CPU's accesses and custom instructions.
struct Transfers {
    std::uint64_t count = 0;
    Picoseconds handshakes = 0;  ///< for which they held the CPU, without the waits for commands
};

struct CoprocessorCounters {
    Cycles elapsed = 0;
    Cycles busy = 0;
    std::array<std::uint64_t, field_operation_count> operations{};
    std::vector<CommandCounters> commands;
    std::vector<NamedCycles> states;  ///< they sum to `elapsed`
    std::vector<UnitCycles> units;

    std::uint64_t count(FieldOperation operation) const {
        return operations[static_cast<unsigned>(operation)];
    }
};

}  // namespace isovp
