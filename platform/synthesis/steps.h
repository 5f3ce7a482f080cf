// The slow steps of a synthesis. Each is kept in the cache, and is announced when it has to be done.
#pragma once

#include <functional>
#include <string>

#include "platform/host/machine.h"

namespace isovp {

class SynthesisSteps {
public:
    explicit SynthesisSteps(bool quiet);

    /// As `cached`. `doing` is a phrase such as "Timing the multiplier with OpenSTA".
    std::string run(const std::string& name, const std::string& inputs, const std::string& doing,
                    const std::function<std::string()>& make);

    /// The same without the cache.
    std::string announced(const std::string& doing, const std::function<std::string()>& make);

    /// During a step: a terminal shows the share that is done.
    void progress(double share);

    /// During a step that cannot tell that: the part that it has reached. A terminal also shows the time.
    void reach(const std::string& stage);

private:
    bool quiet_;
    bool on_terminal_;
    std::string doing_;
    std::string stage_;
    Stopwatch stopwatch_;
    double next_update_s_ = 0;
};

}  // namespace isovp
