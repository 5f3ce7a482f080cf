// A bar on a terminal that shows how far a sweep is, and how long it has to go. Elsewhere it shows nothing.
#pragma once

#include "platform/studies/sweep/sweep.h"

namespace isovp {

class ProgressBar {
public:
    explicit ProgressBar(bool wanted);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    void update(const SweepProgress& progress);
    void clear();

private:
    std::string outlook(const SweepProgress& progress);

    bool enabled_;
    bool shown_ = false;
    double next_update_s_;
    double running_since_s_;
    std::size_t ran_ = 0;
    double expected_end_s_ = 0;
};

}  // namespace isovp
