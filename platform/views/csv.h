// Comma-separated values (RFC 4180) that a spreadsheet opens without running anything.
#pragma once

#include <string>
#include <vector>

namespace isovp {

/// One line, with its end. A cell that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace isovp
