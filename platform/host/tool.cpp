#include "platform/host/tool.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <random>
#include <sstream>

#include "ip/core/error.h"
#include "platform/host/child_process.h"
#include "platform/host/files.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

constexpr double grace_s = 10;
constexpr std::size_t first_quoted_lines = 20;
constexpr std::size_t last_quoted_lines = 10;

/// With absolute folders, since tools run in a folder of their own.
std::string search_path() {
    const char* path = std::getenv("PATH");
    std::istringstream given(path != nullptr ? path : "/usr/bin:/bin");
    std::vector<std::string> folders;
    for (std::string folder; std::getline(given, folder, ':');)
        folders.push_back(starts_with(folder, "/") ? folder : resolved("./" + folder));
    return joined(folders, ":");
}

[[noreturn]] void execute_tool(std::vector<std::string> command, const std::vector<std::string>& hidden,
                               int pipe) {
    std::vector<char*> arguments(command.size() + 1);
    std::transform(command.begin(), command.end(), arguments.begin(),
                   [](std::string& word) { return word.data(); });
    std::vector<char*> environment;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (std::none_of(hidden.begin(), hidden.end(),
                         [&](const std::string& name) { return starts_with(*entry, name); }))
            environment.push_back(*entry);
    }
    environment.push_back(nullptr);

    setpgid(0, 0);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(pipe, STDOUT_FILENO);
    dup2(pipe, STDERR_FILENO);
    execvpe(arguments[0], arguments.data(), environment.data());
    throw InputError("cannot run {}: {}", command[0], std::strerror(errno));
}

/// A tool that a signal ends, as when memory runs out, cannot say so itself.
ToolResult result_of(ChildProcess::Exit exit, const std::string& program) {
    if (exit.signal != 0) exit.output += fmt::format("{}: {}\n", program, strsignal(exit.signal));
    return {exit.code == 0, std::move(exit.output)};
}

}  // namespace

ToolResult run_tool(const std::vector<std::string>& command, const std::vector<std::string>& hidden,
                    double timeout_s) {
    ChildProcess child([&](int pipe) -> int { execute_tool(command, hidden, pipe); });
    while (child.age_s() < timeout_s) {
        if (auto exit = child.poll()) return result_of(std::move(*exit), command[0]);
        if (stop_signal() != nullptr) timeout_s = std::min(timeout_s, child.age_s() + grace_s);
        ChildProcess::await_any({&child});
    }
    return {false, fmt::format("{} gave no answer in {:.0f} s", command[0], timeout_s)};
}

ToolResult run_build_tool(const std::vector<std::string>& command, const std::string& folder) {
    std::vector<std::string> words = {"/usr/bin/env",    "-i", "-C", folder, "PATH=" + search_path(),
                                      "TMPDIR=" + folder};
    words.insert(words.end(), command.begin(), command.end());
    ChildProcess child([&](int pipe) -> int { execute_tool(words, {}, pipe); });
    for (; stop_signal() == nullptr; ChildProcess::await_any({&child})) {
        if (auto exit = child.poll()) return result_of(std::move(*exit), command[0]);
    }
    child.kill_group();
    throw Interrupted();
}

std::string find_tool(const std::string& program, const std::string& purpose, const std::string& packages) {
    std::istringstream folders(search_path());
    for (std::string folder; std::getline(folders, folder, ':');) {
        std::string path = with_resolved_folder(std::filesystem::path(folder) / program);
        if (std::error_code ignored;
            std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0)
            return path;
    }
    throw InputError("{} needs the program {}; on Debian, install {}", purpose, program, packages);
}

std::string tool_identity(const std::string& path, const std::string& option) {
    static std::map<std::string, std::string> identities;
    std::string& identity = identities[path + " " + option];
    if (!identity.empty()) return identity;
    ToolResult version = run_build_tool({path, option}, "/");
    if (!version.succeeded || trimmed(version.output).empty()) {
        std::random_device random;
        version.output = fmt::format("unknown {} {}", random(), random());
    }
    struct stat status {};
    stat(path.c_str(), &status);
    return identity = fmt::format("{} {} {}\n{}", path, status.st_size, status.st_mtime, version.output);
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

std::string quoted_output(const std::string& output) {
    std::string text;
    std::vector<std::string> lines = lines_of(output);
    if (lines.size() > first_quoted_lines + 1 + last_quoted_lines) {
        lines[first_quoted_lines] = "...";
        lines.erase(lines.begin() + first_quoted_lines + 1, lines.end() - last_quoted_lines);
    }
    for (const std::string& line : lines) text += "  " + printable(line) + "\n";
    return text;
}

}  // namespace isovp
