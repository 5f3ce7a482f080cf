// The start and the end of the process.
#include <unistd.h>

#include <systemc>

#include "ip/core/error.h"
#include "platform/commands/command_line.h"
#include "platform/host/descriptors.h"
#include "platform/host/heap.h"
#include "platform/host/outputs.h"
#include "platform/host/process_exit.h"
#include "platform/host/signals.h"

// This runs before the libraries' constructors. SystemC's fill 3 MB of the heap, and on small pages their
// faults are a fifth of the start-up time.
[[gnu::used,
  gnu::section(".preinit_array")]] static void (*const before_libraries)() = isovp::prefer_huge_pages;

// Users' libraries get these in the place of the C library's.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
extern "C" void _exit(int code) { isovp::exit_for_library(code); }
extern "C" void _Exit(int code) noexcept { isovp::exit_for_library(code); }
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)

extern "C" int sc_main(int argc, char** argv) {
    try {
        isovp::catch_stop_signals();
        const int exit_code = isovp::execute_command_line(argc, argv);
        return exit_code == 0 && isovp::failed_to_tell() ? isovp::exit_bad_input : exit_code;
    } catch (const isovp::Interrupted& interruption) {
        isovp::tell(fmt::format("isovp: stopped: {}\n", interruption.what()));
        return isovp::exit_stopped;
    } catch (const isovp::InputError& error) {
        isovp::tell(fmt::format("isovp: {}\n", error.what()));
        return isovp::exit_bad_input;
    } catch (const std::exception& error) {
        isovp::tell(fmt::format("isovp: internal error: {}\n", error.what()));
        return isovp::exit_internal_error;
    }
}

int main(int argc, char** argv) {
    isovp::reserve_standard_streams();
    setenv("SC_COPYRIGHT_MESSAGE", "DISABLE", 0);
    isovp::forbid_exit([](const std::string& text) { isovp::tell("isovp: stopped: " + text + "\n"); });
    const int exit_code = sc_core::sc_elab_and_sim(argc, argv);
    isovp::settle_exit_code(exit_code);
    isovp::expect_users_code();  // the libraries' destructors
    return exit_code;
}
