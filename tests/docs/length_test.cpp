// The manual stays short: a new passage has to replace what it outdates.
#include <gtest/gtest.h>

#include <filesystem>
#include <iterator>
#include <sstream>

#include "tests/support/scratch.h"

namespace isovp::testing {
namespace {

/// As `wc -w` counts them.
std::ptrdiff_t words_in(const std::filesystem::path& page) {
    std::istringstream text(content_of(page));
    return std::distance(std::istream_iterator<std::string>(text), {});
}

TEST(Manual, HasAtMost33000Words) {
    std::ptrdiff_t words = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(ISOVP_SOURCE "/docs"))
        if (entry.path().extension() == ".md") words += words_in(entry.path());
    EXPECT_GT(words, 0);
    EXPECT_LE(words, 33'000) << "find what the manual says twice";
}

TEST(Readme, HasAtMost700Words) { EXPECT_LE(words_in(ISOVP_SOURCE "/README.md"), 700); }

}  // namespace
}  // namespace isovp::testing
