#include "platform/studies/sweep/local_runner.h"

#include <map>
#include <system_error>

#include "platform/host/progress.h"
#include "platform/host/signals.h"

namespace isovp {

void run_locally(Sweep& sweep, unsigned jobs) {
    std::map<std::size_t, PointProcess> running;
    Progress progress("Running the points", sweep.missing().size());
    auto next = sweep.missing().begin();
    while (stop_signal() == nullptr && (next != sweep.missing().end() || !running.empty())) {
        try {
            for (; next != sweep.missing().end() && running.size() < jobs; ++next)
                running.try_emplace(*next, sweep.space().base(*next), sweep.order(*next), sweep.timeout_s());
        } catch (const std::system_error&) {
            // The host cannot start another process. Running one fewer than now leaves a file descriptor free
            // for saving the points.
            if (running.size() < 2) throw;
            jobs = running.size() - 1;
        }
        progress.reach(sweep.progress().ran);

        std::vector<const ChildProcess*> children;
        children.reserve(running.size());
        for (const auto& [point, process] : running) children.push_back(&process.child());
        ChildProcess::await_any(children);

        for (auto entry = running.begin(); entry != running.end();) {
            const std::size_t point = entry->first;
            const std::optional<PointProcess::Ending> ending = entry->second.poll();
            entry = ending ? running.erase(entry) : std::next(entry);
            if (!ending) continue;
            if (ending->file_text) {
                sweep.save(point, *ending->file_text);
            } else {
                sweep.give_up(point, ending->obstacle);
            }
        }
    }
}

}  // namespace isovp
