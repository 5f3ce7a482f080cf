// The cores that `cpu.core` can name, each with its architecture and its board.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "platform/soc/boards/board.h"

namespace isovp {

struct CoreModel {
    CoreProfile profile;
    const Architecture& architecture;
    const MemoryMap& memory_map;
    std::unique_ptr<Board> (*make_board)(const BoardConfig& config, const BoardParts& parts);
    double cycle_error;  ///< the largest against published cycles, by docs/evidence/real-chips.md
    double default_frequency_mhz = 200;

    /// Only a RISC-V core can have the partition `ise`, the custom link and the radix arithmetic in assembly,
    /// and only such a core takes its costs from the profile's table.
    bool is_riscv = true;
    unsigned max_wait_states = 1000;
    /// The clock after a reset, if the board is a real chip. Firmware that was written for it relies on that.
    std::optional<double> reset_frequency_mhz = std::nullopt;

    /// The highest clock of a finished chip. 0 for a core that is built in the scenario's technology.
    double rated_mhz = 0;
    /// If it runs from flash: the fewest wait states for a clock.
    unsigned (*wait_states_at)(double mhz) = nullptr;

    /// The CPU's clock if the scenario sets none. The firmware may be null.
    double default_mhz(const Image* firmware) const;
};

/// The first is the default.
const std::vector<CoreModel>& core_models();

/// Needs the name of one of them.
const CoreModel& core_model(const std::string& name);

}  // namespace isovp
