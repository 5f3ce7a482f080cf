// A run's report as JSON. Users' scripts read these fields: add to them, but never rename or remove one.
#pragma once

#include <boost/json/object.hpp>

#include "platform/run/report.h"
#include "platform/scenario/settings.h"

namespace isovp {

boost::json::object config_json(const Settings& settings);
boost::json::object area_json(const std::vector<ModuleArea>& modules);
boost::json::object report_json(const Report& report, const Settings& settings);

}  // namespace isovp
