// What differs between two JSON reports.
#pragma once

#include <boost/json/object.hpp>

#include <string>
#include <vector>

namespace isovp {

struct Difference {
    std::string name;      ///< such as "energy_j.total" or "regions.exchange/keygen.time_s"
    boost::json::value a;  ///< null where a report lacks the field
    boost::json::value b;
};

struct Comparison {
    std::vector<Difference> settings;
    std::vector<Difference> results;  ///< status and outputs
    std::vector<Difference> figures;
    std::size_t equal_figures = 0;
};

/// Throws InputError unless it is a report of `run` or of `measure`.
boost::json::object read_report(const std::string& path);

Comparison compare_reports(const boost::json::object& a, const boost::json::object& b);

/// Without `full` it leaves out the finest splits.
std::string comparison_text(const Comparison& comparison, const std::string& a_name,
                            const std::string& b_name, bool full);
boost::json::object comparison_json(const Comparison& comparison);

}  // namespace isovp
