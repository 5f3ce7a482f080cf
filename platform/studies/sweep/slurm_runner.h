// Runs a sweep's missing points as job arrays of Slurm, one array at a time.
//
// A result counts only once its file is in the folder. Slurm is asked only whether a task may still bring
// one. When a task has ended early, its first missing point may be the cause: that one is tried again alone,
// and the rest together.
#pragma once

#include "platform/studies/sweep/sweep.h"

namespace isovp {

struct SlurmOptions {
    Texts sbatch;                             ///< passed on
    std::optional<unsigned> points_per_task;  ///< by default, from the time that a few points take here
    std::optional<unsigned> tasks_at_once;
};

/// However it ends, it cancels the jobs that it leaves unfinished. Throws InputError if the cluster takes no
/// job.
void run_on_slurm(Sweep& sweep, const SlurmOptions& options);

}  // namespace isovp
