#include "platform/studies/sweep/slurm_task.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>

#include <filesystem>

#include "platform/host/file_copies.h"
#include "platform/host/files.h"
#include "platform/host/machine.h"
#include "platform/host/output_file.h"
#include "platform/host/shell.h"
#include "platform/host/text/printable.h"
#include "platform/studies/sweep/fingerprint.h"

namespace isovp {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

constexpr std::size_t max_task_bytes = std::size_t{1} << 30;

constexpr std::string_view copies_folder = "copies";

struct Task {
    std::string directory;  ///< where the sweep's relative paths start
    std::string folder;
    double timeout_s = 0;
    std::vector<PointOrder> points;
};

std::string task_text(const Task& task) {
    json::array points;
    for (const PointOrder& order : task.points)
        points.push_back({{"fingerprint", order.fingerprint},
                          {"scenario", order.scenario},
                          {"set", json::value_from(order.overrides)}});
    // The timeout is text, so that it comes back exactly.
    return json::serialize(json::object{{"directory", task.directory},
                                        {"folder", task.folder},
                                        {"timeout_s", fmt::format("{}", task.timeout_s)},
                                        {"points", points}}) +
           "\n";
}

Task read_task(const std::string& path) {
    const std::string content = read_file(path, max_task_bytes);
    try {
        json::parse_options options;
        options.allow_invalid_utf8 = true;  // in paths
        const json::value file = json::parse(content, {}, options);
        const auto text = [](const json::value& object, const char* key) {
            return json::value_to<std::string>(object.at(key));
        };
        Task task{text(file, "directory"), text(file, "folder"), std::stod(text(file, "timeout_s")), {}};
        for (const json::value& point : file.at("points").as_array())
            task.points.push_back({text(point, "scenario"), json::value_to<Texts>(point.at("set")),
                                   text(point, "fingerprint")});
        return task;
    } catch (const std::exception&) {
        throw InputError("{}: this is not a task of a sweep; run 'isovp sweep --slurm', which writes them",
                         printable(path));
    }
}

}  // namespace

TaskFolder::TaskFolder(const Sweep& sweep)
    : sweep_(sweep),
      path_(fs::canonical(sweep.folder().path()) / SweepFolder::slurm_folder),
      program_(fs::path(path_) / "isovp") {
    std::error_code ignored;  // a failure shows in the write
    for (const std::string& input : sweep.inputs()) {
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
        write_file(fmt::format("{}-task{}.json", stem, number), task_text(task));
    }
    write_file(stem + ".sh", fmt::format("#!/bin/sh\nexec {}\"$SLURM_ARRAY_TASK_ID\".json\n",
                                         shell_command({program_, "sweep-task", stem + "-task"})));
    return stem + ".sh";
}

std::optional<std::string> run_task(const std::string& task_file) {
    const Task task = read_task(task_file);
    std::error_code ignored;  // only relative paths need it, and they fail with their own message
    fs::current_path(task.directory, ignored);
    use_copies(fs::path(task.folder) / SweepFolder::slurm_folder / copies_folder);
    const PointStore store(task.folder);
    Fingerprinter fingerprinter;
    for (const PointOrder& order : task.points) {
        if (store.load(order.fingerprint)) continue;  // a task that Slurm has requeued starts from the top
        const Settings base = load_scenario(order.scenario, order.overrides).settings;
        if (fingerprinter.of(with_overrides(base, order.overrides)) != order.fingerprint)
            return "the scenario's files have changed, or differ on this node";
        const PointProcess::Ending ending = PointProcess(base, order, task.timeout_s).wait();
        if (!ending.file_text) return ending.obstacle;
        store.save(order.fingerprint, *ending.file_text);
    }
    return std::nullopt;
}

}  // namespace isovp
