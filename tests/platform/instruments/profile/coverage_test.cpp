// The lines and functions that ran, in lcov's format.
#include "tests/support/outcome.h"
#include "tests/support/project.h"
#include "tests/support/tools.h"

namespace isovp::testing {
namespace {

/// The record of the source whose path ends so.
std::string record_of(const std::string& tracefile, const std::string& name) {
    const std::size_t start = std::min(tracefile.find(name + "\n"), tracefile.size());
    return tracefile.substr(start, tracefile.find("end_of_record", start) - start);
}

void expect_genhtml_to_read(const Scratch& scratch, const std::string& tracefile) {
    if (!installed("genhtml")) return;
    const Outcome outcome =
        run_program({"genhtml", "--quiet", "--output-directory", scratch.path("html"), tracefile});
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    // lcov 2 warns once that it finds the functions' last lines by itself. lcov 1 could not read them.
    EXPECT_THAT(outcome.err, ::testing::MatchesRegex("([^\n]* derive function end lines [^\n]*\n[^\n]*\n)?"));
}

TEST(Coverage, CountsTheLinesOfCAndOfRoutinesWhereverThoseRun) {
    // The C starts in line 4.
    const Project project(R"(static fp x ISOVP_SLOTS;
        volatile int odd;
        int unused(void) { return odd; }
        int main(void) {
            slot_set(isovp_slot(&x), (const uint8_t[]){3}, 1);
            for (int i = 0; i < 5; ++i) {
                if (i % 2 != 0)
                    ++odd;
                if (odd > 9)
                    odd = 0;
                work(&x, 3);
            }
            isovp_wait();
            return 0;
        })",
                          R"(const p = 2^61 - 1
        routine square(inout x: fp) {
            x = x * x
        }
        routine forgotten(inout x: fp) {
            x = x + x
        }
        task work(inout x: fp, n: int) {
            for i in 0..n {
                square(x)
            }
            if n > 7 {
                x = x + x
            }
        })");
    const std::string path = project.scratch.path("coverage.info");
    for (const std::string partition : {"controller", "software"}) {
        const std::string image = project.build({"PARTITION=" + partition, "CFLAGS=-O0 -g"});
        const Outcome outcome = run_scenario(image, {}, {"--coverage", path});
        EXPECT_EQ(figures(outcome), figures(run_scenario(image)));
        const std::string tracefile = content_of(path);
        for (const char* entry :
             {"FNDA:1,main\n", "FNDA:0,unused\n", "DA:6,0\n", "DA:10,5\n", "DA:11,2\n", "DA:13,0\n"})
            EXPECT_THAT(record_of(tracefile, project.scratch.path("main.c")), HasSubstr(entry));
        for (const char* entry : {"FNDA:5,work\n", "FNDA:15,square\n", "FNDA:0,forgotten\n", "DA:3,15\n",
                                  "DA:6,0\n", "DA:13,0\n"})
            EXPECT_THAT(record_of(tracefile, project.scratch.path("main.routines")), HasSubstr(entry))
                << partition;
    }
    expect_genhtml_to_read(project.scratch, path);
}

TEST(Coverage, OfBuiltInFirmwareComesWithItsSources) {
    const Scratch scratch;
    const std::string path = scratch.path("sike.info");
    ASSERT_EQ(run_scenario("sike-toy", {"workload.operation=keygen"}, {"--coverage", path}).exit_code, 0);
    const std::string kem = record_of(content_of(path), path + ".sources/sw/sike/plain/kem.c");
    EXPECT_THAT(kem, HasSubstr("FNDA:1,sike_keygen\n"));
    EXPECT_THAT(kem, HasSubstr("FNDA:0,sike_decaps\n"));
    EXPECT_THAT(content_of(path), HasSubstr("FNDA:1,chain3\n"));
    EXPECT_THAT(record_of(content_of(path), "sw/sdk/board.c"), HasSubstr("FNDA:1,_exit\n"));
    expect_genhtml_to_read(scratch, path);
}

}  // namespace
}  // namespace isovp::testing
