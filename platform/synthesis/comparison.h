// A unit's figures by the model and by its gates, side by side.
#pragma once

#include <boost/json/object.hpp>

#include <optional>
#include <string>
#include <vector>

namespace isovp {

/// A figure that was not found is left empty.
struct UnitFigures {
    using Figure = std::optional<double>;

    Figure mm2;
    Figure max_frequency_mhz;
    Figure product_energy_j;  ///< with the clock, without leakage
    Figure leakage_w;
    Figure flip_flops;
    Figure luts;
    Figure dsp;
};

struct GateComparison {
    std::string title;
    UnitFigures model;
    UnitFigures gates;
    std::string slowest_from;  ///< the ends of the gates' slowest path; empty if it was not timed
    std::string slowest_to;
    std::vector<std::string> notes;
    std::string as_settings;  ///< the gates' figures as a user's own, at the technology's default supply
};

/// The model's error is given as a share of the gates' figure.
std::string comparison_summary(const GateComparison& comparison);

/// `model`, `gates`, `error`, `slowest_path` and `notes`.
void add_comparison(boost::json::object& report, const GateComparison& comparison);

}  // namespace isovp
