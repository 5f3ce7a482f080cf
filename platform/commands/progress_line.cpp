#include "platform/commands/progress_line.h"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "platform/host/outputs.h"
#include "platform/host/text/printable.h"
#include "platform/views/text_table.h"

namespace isovp {

ProgressLine::ProgressLine(bool wanted) : enabled_(wanted && isatty(STDERR_FILENO) != 0) {}

void ProgressLine::update(Picoseconds time, const std::string& region) {
    if (!enabled_ || console_mid_line_ || stopwatch_.seconds() < next_update_s_) return;
    next_update_s_ = stopwatch_.seconds() + 0.1;
    tell(fmt::format("\r{}{}{} simulated in {:.1f} s; Ctrl-C stops\033[K", first_characters(region, 20),
                     region.empty() ? "" : ": ", with_prefix(to_seconds(time), "s"), stopwatch_.seconds()));
    shown_ = true;
}

void ProgressLine::before_console(char c) {
    clear();
    console_mid_line_ = c != '\n';
}

void ProgressLine::clear() {
    if (std::exchange(shown_, false)) tell("\r\033[K");
}

}  // namespace isovp
