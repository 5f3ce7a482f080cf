// One line on a terminal that shows how a long run is getting on. Elsewhere it shows nothing.
#pragma once

#include <string>

#include "ip/core/clock.h"
#include "platform/host/machine.h"

namespace isovp {

class ProgressLine {
public:
    explicit ProgressLine(bool wanted);

    void update(Picoseconds time, const std::string& region);

    /// Clears the progress line before a character of the firmware's console. The line stays hidden until the
    /// firmware has ended its own line.
    void before_console(char c);
    void clear();

private:
    bool enabled_;
    bool shown_ = false;
    bool console_mid_line_ = false;
    Stopwatch stopwatch_;
    double next_update_s_ = 0.3;
};

}  // namespace isovp
