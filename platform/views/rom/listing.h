// The ROM's content for people, for scripts, and for `$readmemh`.
#pragma once

#include <boost/json/object.hpp>

#include "platform/views/rom/schedule.h"

namespace isovp {

std::string rom_listing(const RomImage& rom, const std::vector<CommandSchedule>& schedules,
                        const Representation& form);
boost::json::object rom_json(const RomImage& rom, const std::vector<CommandSchedule>& schedules);

/// A line for each word that is in use.
std::string rom_hex(const RomImage& rom);

/// A line for each command's number, with its first address.
std::string commands_hex(const RomImage& rom);

}  // namespace isovp
