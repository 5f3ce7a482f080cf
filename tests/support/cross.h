// Builds firmware from text.
#pragma once

#include <fmt/format.h>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace isovp::testing {

inline const Words bare = {"-nostdlib", "-Wl,-Ttext=0x80000000,-N,--no-warn-rwx-segments"};

inline const Words with_semihosting = {
    "--specs=picolibc.specs", "--oslib=semihost", "--crt0=semihost",
    "-Wl,--defsym=__flash=0x80000000,--defsym=__flash_size=0x200000",
    "-Wl,--defsym=__ram=0x80200000,--defsym=__ram_size=0x200000,--defsym=__stack_size=0x10000"};

/// Returns the image's path. The extension of `name` tells the language.
inline std::string cross_compile(const Scratch& scratch, const std::string& name, const std::string& source,
                                 unsigned xlen, const Words& flags) {
    std::string image = scratch.path(name + ".elf");
    Words command = {ISOVP_RISCV_GCC,
                     fmt::format("-march=rv{}imac", xlen),
                     xlen == 32 ? "-mabi=ilp32" : "-mabi=lp64",
                     "-misa-spec=2.2",
                     "-mcmodel=medany",
                     "-o",
                     image,
                     scratch.write(name, source)};
    command.insert(command.end(), flags.begin(), flags.end());
    const Outcome outcome = run_program(command);
    if (outcome.exit_code != 0) throw std::runtime_error(outcome.err);
    return image;
}

}  // namespace isovp::testing
