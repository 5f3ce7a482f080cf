// A firmware project, as `isovp sdk` writes it, with a test's own sources.
#pragma once

#include <stdexcept>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace isovp::testing {

/// Returns the image's path. Each option is NAME=VALUE, for the Makefile.
inline std::string make_firmware(const std::string& folder, const Words& options = {}) {
    const Outcome made = run_program(Words{"make", "-s", "-C", folder} + options);
    if (made.exit_code != 0) throw std::runtime_error(made.err);
    return std::filesystem::path(folder) / "firmware.elf";
}

class Project {
public:
    /// An empty text keeps the template's file.
    explicit Project(const std::string& main_c, const std::string& routines = "") {
        isovp({"sdk", scratch.path()});
        if (!main_c.empty())
            scratch.write("main.c",
                          "#include <isovp.h>\n#include <stdio.h>\n#include \"routines.h\"\n" + main_c);
        if (!routines.empty()) scratch.write("main.routines", routines);
    }

    std::string build(const Words& options = {}) const { return make_firmware(scratch.path(), options); }

    Scratch scratch;
};

}  // namespace isovp::testing
