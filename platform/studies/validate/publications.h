// The model beside each published figure.
#pragma once

#include <boost/json/array.hpp>

#include <string>
#include <vector>

namespace isovp {

/// Where the model's figure comes from.
enum class Evidence {
    given,      ///< it is an input
    fitted,     ///< a constant was chosen with this figure in view
    derived,    ///< from a unit's structure
    predicted,  ///< a whole run
};

struct PublishedFigure {
    std::string design;
    std::string quantity;
    double published;
    double model;
    Evidence basis;
    std::string source;
    std::string note;  ///< what we found about a miss

    double error() const { return model / published - 1; }
};

/// `full` adds the rows that take long, and averages over more keys. Throws Interrupted on a signal.
std::vector<PublishedFigure> compare_with_publications(bool full);

std::string publications_text(const std::vector<PublishedFigure>& rows);
boost::json::array publications_json(const std::vector<PublishedFigure>& rows);

}  // namespace isovp
