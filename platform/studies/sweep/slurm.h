// Speaks to a Slurm cluster through its commands. The comments name the manual pages that each call relies
// on.
#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace isovp {

/// What a command of Slurm said when it failed.
class SlurmError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// Whether a limit on the number of queued jobs was the cause. A smaller array may stay within that
    /// limit, and the same array may fit once other jobs have ended.
    bool too_many_jobs() const;
};

/// What squeue says of a task.
struct SlurmTaskState {
    std::string state;       ///< such as "RUNNING"
    std::string partitions;  ///< with commas between them
    std::string reason;      ///< why it waits, such as "Priority"

    /// It will never run again.
    bool has_ended() const;
    bool is_queued() const { return state == "PENDING" || is_held(); }

    /// It is queued until someone releases it.
    bool is_held() const;

    /// It is queued only until other jobs have had their turn.
    bool waits_its_turn() const;

    /// It is queued, and asks for something that the cluster's limits never grant.
    bool cannot_start() const;
};

/// The user's jobs of one name. Each call throws SlurmError if its command fails.
class Slurm {
public:
    /// `options` go to each sbatch.
    Slurm(std::string job_name, std::vector<std::string> options);

    /// Throws InputError for a word that is not an option, and for an option that would keep the sweep from
    /// following or cancelling its jobs.
    static void check_options(const std::vector<std::string>& options);

    /// The most tasks that one array may have; 0 if the cluster has no arrays.
    static std::size_t array_limit();

    /// Submits tasks 0 to `tasks` - 1, which run in `folder` and log there. Returns the job's number.
    std::string submit(const std::string& script, const std::string& folder, std::size_t tasks,
                       std::optional<unsigned> at_once) const;

    /// The state of each task that Slurm still knows of.
    std::map<std::size_t, SlurmTaskState> states(const std::string& job) const;

    /// Also those that an earlier process submitted.
    void cancel_all() const;

    static std::string log_name(const std::string& job, std::size_t task);

private:
    std::string job_name_;
    std::vector<std::string> options_;
};

}  // namespace isovp
