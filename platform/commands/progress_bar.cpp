#include "platform/commands/progress_bar.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "platform/host/machine.h"
#include "platform/host/outputs.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

constexpr std::size_t bar_width = 20;

/// A line that wrapped could not be drawn over.
std::size_t room_beside_bar() {
    winsize size{};
    const std::size_t columns =
        ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
    return columns - std::min(columns, bar_width + 2);
}

}  // namespace

ProgressBar::ProgressBar(bool wanted)
    : enabled_(wanted && isatty(STDERR_FILENO) != 0),
      next_update_s_(host_time_s() + 0.2),
      running_since_s_(host_time_s()) {}

void ProgressBar::update(const SweepProgress& progress) {
    if (!enabled_) return;
    const bool checking = progress.checked < progress.total;
    if (checking) running_since_s_ = host_time_s();
    if (host_time_s() < next_update_s_) return;
    next_update_s_ = host_time_s() + 0.1;

    const std::size_t done = checking ? progress.checked : progress.done();
    std::string cells;
    for (std::size_t i = 0; i < bar_width; ++i) cells += i < bar_width * done / progress.total ? "█" : "░";
    const std::string words = fmt::format("{}/{} {}", with_commas(done), with_commas(progress.total),
                                          checking ? "checked for a result" : outlook(progress));
    tell(fmt::format("\r{} {}\033[K", cells, words.substr(0, room_beside_bar())));
    shown_ = true;
}

/// The end is estimated from the pace so far. The remaining time then counts down, until the next point is
/// done and gives a new estimate.
std::string ProgressBar::outlook(const SweepProgress& progress) {
    const double now_s = host_time_s();
    if (std::exchange(ran_, progress.ran) != progress.ran)
        expected_end_s_ = now_s + (now_s - running_since_s_) / static_cast<double>(ran_) *
                                      static_cast<double>(progress.total - progress.done());
    return fmt::format(
        "points{}; {}",
        expected_end_s_ > now_s ? ", " + duration_text(std::max(expected_end_s_ - now_s, 1.0)) + " left" : "",
        progress.detail.empty() ? "Ctrl-C stops" : progress.detail);
}

void ProgressBar::clear() {
    if (std::exchange(shown_, false)) tell("\r\033[K");
}

}  // namespace isovp
