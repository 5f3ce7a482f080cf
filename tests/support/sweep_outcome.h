// Runs a sweep, and reads its folder as a user's script would.
#pragma once

#include <chrono>
#include <map>
#include <thread>

#include "tests/support/outcome.h"

namespace isovp::testing {

using Row = std::map<std::string, std::string>;
using Rows = std::vector<Row>;

inline const std::string program_folder = ISOVP_BUILD "/bin";
inline const std::string built_program = program_folder + "/isovp";

/// Its input `mode` picks what it does: 0 passes, 1 traps, 8 exits with 42, and 9 never ends.
inline const std::string misbehaving_firmware = ISOVP_BUILD "/tests/misbehave.elf";

/// The shell, a spreadsheet and a browser would each make something else of one of these.
inline const Words awkward_texts = {"two words",           "it's \"so\", they say",     "=1+1",
                                    "$(touch pwned) `id`", "<script>alert(1)</script>", "a\\b\nc é"};
inline const std::string vary_awkward_texts =
    R"~(description=two words,"it's \"so\", they say",=1+1,$(touch pwned) `id`,<script>alert(1)</script>,"a\\b\nc é")~";

/// RFC 4180.
inline Rows read_csv(const std::string& path) {
    const std::string text = content_of(path);
    std::vector<Words> lines = {{""}};
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"' && !(quoted && text[i + 1] == '"')) {
            quoted = !quoted;
        } else if (!quoted && text[i] == ',') {
            lines.back().emplace_back();
        } else if (!quoted && text[i] == '\n') {
            lines.push_back({""});
        } else {
            lines.back().back() += text[text[i] == '"' ? ++i : i];
        }
    }
    EXPECT_EQ(lines.back(), Words{""}) << path << " ends inside a line";
    Rows rows;
    for (std::size_t line = 1; line + 1 < lines.size(); ++line) {
        EXPECT_EQ(lines[line].size(), lines[0].size());
        Row& row = rows.emplace_back();
        for (std::size_t i = 0; i < lines[line].size(); ++i) row[lines[0].at(i)] = lines[line][i];
    }
    return rows;
}

inline Words column(const Rows& rows, const std::string& name) {
    Words cells;
    for (const Row& row : rows) cells.push_back(row.at(name));
    return cells;
}

/// Gives the command to a shell, as one who copies it would.
inline Outcome reproduce(const Row& row, const std::string& directory = "/") {
    return run_program({"sh", "-c", R"(cd "$1" && PATH="$2:$PATH" && )" + row.at("command") + " -q --json -",
                        "sh", directory, program_folder});
}

/// The reports that are in place. It passes over drafts, which some file systems show.
inline Words reports_in(const std::string& folder) {
    Words paths;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder + "/points", ignored)) {
        if (entry.path().extension() == ".json") paths.push_back(entry.path());
    }
    return paths;
}

/// A failure if it has not come about in a minute.
inline void await(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        ASSERT_LT(std::chrono::steady_clock::now(), deadline) << "it did not come about";
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

class SweepTest : public ::testing::Test {
protected:
    Outcome sweep(const Words& arguments, const std::function<void(int)>& while_running = {}) const {
        return isovp(Words{"sweep", "--out", out} + arguments, while_running);
    }

    Rows rows() const { return read_csv(out + "/results.csv"); }

    Scratch scratch;
    std::string out = scratch.path("out");
};

}  // namespace isovp::testing
