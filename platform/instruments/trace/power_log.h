// Power over time as CSV, a row for each interval and a column for each module. It adds the peak to the
// report.
#pragma once

#include "platform/host/output_file.h"
#include "platform/instruments/trace/history.h"

namespace isovp {

class PowerLog final : public Instrument {
public:
    PowerLog(OutputFile& file, Sampler& sampler, const History& history)
        : file_(file), sampler_(sampler), history_(history) {}

    void attach(RunView& run) override;
    std::string poll() override { return file_.failed() ? "the power log could not be written" : ""; }
    void finish(Report& report) override;

private:
    void write(const Interval& interval);

    OutputFile& file_;
    Sampler& sampler_;
    const History& history_;
    double bytes_left_ = 0;
    std::optional<Picoseconds> cut_;
};

}  // namespace isovp
