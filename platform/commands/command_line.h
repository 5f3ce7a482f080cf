// The commands and their options, as people type them.
#pragma once

namespace isovp {

constexpr int exit_bad_input = 2;
constexpr int exit_stopped = 3;
constexpr int exit_internal_error = 70;

/// Runs the command, and returns its exit code. Throws InputError.
int execute_command_line(int argc, char** argv);

}  // namespace isovp
