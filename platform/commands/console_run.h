// A simulation that a person watches, with the firmware's console.
#pragma once

#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/host/signals.h"
#include "platform/run/simulation.h"

namespace isovp {

inline Report run_on_console(const Job& job, std::vector<Instrument*> instruments, Outputs& outputs) {
    OutputFile& console = outputs.console();
    Simulation::Observers observers;
    observers.instruments = std::move(instruments);
    observers.console = [&](char c) { console.write({&c, 1}); };
    observers.errors = [&](char c) {
        console.flush();
        tell({&c, 1});
    };
    observers.between_slices = [&] {
        console.flush();
        if (outputs.has_no_reader()) end_by_broken_pipe();
    };
    Report report = Simulation(job, observers).run();
    console.flush();
    return report;
}

}  // namespace isovp
