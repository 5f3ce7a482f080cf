// `coprocessor.rtl`, which designs have RTL, and what that RTL adds to the inputs of a run.
#pragma once

#include "platform/run/job.h"
#include "platform/scenario/settings.h"

namespace isovp {

bool uses_rtl(const Settings& settings);
bool names_rtl_folder(const Settings& settings);

/// For a command that needs the whole coprocessor's RTL: the reference, unless the scenario names a folder.
Settings with_coprocessor_rtl(Settings settings);

/// For `coprocessor.rtl`. Needs the job's multiplier. Throws InputError, which names the setting, unless the
/// reference RTL can be built for the job.
void configure_coprocessor_rtl(Job& job, const Settings& settings);

/// Whether the reference RTL has the job's coprocessor, if it is given a multiplier.
bool has_rtl_around_multiplier(const Job& job);

/// Throws InputError if the job is priced without circuits that its RTL has.
void require_interlocks(const Job& job, const Settings& settings);

/// What the RTL of a scenario adds to its settings.
struct RtlInputs {
    std::string digest;    ///< of the compiled model, and of the files below
    Texts files = {};      ///< that it reads at its start, as with $readmemh
    bool complete = true;  ///< false if what else it reads cannot be known
};

/// Builds the RTL, so that a child process need not. It gives nothing for RTL with a mistake, which shows
/// when that is run.
RtlInputs rtl_inputs(const Settings& settings);

/// Throws InputError unless there is RTL for the multiplier, or with `whole` for the coprocessor.
void require_synthesizable(const Job& job, const Settings& settings, bool whole);

}  // namespace isovp
