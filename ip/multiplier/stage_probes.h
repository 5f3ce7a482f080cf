// A multiplier's timing diagram as signals: a row for each product in flight, which names the stage that it
// is in. Products take the rows in turn.
#pragma once

#include "ip/core/probe.h"
#include "ip/multiplier/multiplier.h"
#include "ip/multiplier/stage_inputs.h"

namespace isovp {

class StageProbes {
public:
    void connect(ProbeListener& listener, const Clock& clock, const std::string& unit,
                 const Multiplier& model, std::uint64_t most_in_flight);
    bool connected() const { return connected_; }

    /// Shows the operation that was booked last, which has that number among all. A conversion has no `b`,
    /// and shows no values.
    void publish(const Timeline& timeline, std::uint64_t number, const Word* a, const Word* b);

private:
    void publish_inputs(const std::vector<Phase>& phases, const Word* a, const Word* b) const;

    const StageInputs* model_ = nullptr;  ///< null unless one of its values is wanted
    std::vector<Probe> inputs_;
    bool connected_ = false;
    std::vector<Probe> rows_;
};

}  // namespace isovp
