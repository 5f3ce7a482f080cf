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
    Figure bram36;
};

struct FigurePair {
    std::string name;
    UnitFigures model;
    UnitFigures gates;
};

/// A register or a port, and the part of the design that it lies in.
struct PathEnd {
    std::string signal;
    std::string part;
};

struct GateComparison {
    std::string title;
    FigurePair total;
    std::vector<FigurePair> by_module;
    std::optional<UnitFigures> memories;  ///< macros, which are in both sides of the total
    std::optional<std::pair<PathEnd, PathEnd>> slowest_path;
    std::vector<std::string> notes;
    std::string as_settings;  ///< the gates' figures as a user's own, at the technology's default supply
};

/// The model's error is given as a share of the gates' figure.
std::string comparison_summary(const GateComparison& comparison);

/// `model`, `gates`, `error`, `by_module`, `memories`, `slowest_path` and `notes`.
void add_comparison(boost::json::object& report, const GateComparison& comparison);

}  // namespace isovp
