// The points of a sweep: every combination of its axes' values. They are numbered with the last axis running
// fastest, and none is held in memory.
#pragma once

#include "platform/commands/sweep/axis.h"

namespace isovp {

class DesignSpace {
public:
    /// `name` is what `scenario` was loaded from, `fixed` holds the words of `--set`, and `varied` those of
    /// `--vary`. Throws InputError for an unknown setting, a list that cannot be read, or too many points. A
    /// value that its setting refuses is not an error here: it makes an invalid point.
    DesignSpace(std::string name, const Scenario& scenario, Texts fixed, const Texts& varied);

    const std::string& name() const { return name_; }
    const Settings& base() const { return base_; }  ///< with no override
    const std::vector<Axis>& axes() const { return axes_; }
    std::size_t size() const { return size_; }

    /// Which of an axis's values the point has.
    std::size_t position(std::size_t point, std::size_t axis) const;
    const std::string& label(std::size_t point, std::size_t axis) const;

    /// What `run` takes after `--set` for this point, and its whole command line.
    Texts overrides(std::size_t point) const;
    std::string command(std::size_t point) const;

    /// Points that differ only in `workload.seed` are samples of one design.
    std::size_t seeds() const { return seed_axis_ ? axes_[*seed_axis_].values.size() : 1; }
    std::size_t designs() const { return size_ / seeds(); }
    std::size_t design_of(std::size_t point) const;
    std::size_t point_of(std::size_t design, std::size_t seed = 0) const;

    /// All axes but that of the seed.
    std::vector<std::size_t> design_axes() const;

private:
    void add(Axis axis);
    std::vector<Settings> settings_of_each_kind() const;
    std::size_t stride(std::size_t axis) const;

    std::string name_;
    Settings base_;
    Texts fixed_;
    std::vector<Axis> axes_;
    std::optional<std::size_t> seed_axis_;
    std::size_t size_ = 1;
};

}  // namespace isovp
