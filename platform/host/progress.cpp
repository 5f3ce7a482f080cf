#include "platform/host/progress.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "platform/host/descriptors.h"
#include "platform/host/machine.h"
#include "platform/host/outputs.h"
#include "platform/host/text/printable.h"

namespace isovp {
namespace {

constexpr double first_drawing_s = 0.3;
constexpr double between_drawings_s = 0.1;
constexpr std::size_t bar_cells = 20;

struct Terminal {
    bool announces = false;
    bool draws = false;
    bool has_line = false;
    bool is_mid_line = false;  ///< in other text
    double next_drawing_s = 0;
    std::vector<Progress*> works;  ///< the oldest first
} terminal;

std::size_t terminal_columns() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/// "0:07", or "1:02:03".
std::string clock_text(double seconds) {
    const auto whole = static_cast<std::uint64_t>(seconds);
    return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                        : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::Progress(std::string doing, std::size_t steps)
    : doing_(std::move(doing)), steps_(steps), start_s_(host_time_s()) {
    terminal.works.push_back(this);
}

Progress::~Progress() {
    terminal.works.erase(std::find(terminal.works.begin(), terminal.works.end(), this));
    if (terminal.works.empty()) remove_progress_line();
}

void Progress::reach(std::size_t done) {
    done_ = std::min(done, steps_);
    refresh();
}

void Progress::refresh() {
    if (!terminal.draws || terminal.is_mid_line) return;
    const double now_s = host_time_s();
    if (now_s < terminal.next_drawing_s) return;
    const auto work = std::find_if(terminal.works.rbegin(), terminal.works.rend(), [&](const Progress* one) {
        return now_s >= one->start_s_ + first_drawing_s;
    });
    if (work == terminal.works.rend()) return;
    terminal.next_drawing_s = now_s + between_drawings_s;
    terminal.has_line = true;
    write_all(STDERR_FILENO, fmt::format("\r{}\033[K", (*work)->line(now_s, terminal_columns())));
}

// The end is estimated from the pace so far. The time left then counts down, until the next step gives a new
// estimate.
std::string Progress::line(double now_s, std::size_t columns) {
    if (std::exchange(done_at_estimate_, done_) != done_ && done_ != 0)
        expected_end_s_ =
            start_s_ + (now_s - start_s_) * static_cast<double>(steps_) / static_cast<double>(done_);
    std::string text = clock_text(now_s - start_s_) + " ";
    if (steps_ > 1) {
        for (std::size_t i = 0; i < bar_cells; ++i) text += i < bar_cells * done_ / steps_ ? "█" : "░";
        text += fmt::format(" {}/{} ", done_, steps_);
    }
    text += doing_;
    if (const std::string more = detail ? detail() : ""; !more.empty()) text += ": " + more;
    if (expected_end_s_ > now_s)
        text += fmt::format(", {} left", clock_text(std::ceil(expected_end_s_ - now_s)));
    // A line that wrapped could not be drawn over.
    return std::string(first_characters(printable(text), columns - 1));
}

void show_progress(bool wanted) {
    terminal.announces = wanted;
    terminal.draws = wanted && isatty(STDERR_FILENO) != 0;
    terminal.has_line = false;
}

void announce(const std::string& line) {
    if (terminal.announces) tell(line + "\n");
}

void remove_progress_line() {
    if (std::exchange(terminal.has_line, false)) write_all(STDERR_FILENO, "\r\033[K");
}

// What goes into a pipe may come out on the terminal.
void make_way_for(int descriptor, std::string_view text) {
    struct stat status {};
    if (!terminal.draws || text.empty() || fstat(descriptor, &status) != 0) return;
    if (!S_ISFIFO(status.st_mode) && isatty(descriptor) == 0) return;
    remove_progress_line();
    terminal.is_mid_line = text.back() != '\n';
}

}  // namespace isovp
