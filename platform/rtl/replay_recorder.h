// Writes down the model's bus accesses and its interrupt line, in the form that the replay test bench reads.
#pragma once

#include "platform/host/output_file.h"
#include "platform/rtl/followed_model.h"

namespace isovp {

class ReplayRecorder final : public CycleFollower {
public:
    ReplayRecorder(OutputFile& accesses, OutputFile& edges) : accesses_(accesses), edges_(edges) {}

    std::uint64_t accesses() const { return count_; }

    void follow(Cycles begin, Cycles end, bool interrupt, const BusAccess* access) override {
        if (interrupt != interrupt_) edges_.write(fmt::format("{}\n", begin));
        interrupt_ = interrupt;
        if (access == nullptr || access->end >= end) return;
        accesses_.write(fmt::format("{} {} {:d} {:d} {:x} {:x} {:x}\n", access->start, access->end,
                                    access->writes, access->refused, access->address, access->lanes(),
                                    access->data));
        ++count_;
    }

private:
    OutputFile& accesses_;
    OutputFile& edges_;
    bool interrupt_ = false;
    std::uint64_t count_ = 0;
};

}  // namespace isovp
