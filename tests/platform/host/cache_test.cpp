// The cache's size, what killed processes leave, and how tools are told apart.
#include "platform/host/cache.h"

#include <csignal>

#include "ip/core/error.h"
#include "platform/host/child_process.h"
#include "platform/host/temporary_folder.h"
#include "platform/host/tool.h"
#include "tests/support/outcome.h"

namespace isovp::testing {
namespace {

class HostFolders : public ::testing::Test {
protected:
    void SetUp() override {
        setenv("ISOVP_CACHE", scratch.path("cache").c_str(), 1);
        std::filesystem::create_directory(scratch.path("tmp"));
        setenv("TMPDIR", scratch.path("tmp").c_str(), 1);
    }

    /// Whether it had to be made. It then is older than all that follows, however coarse the clock of files.
    bool makes(const std::string& name, std::size_t bytes) const {
        bool made = false;
        cached(name, "", [&](bool /*kept*/) {
            made = true;
            return std::string(bytes, 'x');
        });
        for (const auto& entry : std::filesystem::directory_iterator(scratch.path("cache")))
            std::filesystem::last_write_time(entry, entry.last_write_time() - std::chrono::minutes(1));
        return made;
    }

    long files_in(const std::string& folder) const {
        return std::distance(std::filesystem::directory_iterator(scratch.path(folder)), {});
    }

    static std::string answer_of(const std::function<int(int pipe)>& work) {
        for (ChildProcess child(work);; ChildProcess::await_any({&child})) {
            if (const auto exit = child.poll()) return exit->output;
        }
    }

    Scratch scratch;
};

TEST_F(HostFolders, TheCacheDropsWhatWasUnusedLongestAndNoFileOfTheUsers) {
    setenv("ISOVP_CACHE_MB", "1", 1);
    const std::string notes = scratch.write("cache/my-notes", std::string(2'000'000, 'x'));
    EXPECT_TRUE(makes("a", 400'000));
    EXPECT_TRUE(makes("b", 400'000));
    EXPECT_FALSE(makes("a", 400'000));
    EXPECT_TRUE(makes("c", 400'000));
    EXPECT_TRUE(makes("too-large", 1'100'000));
    EXPECT_FALSE(makes("a", 400'000));
    EXPECT_FALSE(makes("c", 400'000));
    EXPECT_EQ(files_in("cache"), 3);
    EXPECT_TRUE(std::filesystem::exists(notes));

    setenv("ISOVP_CACHE_MB", "1 GB", 1);
    EXPECT_THROW(makes("d", 1), InputError);
}

TEST_F(HostFolders, WhatAKilledBuildLeftIsClearedByTheNext) {
    const TemporaryFolder in_use;
    answer_of([](int /*pipe*/) {
        cached("killed", "", [](bool /*kept*/) {
            const TemporaryFolder work;
            std::ofstream(work.path() + "/model.o") << "half";
            return std::to_string(std::raise(SIGKILL));
        });
        return 0;
    });
    ASSERT_EQ(files_in("tmp"), 2);
    ASSERT_EQ(files_in("cache"), 1);

    cached("next", "", [](bool /*kept*/) { return TemporaryFolder().path(); });
    EXPECT_EQ(files_in("tmp"), 1);
    EXPECT_TRUE(std::filesystem::exists(in_use.path()));
    EXPECT_EQ(files_in("cache"), 1);
}

TEST_F(HostFolders, AToolIsKnownByWhatItSaysAndOtherwiseNeverAgain) {
    const std::string wrapper =
        scratch.write("tool", "#!/bin/sh\nexec cat " + scratch.path("version") + "\n");
    std::filesystem::permissions(wrapper, std::filesystem::perms::owner_all);
    const auto identity = [&] {
        return answer_of([&](int pipe) { return answer_parent(pipe, tool_identity(wrapper)) ? 0 : 1; });
    };
    EXPECT_NE(identity(), identity());
    scratch.write("version", "1.0\n");
    const std::string first = identity();
    EXPECT_EQ(identity(), first);
    scratch.write("version", "1.1\n");
    EXPECT_NE(identity(), first);
}

TEST(ToolOutput, KeepsTheLastLinesAndTellsOfASignal) {
    const ToolResult result = run_build_tool({"sh", "-c", "seq 100; kill -KILL $$"}, "/");
    EXPECT_FALSE(result.succeeded);
    EXPECT_THAT(quoted_output(result.output), ::testing::AllOf(::testing::StartsWith("  1\n"),
                                                               ::testing::EndsWith("  100\n  sh: Killed\n")));
}

}  // namespace
}  // namespace isovp::testing
