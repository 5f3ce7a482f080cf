// Runs another program to its end, with no shell in between.
#pragma once

#include <string>
#include <vector>

namespace isovp {

struct ToolResult {
    bool succeeded = false;
    std::string output;  ///< standard output and standard error; or why it did not run
};

/// The tool does not see the environment variables whose names start with one of `hidden`. Ctrl-C does not
/// reach it either, so what it has begun is not left half done; but after a stop signal it has only a few
/// seconds.
ToolResult run_tool(const std::vector<std::string>& command, const std::vector<std::string>& hidden,
                    double timeout_s);

/// Runs a compiler or `make` in a folder, with no environment but PATH, so that its result depends only on
/// its arguments. A stop signal ends it and all that it has started, and throws Interrupted.
ToolResult run_build_tool(const std::vector<std::string>& command, const std::string& folder);

/// The path of a program on the PATH. A link is not followed, since a program such as ccache acts by the name
/// that it is called by. Throws InputError, which starts with `purpose` and names the Debian packages to
/// install, if there is none.
std::string find_tool(const std::string& program, const std::string& purpose, const std::string& packages);

/// For the inputs of a cache entry: the program's file, and how it names itself when given `option`, which
/// also sees through a wrapper. If it names nothing, no other process gets this text, so nothing is reused.
/// A process asks each program once.
std::string tool_identity(const std::string& path, const std::string& option = "--version");

std::vector<std::string> lines_of(const std::string& text);

/// A tool's first and last lines, indented and made printable, for a message. They may quote the user's
/// files.
std::string quoted_output(const std::string& output);

}  // namespace isovp
