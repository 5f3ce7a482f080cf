#include "platform/studies/sweep/slurm.h"

#include <boost/algorithm/string/replace.hpp>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/host/tool.h"

namespace isovp {
namespace {

using Words = std::vector<std::string>;

constexpr double command_timeout_s = 300;

/// Variables that stand for options would hide jobs from squeue and scancel, or make a command wait.
const Words hidden_variables = {"SQUEUE_", "SCANCEL_", "SBATCH_WAIT=", "SBATCH_CLUSTERS="};

struct ReservedOption {
    std::string_view name;
    std::string_view letter;
    std::string_view remedy;
};

constexpr std::array<ReservedOption, 8> reserved_options = {{
    {"--array", "-a", "use --jobs and --points-per-task"},
    {"--job-name", "-J", "the sweep finds its jobs by their name"},
    {"--chdir", "-D", "tasks run in the sweep's folder"},
    {"--output", "-o", "the logs are in the sweep's folder"},
    {"--clusters", "-M", "set SLURM_CLUSTERS"},
    {"--wait", "-W", "the sweep waits by itself"},
    {"--wrap", "", "the sweep writes its own script"},
    {"--test-only", "", "the sweep needs its jobs to run"},
}};

Words call(const Words& command) {
    const ToolResult result = run_tool(command, hidden_variables, command_timeout_s);
    Words lines;
    for (const std::string_view line : split(result.output, "\n")) {
        if (!trimmed(line).empty()) lines.emplace_back(trimmed(line));
    }
    if (!result.succeeded)
        throw SlurmError(lines.empty() ? command[0] + " failed" : printable(joined(lines, "; ")));
    return lines;
}

std::optional<std::size_t> leading_number(std::string_view text) {
    text = trimmed(text);
    std::size_t value = 0;
    return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc()
               ? std::optional(value)
               : std::nullopt;
}

/// sbatch(1), "filename pattern": %% is a percent sign, and a backslash turns all replacement off.
std::string as_pattern(const std::string& path) {
    if (path.find('\\') != std::string::npos)
        throw InputError(
            "--slurm: Slurm cannot log to a path with a backslash, as in '{}'; choose another folder with "
            "--out",
            printable(path));
    return boost::replace_all_copy(path, "%", "%%");
}

std::string user_option() { return fmt::format("--user={}", getuid()); }

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::any_of(parts.begin(), parts.end(),
                       [text](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

}  // namespace

/// The limits of a user, an account, a QOS or a group have names such as QOSGrpSubmitJobsLimit. At the
/// cluster's MaxJobCount the controller answers EAGAIN, and sbatch prints one of the other two texts.
bool SlurmError::too_many_jobs() const {
    return contains_any(
        what(), {"MaxSubmitJob", "GrpSubmitJob", "temporarily unable to accept job", "job queue full"});
}

/// squeue(1), JOB STATE CODES. A task that Slurm requeues after a failed node or a preemption is pending
/// again.
bool SlurmTaskState::has_ended() const {
    return is_one_of(state, {"BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL",
                             "OUT_OF_MEMORY", "PREEMPTED", "REVOKED", "TIMEOUT"});
}

/// Some reasons are sentences, such as "launch failed requeued held".
bool SlurmTaskState::is_held() const {
    return is_one_of(state, {"SPECIAL_EXIT", "REQUEUE_HOLD", "RESV_DEL_HOLD"}) ||
           (state == "PENDING" && contains_any(reason, {"JobHeld", "JobHold", " held"}));
}

/// squeue(1), JOB REASON CODES.
bool SlurmTaskState::waits_its_turn() const {
    return state == "PENDING" &&
           is_one_of(reason, {"", "None", "Priority", "Resources", "JobArrayTaskLimit", "Cleaning"});
}

/// A job for several partitions shows the reason of one, and may still start in another. PartitionNodeLimit
/// is not listed, since nodes that are down cause it too.
bool SlurmTaskState::cannot_start() const {
    if (state != "PENDING" || partitions.find(',') != std::string::npos) return false;
    const bool is_limit_of_one_job = (starts_with(reason, "QOSMax") || starts_with(reason, "AssocMax")) &&
                                     contains_any(reason, {"PerJob", "PerNode"});
    return is_limit_of_one_job || starts_with(reason, "QOSMin") ||
           is_one_of(reason, {"PartitionTimeLimit", "DependencyNeverSatisfied", "BadConstraints"});
}

Slurm::Slurm(std::string job_name, Words options)
    : job_name_(std::move(job_name)), options_(std::move(options)) {}

void Slurm::check_options(const Words& options) {
    for (const std::string& option : options) {
        if (option.size() < 2 || option[0] != '-' || option == "--")
            throw InputError(
                "--sbatch {}: this is not an option; write each as one word, as in "
                "--sbatch=--partition=short",
                in_quotes(option));
        for (const auto& [name, letter, remedy] : reserved_options) {
            if (option.substr(0, option.find('=')) == name || option.substr(0, 2) == letter)
                throw InputError("--sbatch {}: a sweep cannot pass this on; remove it: {}", in_quotes(option),
                                 remedy);
        }
    }
}

/// slurm.conf(5): indices stay below MaxArraySize, and max_array_tasks in SchedulerParameters may set a lower
/// limit. Each task counts towards MaxJobCount, and the controller keeps the count below that.
std::size_t Slurm::array_limit() {
    constexpr std::string_view tasks_parameter = "max_array_tasks=";
    std::optional<std::size_t> size;
    std::optional<std::size_t> tasks;
    std::optional<std::size_t> jobs;
    for (const std::string& line : call({"scontrol", "show", "config"})) {
        if (starts_with(line, "MaxArraySize")) size = leading_number(line.substr(line.find('=') + 1));
        if (starts_with(line, "MaxJobCount")) jobs = leading_number(line.substr(line.find('=') + 1));
        const std::size_t parameter = lower_case(line).find(tasks_parameter);
        if (starts_with(line, "SchedulerParameters") && parameter != std::string::npos)
            tasks = leading_number(line.substr(parameter + tasks_parameter.size()));
    }
    if (!size) throw SlurmError("'scontrol show config' names no MaxArraySize");
    return std::min({*size, tasks.value_or(*size), jobs ? std::max<std::size_t>(*jobs, 2) - 1 : *size});
}

/// sbatch(1): --parsable prints the job's number, then perhaps ";cluster"; "%N" limits the tasks that run at
/// once; in a file's name, %A is the job and %a the task.
std::string Slurm::submit(const std::string& script, const std::string& folder, std::size_t tasks,
                          std::optional<unsigned> at_once) const {
    Words command = {"sbatch"};
    command.insert(command.end(), options_.begin(), options_.end());
    command.insert(
        command.end(),
        {"--job-name=" + job_name_, "--parsable", "--chdir=" + folder,
         "--output=" + as_pattern(folder) + "/%A_%a.log",
         fmt::format("--array=0-{}{}", tasks - 1, at_once ? fmt::format("%{}", *at_once) : ""), script});
    const Words lines = call(command);
    for (const std::string& line : lines) {
        std::string job = line.substr(0, line.find(';'));
        if (!job.empty() && job.find_first_not_of("0123456789") == std::string::npos) return job;
    }
    throw SlurmError("sbatch gave no job number, but " + in_quotes(joined(lines, "; ")));
}

/// squeue(1): --array gives a line for each task, --all includes hidden partitions, and an ended task is
/// listed until MinJobAge has passed. Asking by name, unlike by number, is no error after that.
std::map<std::size_t, SlurmTaskState> Slurm::states(const std::string& job) const {
    std::map<std::size_t, SlurmTaskState> states;
    for (const std::string& line : call({"squeue", "--noheader", "--array", "--all", "--states=all",
                                         "--name=" + job_name_, user_option(), "--format=%F %K %T %P %r"})) {
        std::istringstream fields(line);
        std::string array;
        std::size_t task = 0;
        SlurmTaskState found;
        if (!(fields >> array >> task >> found.state) || array != job) continue;
        std::getline(fields >> found.partitions >> std::ws, found.reason);
        found.reason = printable(found.reason);
        states[task] = std::move(found);
    }
    return states;
}

/// scancel(1): the filters must all hold. A task gets SIGTERM, and SIGKILL after KillWait.
void Slurm::cancel_all() const { call({"scancel", "--name=" + job_name_, user_option()}); }

std::string Slurm::log_name(const std::string& job, std::size_t task) {
    return fmt::format("{}_{}.log", job, task);
}

}  // namespace isovp
