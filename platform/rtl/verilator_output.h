// Reads the files that Verilator writes beside a model.
#pragma once

#include <string>
#include <vector>

namespace isovp {

/// The absolute paths of the sources that it has read, from the text of its `__verFiles.dat`.
std::vector<std::string> verilator_inputs(const std::string& file_list);

/// The warnings among its messages, each with the lines that quote the source.
std::string verilator_warnings(const std::string& messages);

/// A line `PORT("name", member, bits, is_input)` for each port that the model's header declares.
std::string verilated_port_list(const std::string& header);

}  // namespace isovp
