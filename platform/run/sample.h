// The SoC's counters at one time, and the power and load between two such times.
#pragma once

#include <cstdint>
#include <vector>

#include "ip/core/clock.h"

namespace isovp {

/// Totals from the start of the run. Each list is in the order of the report's.
struct Sample {
    Picoseconds time = 0;
    std::vector<double> energy_j;  ///< by module
    std::uint64_t pc = 0;
    Cycles cpu_elapsed = 0;
    Cycles cpu_running = 0;

    struct Coprocessor {
        Cycles elapsed = 0;
        Cycles busy = 0;
        Cycles issuing = 0;
        std::vector<Cycles> units;
        std::vector<Cycles> commands;
    } coprocessor;
};

/// What happened between two samples.
struct Interval {
    const Sample& before;
    const Sample& after;

    Picoseconds length() const { return after.time - before.time; }
    double power_w(std::size_t module) const;
    double total_power_w() const;

    // Shares of the time. Work counts when it issues, so each is limited to 1.
    double cpu_load() const;
    double controller_load() const { return load(before.coprocessor.busy, after.coprocessor.busy); }
    double issue_load() const { return load(before.coprocessor.issuing, after.coprocessor.issuing); }
    double unit_load(std::size_t i) const {
        return load(before.coprocessor.units[i], after.coprocessor.units[i]);
    }
    double command_load(std::size_t i) const {
        return load(before.coprocessor.commands[i], after.coprocessor.commands[i]);
    }

private:
    double load(Cycles from, Cycles to) const;
};

}  // namespace isovp
