// GTKWave's save file for a trace: every signal in its module's group, in the radix that suits it.
#pragma once

#include "platform/instruments/trace/vcd_text.h"
#include "platform/run/time_span.h"

namespace isovp {

std::string save_file(const std::string& trace_path, const std::string& own_path,
                      const std::vector<vcd::Variable>& variables, TimeSpan span);

/// Whether GTKWave itself wrote that file, which then holds someone's own layout.
bool saved_by_gtkwave(const std::string& path);

}  // namespace isovp
