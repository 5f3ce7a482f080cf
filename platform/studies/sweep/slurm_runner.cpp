#include "platform/studies/sweep/slurm_runner.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "platform/host/digest.h"
#include "platform/host/machine.h"
#include "platform/host/progress.h"
#include "platform/host/signals.h"
#include "platform/studies/sweep/slurm.h"
#include "platform/studies/sweep/slurm_task.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

using Points = std::vector<std::size_t>;

/// A task should be long beside the seconds that Slurm takes to start it.
constexpr double task_target_s = 60;
constexpr double longest_trial_s = 3;

constexpr unsigned max_tries = 3;
constexpr double silence_limit_s = 600;
constexpr double first_submit_pause_s = 0.25;
constexpr double longest_submit_pause_s = 60;

/// NFS may hide another machine's new file for a minute.
constexpr double file_delay_s = 90;

/// The sweep's folder names its jobs, so that a later sweep there finds those of one that was killed.
std::string job_name(const SweepFolder& folder) {
    return "isovp-" + sha256(std::filesystem::canonical(folder.path()).string()).substr(0, 12);
}

/// Times the first, the middle and the last point here, for a few seconds at most.
std::size_t estimate_points_per_task(Sweep& sweep) {
    const Points& points = sweep.missing();
    if (points.size() == 1) return 1;
    const Progress progress("Timing a few points");
    double longest_s = 0.01;
    for (const std::size_t point : std::set{points.front(), points[points.size() / 2], points.back()}) {
        PointProcess trial(sweep.space().base(point), sweep.order(point), longest_trial_s);
        trial.wait();
        longest_s = std::max(longest_s, trial.child().age_s());
        if (longest_s >= longest_trial_s) return 1;
    }
    return static_cast<std::size_t>(task_target_s / longest_s);
}

/// Neighbours in a sweep take similar times, so dealing them out in turn evens out the tasks.
std::deque<Points> deal(const Points& points, std::size_t points_per_task) {
    std::deque<Points> tasks((points.size() + points_per_task - 1) / points_per_task);
    for (std::size_t i = 0; i < points.size(); ++i) tasks[i % tasks.size()].push_back(points[i]);
    return tasks;
}

class Runner {
public:
    Runner(Sweep& sweep, const SlurmOptions& options)
        : sweep_(sweep),
          options_(options),
          slurm_(job_name(sweep.folder()), options.sbatch),
          array_limit_(Slurm::array_limit()),
          array_size_(array_limit_) {
        if (array_limit_ == 0) throw SlurmError("the cluster has no job arrays (MaxArraySize is 0)");
        slurm_.cancel_all();
    }
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;

    ~Runner() {
        try {
            if (jobs_may_run_) slurm_.cancel_all();
        } catch (const std::exception& error) {
            announce(fmt::format("The jobs may still run ({}); cancel them with scancel.", error.what()));
        }
    }

    void run() {
        waiting_ = deal(sweep_.missing(), options_.points_per_task ? *options_.points_per_task
                                                                   : estimate_points_per_task(sweep_));
        TaskFolder files(sweep_);
        try {
            for (unsigned empty_arrays = 0; !waiting_.empty() && stop_signal() == nullptr;) {
                const std::size_t before = sweep_.progress().ran;
                if (!submit(files)) return;
                follow();
                empty_arrays = sweep_.progress().ran == before ? empty_arrays + 1 : 0;
                if (empty_arrays == max_tries) return give_up(last_loss_);
            }
        } catch (const SlurmError& error) {
            if (job_.empty()) throw;
            announce(fmt::format("The sweep gives up: {}; check the cluster and any --sbatch option.",
                                 error.what()));
            give_up(error.what());
        }
    }

private:
    struct Task {
        Points points;
        std::size_t collected = 0;  ///< a task works in order
        std::optional<double> completed_s = {};

        bool open() const { return collected < points.size(); }
    };

    /// While the queue has no room, it tries ever smaller arrays after ever longer pauses. Returns false on a
    /// stop signal.
    bool submit(TaskFolder& files) {
        jobs_may_run_ = true;
        for (double pause_s = first_submit_pause_s; stop_signal() == nullptr;
             pause_s = std::min(2 * pause_s, longest_submit_pause_s)) {
            const std::size_t size = std::min(waiting_.size(), array_size_);
            try {
                submit_array(files, size);
                array_size_ = std::min(2 * array_size_, array_limit_);
                return true;
            } catch (const SlurmError& error) {
                if (!error.too_many_jobs()) throw;
                array_size_ = std::max<std::size_t>(size / 2, 1);
                if (size == 1)
                    tell_once(
                        "no room",
                        fmt::format("Slurm takes no more jobs now ({}). The sweep waits for others to end; "
                                    "Ctrl-C ends it.",
                                    error.what()));
            }
            pause(pause_s, "waiting for room in the queue");
        }
        return false;
    }

    void submit_array(TaskFolder& files, std::size_t size) {
        const std::vector<Points> array(waiting_.begin(), waiting_.begin() + size);
        job_ = slurm_.submit(files.write_array(array), files.path(), size, options_.tasks_at_once);
        waiting_.erase(waiting_.begin(), waiting_.begin() + size);
        tasks_.clear();
        told_.clear();
        std::size_t points = 0;
        for (const Points& task : array) points += tasks_.emplace_back(Task{task}).points.size();
        announce(
            fmt::format("Slurm job {}: {} in {}", job_, counted(points, "point"), counted(size, "task")));
    }

    void pause(double seconds, const std::string& detail) {
        progress_.detail = [detail] { return detail; };
        for (const double until_s = host_time_s() + seconds;
             host_time_s() < until_s && stop_signal() == nullptr;) {
            progress_.reach(sweep_.progress().ran);
            ChildProcess::await_any({});
        }
    }

    /// Once for each array.
    void tell_once(const std::string& subject, const std::string& news) {
        if (told_.insert(subject).second) announce(news);
    }

    /// Slurm's manual asks for few calls, so the pauses grow with the array's age.
    void follow() {
        const double start_s = host_time_s();
        const auto pause_s = [&](double least, double most) {
            return std::clamp((host_time_s() - start_s) / 10, least, most);
        };
        double answered_s = start_s;
        double next_question_s = start_s;
        while (stop_signal() == nullptr) {
            std::optional<std::map<std::size_t, SlurmTaskState>> states;
            if (host_time_s() >= next_question_s) {
                try {
                    states = slurm_.states(job_);
                    answered_s = host_time_s();
                } catch (const SlurmError&) {
                    if (host_time_s() - answered_s > silence_limit_s) throw;
                    detail_ = "Slurm does not answer";
                }
                next_question_s = host_time_s() + pause_s(1, 30);
            }
            // Slurm is asked first. Otherwise a task that has just ended would seem to have lost its last
            // point.
            collect();
            if (states) judge(*states);
            if (std::none_of(tasks_.begin(), tasks_.end(), std::mem_fn(&Task::open))) {
                jobs_may_run_ = false;
                return;
            }
            pause(pause_s(0.1, 2), detail_);
        }
        collect();
    }

    void collect() {
        sweep_.folder().points().refresh();
        for (Task& task : tasks_) {
            while (task.open() && sweep_.collect(task.points[task.collected])) ++task.collected;
        }
    }

    void judge(const std::map<std::size_t, SlurmTaskState>& states) {
        std::size_t running = 0;
        std::size_t queued = 0;
        for (std::size_t number = 0; number < tasks_.size(); ++number) {
            Task& task = tasks_[number];
            if (!task.open()) continue;
            const auto found = states.find(number);
            if (found != states.end() && !found->second.has_ended()) {
                ++(found->second.is_queued() ? queued : running);
                if (found->second.is_queued()) explain_wait(found->second);
                continue;
            }
            const std::string state = found == states.end() ? "lost" : found->second.state;
            if (state == "COMPLETED" && !task.completed_s) task.completed_s = host_time_s();
            if (!task.completed_s || host_time_s() > *task.completed_s + file_delay_s) retry(number, state);
        }
        detail_ = fmt::format("{} running, {} queued", running, queued);
    }

    /// Throws SlurmError for a task that would wait for ever.
    void explain_wait(const SlurmTaskState& task) {
        if (task.cannot_start())
            throw SlurmError(fmt::format("Slurm job {} can never start ({})", job_, task.reason));
        if (task.is_held()) {
            tell_once(
                "held",
                fmt::format("Slurm job {0} has tasks that are held ({1}, {2}). The sweep waits; 'scontrol "
                            "release {0}' lets them run, and after 'scancel {0}' it submits them again.",
                            job_, task.state, task.reason));
        } else if (!task.waits_its_turn()) {
            tell_once(
                task.reason,
                fmt::format("Slurm job {} is queued for this reason: {}. The sweep waits; Ctrl-C ends it.",
                            job_, task.reason));
        }
    }

    void retry(std::size_t number, const std::string& state) {
        Task& task = tasks_[number];
        last_loss_ = fmt::format(
            "Slurm task {}_{} ended early ({}); see {}/{}, and check that the nodes share this folder", job_,
            number, state, SweepFolder::slurm_folder, Slurm::log_name(job_, number));
        const std::size_t suspect = task.points[task.collected];
        if (const Points rest(task.points.begin() + task.collected + 1, task.points.end()); !rest.empty())
            waiting_.push_back(rest);
        if (++tries_[suspect] < max_tries) {
            waiting_.push_back({suspect});
        } else {
            sweep_.give_up(suspect, last_loss_);
        }
        task.points.resize(task.collected);
    }

    void give_up(const std::string& reason) {
        for (const Task& task : tasks_)
            waiting_.emplace_back(task.points.begin() + task.collected, task.points.end());
        for (const Points& task : waiting_) {
            for (const std::size_t point : task) sweep_.give_up(point, reason);
        }
    }

    Sweep& sweep_;
    Progress progress_{"On Slurm", sweep_.missing().size()};
    const SlurmOptions& options_;
    Slurm slurm_;
    std::size_t array_limit_;
    std::size_t array_size_;  ///< to try next; it halves when the queue has no room, and doubles when it has
    std::deque<Points> waiting_;
    std::map<std::size_t, unsigned> tries_;
    std::string last_loss_;

    std::string job_;
    std::vector<Task> tasks_;
    std::string detail_;
    std::set<std::string> told_;
    bool jobs_may_run_ = false;
};

}  // namespace

void run_on_slurm(Sweep& sweep, const SlurmOptions& options) {
    if (sweep.missing().empty() || stop_signal() != nullptr) return;
    try {
        Runner(sweep, options).run();
    } catch (const SlurmError& error) {
        if (stop_signal() != nullptr) return;
        throw InputError(
            "--slurm: {}; check the cluster and any --sbatch option, or leave out --slurm to run here",
            error.what());
    }
}

}  // namespace isovp
