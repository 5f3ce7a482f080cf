#include "platform/studies/sweep/sweep.h"

#include <algorithm>

#include "platform/host/file_copies.h"
#include "platform/host/progress.h"
#include "platform/host/signals.h"
#include "platform/studies/sweep/fingerprint.h"
#include "platform/views/text_table.h"

namespace isovp {

Sweep::Sweep(const DesignSpace& space, const SweepFolder& folder, double timeout_s)
    : space_(space),
      folder_(folder),
      timeout_s_(timeout_s),
      fingerprints_(space.size()),
      results_(space.size()) {
    progress_.total = space.size();
    Progress checking("Looking for stored results", space.size());
    Fingerprinter fingerprinter;
    std::size_t unsure = 0;
    for (std::size_t point = 0; point < space.size() && stop_signal() == nullptr; ++point) {
        checking.reach(progress_.checked++);
        Fingerprint fingerprint;
        try {
            fingerprint = fingerprinter.of(with_overrides(space.base(point), space.overrides(point)));
            for (const std::string& path : fingerprint.files_to_copy) keep_copy_of(path);
        } catch (const InputError& error) {
            results_[point] = {PointStatus::invalid, reason_of(error)};
            ++progress_.refused;
            continue;
        }
        fingerprints_[point] = fingerprint.name;
        std::optional<PointResult> earlier = folder.points().load(fingerprints_[point]);
        if (earlier && earlier->figures && !fingerprint.complete) ++unsure;
        if (earlier && fingerprint.complete && still_holds(*earlier)) {
            results_[point] = std::move(*earlier);
            ++progress_.reused;
        } else {
            if (earlier) folder.points().forget(fingerprints_[point]);
            missing_.push_back(point);
        }
    }
    require_valid_point();
    if (unsure != 0) {
        announce(
            fmt::format("Note: the sweep does not reuse {}, since the RTL, a device or semihosting may read "
                        "files that it cannot know.",
                        counted(unsure, "stored result")));
    }
    files_ = folder.own_paths();
    files_.insert(files_.end(), space.files().begin(), space.files().end());
    for (const auto& [path, digest] : fingerprinter.file_digests()) files_.push_back(path);
}

/// A point runs again if it crashed, since the host may have caused that, and if it now has more time.
bool Sweep::still_holds(const PointResult& result) const {
    if (result.timeout_s > 0) return timeout_s_ > 0 && timeout_s_ <= result.timeout_s;
    return result.status != PointStatus::crashed;
}

void Sweep::save(std::size_t point, const std::string& file_text) {
    folder_.points().save(fingerprints_[point], file_text);
    if (!collect(point)) give_up(point, "its report cannot be read back; run the sweep again");
}

bool Sweep::collect(std::size_t point) {
    std::optional<PointResult> result = folder_.points().load(fingerprints_[point]);
    if (!result) return false;
    results_[point] = std::move(*result);
    ++progress_.ran;
    return true;
}

void Sweep::give_up(std::size_t point, const std::string& reason) {
    results_[point] = {PointStatus::stopped, reason};
}

void Sweep::require_valid_point() const {
    const auto invalid = [](const PointResult& result) { return result.status == PointStatus::invalid; };
    if (std::all_of(results_.begin(), results_.end(), invalid))
        throw InputError("no point of the sweep is valid: {}", results_[0].message);
}

Status Sweep::status() const {
    if (progress_.done() < progress_.total) return Status::stopped;
    const auto passed = [](const PointResult& result) { return result.status == PointStatus::passed; };
    return std::all_of(results_.begin(), results_.end(), passed) ? Status::passed : Status::failed;
}

std::vector<PointResult> Sweep::take_results() {
    require_valid_point();
    for (PointResult& result : results_) {
        if (result.status == PointStatus::stopped && result.message.empty())
            result.message = "the sweep was interrupted before this point ended";
    }
    return std::move(results_);
}

}  // namespace isovp
