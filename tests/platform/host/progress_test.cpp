// The progress line, as a terminal shows it.
#include <regex>

#include "platform/host/shell.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

using ::testing::Not;

constexpr const char* isovp_path = ISOVP_BUILD "/bin/isovp";

/// A run that goes on until it is stopped after a second.
Words endless_run(const Words& options) {
    return Words{"timeout", "--foreground", "1", isovp_path, "run", "csidh512"} +
           set_options({"workload.algorithm=jalali", "simulation.dmi=false"}) + options;
}

/// All that the command sends to a terminal of 40 columns.
std::string on_terminal(const Words& command) {
    return run_program({"script", "--quiet", "--command",
                        "stty cols 40; exec " + shell_command(command) + " </dev/null", "/dev/null"})
        .out;
}

/// What stays on the screen: a carriage return starts the line again, and ESC [ K erases its rest.
std::string left_on_screen(const std::string& sent) {
    return std::regex_replace(sent, std::regex("(\r[^\r\n\033]*\033\\[K)*\r\033\\[K"), "");
}

TEST(ProgressLine, ATerminalShowsALongRunWithinItsWidthAndKeepsNothingOfIt) {
    const std::string sent = on_terminal(endless_run({}));
    EXPECT_THAT(sent, ::testing::ContainsRegex("\r0:0[0-9] Simulating: 0\\.[0-9]+ s"));
    EXPECT_FALSE(std::regex_search(sent, std::regex("\r[^\r\n\033]{40,}\033")));
    EXPECT_THAT(left_on_screen(sent), Not(HasSubstr("Simulating")));
    EXPECT_THAT(left_on_screen(sent), HasSubstr("interrupted by SIGTERM"));
}

TEST(ProgressLine, AFileAndAQuietRunGetNone) {
    for (const std::string& text :
         {run_program(endless_run({})).err, on_terminal(endless_run({"--quiet"}))}) {
        EXPECT_THAT(text, HasSubstr("interrupted by SIGTERM"));
        EXPECT_THAT(text, Not(HasSubstr("Simulating")));
    }
}

TEST(ProgressLine, OnlyTheParentOfManyRunsDrawsAndItCountsThem) {
    const std::string sent =
        on_terminal({"timeout", "--foreground", "2", isovp_path, "leak", "sike-toy", "--tvla", "100000"});
    EXPECT_THAT(sent, ::testing::ContainsRegex("░ [0-9]+/100000 "));
    EXPECT_THAT(sent, Not(HasSubstr("Simulating: ")));
    EXPECT_THAT(left_on_screen(sent), Not(HasSubstr("░")));
}

}  // namespace
}  // namespace isovp::testing
