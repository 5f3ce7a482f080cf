// The page of `run --html`: where a run's time and energy went. It is one file, and needs no network.
#pragma once

#include "platform/host/files.h"
#include "platform/soc/history.h"

namespace isovp {

/// It must be the last instrument to finish, so that it has the whole report.
class RunPage final : public Instrument {
public:
    /// `command` reproduces the run.
    RunPage(OutputFile& file, const History& history, std::string command)
        : file_(file), history_(history), command_(std::move(command)) {}

    void attach(Soc& soc) override { soc_ = &soc; }
    void finish(Report& report) override;

private:
    OutputFile& file_;
    const History& history_;
    std::string command_;
    Soc* soc_ = nullptr;
};

}  // namespace isovp
