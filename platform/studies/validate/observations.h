// The model's side of a comparison: figures of built-in scenarios, each from a run in a process of its own.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace isovp {

class Observations {
public:
    /// Until `observe_all`, each figure is 1.
    struct Figures {
        std::map<std::string, double> values;

        double at(const std::string& name) const { return values.empty() ? 1 : values.at(name); }
    };

    /// Of one multiplier: latency, batch_latency (until each way has a result), interval, dsp, flip_flops,
    /// luts, max_mhz.
    const Figures& unit(const std::string& scenario);

    /// The mean over the seeds from 1 up: for each region R, R.cycles (in which the coprocessor works),
    /// R.elapsed (all cycles of its clock), R.time_s and R.products; additions; the share of communication;
    /// and the whole coprocessor's luts, flip_flops, dsp, bram36 and max_mhz.
    const Figures& run(const std::string& scenario, const std::vector<std::string>& overrides = {},
                       unsigned seeds = 1);

    /// Does all the runs that have been asked for, on all of the host's cores.
    void observe_all();

private:
    struct Run {
        std::function<std::string()> work;
        Figures* mean;
        unsigned seeds;  ///< that the mean is over
    };

    std::vector<Run> runs_;
    std::map<std::string, Figures> known_;
};

}  // namespace isovp
