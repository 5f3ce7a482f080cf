// What a task of a job array does on its node, and the files through which the sweep tells it so. The points'
// values are in those files as JSON; no shell ever sees them.
#pragma once

#include "platform/studies/sweep/sweep.h"

namespace isovp {

/// The files in a sweep's slurm/ folder.
class TaskFolder {
public:
    /// Empties the folder, and copies into it this program, the firmware and RTL that it has built, and the
    /// devices' libraries. So the nodes need neither isovp nor a compiler, and building a new isovp does not
    /// disturb the sweep.
    explicit TaskFolder(const Sweep& sweep);
    TaskFolder(const TaskFolder&) = delete;
    TaskFolder& operator=(const TaskFolder&) = delete;
    ~TaskFolder();

    const std::string& path() const { return path_; }

    /// Writes the points of each task. Returns the path of the batch script for them.
    std::string write_array(const std::vector<std::vector<std::size_t>>& tasks);

private:
    const Sweep& sweep_;
    std::string path_;
    std::string program_;
    unsigned arrays_ = 0;
};

/// The work of `isovp sweep-task`. Runs a task's points one after the other, and saves each as it ends.
/// Returns why it could not finish, or nothing.
std::optional<std::string> run_task(const std::string& task_file);

}  // namespace isovp
