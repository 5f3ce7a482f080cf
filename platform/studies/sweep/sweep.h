// A sweep under way: which points have a result, and which are still to run. A runner works through the
// latter.
#pragma once

#include "platform/run/report.h"
#include "platform/studies/sweep/design_space.h"
#include "platform/studies/sweep/folder.h"
#include "platform/studies/sweep/point_process.h"

namespace isovp {

struct SweepProgress {
    std::size_t total = 0;
    std::size_t checked = 0;  ///< looked for in the folder
    std::size_t reused = 0;
    std::size_t refused = 0;  ///< found invalid from their settings alone
    std::size_t ran = 0;

    std::size_t done() const { return reused + refused + ran; }
};

class Sweep {
public:
    /// Takes from the folder each result that still holds. A `timeout_s` of 0 is none. Throws InputError if
    /// the settings of every point are refused.
    Sweep(const DesignSpace& space, const SweepFolder& folder, double timeout_s);

    const DesignSpace& space() const { return space_; }
    const SweepFolder& folder() const { return folder_; }
    double timeout_s() const { return timeout_s_; }
    const SweepProgress& progress() const { return progress_; }

    /// The files that its points read, and those that it writes.
    const Texts& files() const { return files_; }

    /// The points that had no result at the start.
    const std::vector<std::size_t>& missing() const { return missing_; }
    PointOrder order(std::size_t point) const {
        return {space_.scenario(point), space_.overrides(point), fingerprints_[point]};
    }

    void save(std::size_t point, const std::string& file_text);

    /// Takes the point's result from the folder. False if it is not there.
    bool collect(std::size_t point);

    /// Leaves the point without a result, and says why.
    void give_up(std::size_t point, const std::string& reason);

    Status status() const;

    /// Ends the sweep. Each point that has not run is `stopped`.
    std::vector<PointResult> take_results();

private:
    void require_valid_point() const;
    bool still_holds(const PointResult& result) const;

    const DesignSpace& space_;
    const SweepFolder& folder_;
    double timeout_s_;
    SweepProgress progress_;
    Texts files_;
    Texts fingerprints_;
    std::vector<std::size_t> missing_;
    std::vector<PointResult> results_;
};

}  // namespace isovp
