// The compiler's back end for the ROM: microcode, tables and constants for one configured coprocessor.
#pragma once

#include <set>

#include "ip/fsm/coprocessor_config.h"
#include "ip/fsm/machine.h"
#include "ip/fsm/microcode.h"
#include "platform/compiler/partition.h"
#include "platform/compiler/rom_symbols.h"

namespace isovp::routines {

/// As the size of a memory in a RomTarget: the smallest power of two that serves.
constexpr unsigned size_to_fit = 0;

constexpr unsigned min_rom_words = 32;
constexpr unsigned max_rom_words = 1 << 24;

struct RomTarget {
    Machine machine;
    Partition partition = Partition::controller;
    unsigned rom_words = 65536;
    unsigned ram_slots = 1024;
    unsigned firmware_slots = 0;  ///< the slots from 0 up that the firmware keeps for itself
    /// The steps and tasks that the firmware's C code never calls, by their place among all. They keep their
    /// numbers, but stay out of the ROM, unless a task that runs on the CPU calls them.
    std::set<std::size_t> uncalled = {};
    bool with_symbols = false;
};

/// For that coprocessor, with a multiplier of its own making.
RomImage build_rom(const Program& program, const CoprocessorConfig& config, Partition partition);

/// Throws InputError for a mistake in the program, and if it does not fit.
RomImage build_rom(const Program& program, const RomTarget& target, const Multiplier& multiplier);

/// An image, and the sizes of the memories that it is laid out for.
struct SizedRom {
    RomImage image;
    unsigned rom_words = 0;
    unsigned ram_slots = 0;
    RomSymbols symbols = {};  ///< if the target asks for them
};

/// The debug data of the ROM that `build_rom` gives for the same arguments.
RomSymbols build_rom_symbols(const Program& program, RomTarget target, const Multiplier& multiplier);

/// As `build_rom`, for a target that may leave a size to fit.
SizedRom build_sized_rom(const Program& program, const RomTarget& target, const Multiplier& multiplier);

}  // namespace isovp::routines
