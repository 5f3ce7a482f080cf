// The build's check that a layer includes only those below it.
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

Outcome check_layer_with(const std::string& line) {
    const Scratch scratch;
    scratch.write("deep/part.h", "#include <vector>\n#include \"ip/core/clock.h\"\n" + line + "\n");
    const std::string script = ISOVP_SOURCE "/cmake/check_layer.cmake";
    return run_program(
        {ISOVP_CMAKE, "-DFOLDER=" + scratch.path(), "-DALLOWED=ip/core|platform/host", "-P", script});
}

TEST(Layers, MayIncludeThoseBelow) {
    EXPECT_EQ(check_layer_with("#include \"platform/host/files.h\"").exit_code, 0);
}

TEST(Layers, MayIncludeNoOtherHoweverItIsWritten) {
    for (const std::string line :
         {"#include \"platform/run/job.h\"", "#  include <platform/run/job.h>",
          "#include \"platform/hostile/job.h\"", "#include \"platform/host/../run/job.h\""}) {
        const Outcome outcome = check_layer_with(line);
        EXPECT_NE(outcome.exit_code, 0) << line;
        EXPECT_THAT(outcome.err, HasSubstr("job.h"));
    }
}

}  // namespace
}  // namespace isovp::testing
