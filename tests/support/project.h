// A firmware project, as `isovp sdk` writes it, with a test's own sources.
#pragma once

#include <stdexcept>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace isovp::testing {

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

    /// Returns the image's path. Each option is NAME=VALUE, for the Makefile.
    std::string build(Words options = {}) const {
        options.insert(options.begin(), {"make", "-s", "-C", scratch.path()});
        const Outcome made = run_program(options);
        if (made.exit_code != 0) throw std::runtime_error(made.err);
        return scratch.path("firmware.elf");
    }

    Scratch scratch;
};

}  // namespace isovp::testing
