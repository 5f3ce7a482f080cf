// Which files of a folder are the design's sources, and in which order tools need them.
#pragma once

#include "platform/rtl/verilator.h"

namespace isovp {

/// A file that is compiled, and not included.
bool is_verilog_source(const std::string& name);

/// The sources and the included files that lie directly in the folder. None if it cannot be read.
NamedTexts verilog_files_in(const std::string& folder);

/// The sources among the files. A package must come before its users.
std::vector<std::string> in_compile_order(const NamedTexts& files);

}  // namespace isovp
