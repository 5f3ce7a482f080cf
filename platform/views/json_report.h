// A run's report as JSON. Users' scripts read these fields: add to them, but never rename or remove one.
#pragma once

#include <boost/json/object.hpp>

#include "platform/run/report.h"
#include "platform/scenario/settings.h"

namespace isovp {

/// What the result of each command that can fail starts with, and then `fields`.
boost::json::object outcome_json(Status status, const boost::json::object& fields);

boost::json::object config_json(const Settings& settings);
boost::json::object area_json(const std::vector<ModuleArea>& modules);
boost::json::object report_json(const Report& report, const Settings& settings);

}  // namespace isovp
