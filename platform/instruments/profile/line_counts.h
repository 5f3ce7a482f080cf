// Turns the counts of instructions and of the ROM's words into counts of source lines and functions.
//
// A line counts as often as the most frequent place at which one of its statements begins. The copies of a
// line in different functions add up.
#pragma once

#include "platform/compiler/language/syntax.h"
#include "platform/compiler/rom_symbols.h"
#include "platform/cpu/engine/core.h"
#include "platform/firmware/symbols.h"

namespace isovp {

struct FileCounts {
    struct Function {
        unsigned line = 0;
        std::uint64_t calls = 0;
        bool is_inlined = false;  ///< in some place
    };

    std::map<unsigned, std::uint64_t> lines;  ///< those that have code
    std::map<std::string, Function> functions;
};

using CountsByFile = std::map<std::string, FileCounts>;

/// Code that the linker has dropped counts as never run.
CountsByFile count_compiled_lines(const Symbols& symbols,
                                  const std::map<std::uint64_t, InstructionTally>& tallies);

/// A routine's calls are the count of its first line.
CountsByFile count_rom_lines(const routines::RomSymbols& symbols,
                             const std::vector<std::uint64_t>& word_runs);

/// Needs the file's lines. A routine that has no code, since nothing calls it, also gets its lines.
void add_functions_of_routines(FileCounts& counts, const routines::Program& program,
                               const routines::SourceFile& file);

}  // namespace isovp
