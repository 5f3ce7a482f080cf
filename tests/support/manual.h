// Compares a generated part of the manual with what it comes from. With ISOVP_UPDATE_DOCS set, it rewrites
// that part.
#pragma once

#include <gtest/gtest.h>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace isovp::testing {

inline void expect_in_manual(const std::string& page, const std::string& name, const std::string& expected) {
    const std::string path = ISOVP_SOURCE "/docs/" + page;
    std::string text = content_of(path);
    const std::string opening = "<!-- generated: " + name + " -->\n";
    ASSERT_NE(text.find(opening), std::string::npos) << page << " lacks " << opening;
    const std::size_t start = text.find(opening) + opening.size();
    const std::size_t length = text.find("<!-- end -->", start) - start;
    if (std::getenv("ISOVP_UPDATE_DOCS") != nullptr) {
        std::ofstream(path) << text.replace(start, length, expected);
        return;
    }
    EXPECT_EQ(text.substr(start, length), expected) << "run: ISOVP_UPDATE_DOCS=1 scripts/test -R Manual -j 1";
}

/// The cross compiler with which the manual's figures were measured. Another gives other code, and so other
/// cycles.
constexpr std::string_view manuals_compiler = "GCC 12.2.0";

/// For a table whose figures depend on the firmware's code. Under another compiler, the test goes on, and is
/// reported as skipped unless something else fails.
inline void expect_figures_in_manual(const std::string& page, const std::string& name,
                                     const std::string& expected) {
    const std::string version = run_program({ISOVP_RISCV_GCC, "-dumpfullversion"}).out;
    const std::string compiler = "GCC " + version.substr(0, version.find('\n'));
    if (compiler != manuals_compiler)
        GTEST_SKIP() << page << " has the figures of " << manuals_compiler << ", not of " << compiler;
    EXPECT_NE(content_of(ISOVP_SOURCE "/docs/" + page).find(compiler), std::string::npos)
        << page << " does not name its compiler";
    expect_in_manual(page, name, expected);
}

}  // namespace isovp::testing
