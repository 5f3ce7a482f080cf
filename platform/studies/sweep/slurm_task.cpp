#include "platform/studies/sweep/slurm_task.h"

#include <boost/describe/class.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>

#include <filesystem>

#include "platform/host/file_copies.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/host/output_file.h"
#include "platform/host/shell.h"
#include "platform/host/text/printable.h"
#include "platform/studies/sweep/fingerprint.h"
#include "platform/views/json_input.h"

namespace isovp {

BOOST_DESCRIBE_STRUCT(PointOrder, (), (scenario, overrides, fingerprint))

namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

constexpr std::size_t max_task_bytes = std::size_t{1} << 30;

constexpr std::string_view copies_folder = "copies";

/// A task's file is this struct as JSON.
struct Task {
    std::string directory;  ///< where the sweep's relative paths start
    std::string folder;
    double timeout_s = 0;
    std::vector<PointOrder> points;
};
BOOST_DESCRIBE_STRUCT(Task, (), (directory, folder, timeout_s, points))

}  // namespace

TaskFolder::TaskFolder(const Sweep& sweep)
    : sweep_(sweep),
      path_(fs::canonical(sweep.folder().path()) / SweepFolder::slurm_folder),
      program_(fs::path(path_) / "isovp") {
    std::error_code ignored;  // a failure shows in the write
    for (const std::string& input : sweep.files()) {
        if (fs::is_fifo(input, ignored))
            throw InputError("--slurm: the nodes cannot read the pipe {}; save its content as a file",
                             in_quotes(input));
    }
    fs::remove_all(path_, ignored);
    fs::create_directory(path_, ignored);
    write_file(program_, own_program());
    save_copies(fs::path(path_) / copies_folder);
    fs::permissions(program_, fs::perms::owner_exec, fs::perm_options::add, ignored);
}

TaskFolder::~TaskFolder() {
    std::error_code ignored;
    fs::remove(program_, ignored);
    fs::remove_all(fs::path(path_) / copies_folder, ignored);
}

std::string TaskFolder::write_array(const std::vector<std::vector<std::size_t>>& tasks) {
    const std::string stem = fmt::format("{}/array{}", path_, ++arrays_);
    Task task{fs::current_path(), fs::path(path_).parent_path(), sweep_.timeout_s(), {}};
    for (std::size_t number = 0; number < tasks.size(); ++number) {
        task.points.clear();
        for (const std::size_t point : tasks[number]) task.points.push_back(sweep_.order(point));
        write_file(fmt::format("{}-task{}.json", stem, number), json::serialize(json::value_from(task)));
    }
    write_file(stem + ".sh", fmt::format("#!/bin/sh\nexec {}\"$SLURM_ARRAY_TASK_ID\".json\n",
                                         shell_command({program_, "sweep-task", stem + "-task"})));
    return stem + ".sh";
}

std::optional<std::string> run_task(const std::string& task_file) {
    const std::optional<Task> found = field_at<Task>(json_or_null(read_file(task_file, max_task_bytes)), "");
    if (!found) {
        throw InputError("{}: this is not a task of a sweep; run 'isovp sweep --slurm', which writes them",
                         printable(task_file));
    }
    const Task& task = *found;
    std::error_code ignored;  // only relative paths need it, and they fail with their own message
    fs::current_path(task.directory, ignored);
    use_copies(fs::path(task.folder) / SweepFolder::slurm_folder / copies_folder);
    const PointStore store(task.folder);
    Fingerprinter fingerprinter;
    for (const PointOrder& order : task.points) {
        if (store.load(order.fingerprint)) continue;  // a task that Slurm has requeued starts from the top
        const Settings base = load_scenario(order.scenario, order.overrides).settings;
        if (!fingerprinter.of(with_overrides(base, order.overrides)).has_inputs_of(order.fingerprint))
            return "the scenario's files have changed, or differ on this node";
        const PointProcess::Ending ending = PointProcess(base, order, task.timeout_s).wait();
        if (!ending.file_text) return ending.obstacle;
        store.save(order.fingerprint, *ending.file_text);
    }
    return std::nullopt;
}

}  // namespace isovp
