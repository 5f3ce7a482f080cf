// Turns Verilog into a shared library, with Verilator and the host's C++ compiler, through the cache.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace isovp {

/// The content of files, by their names.
using NamedTexts = std::map<std::string, std::string>;

struct RtlSources {
    std::string origin;  ///< the setting that names them; messages start with it
    std::string top;
    std::vector<std::string> files;  ///< in order: absolute paths, or names in `texts`
    NamedTexts texts;                ///< files that have no place of their own
    NamedTexts parameters;
    NamedTexts defines;
    std::vector<std::string> include_folders;
    bool with_signals = false;  ///< every signal can be read, which makes the model slower
};

/// The bytes of a library with the interface of files/shim.cpp.in. Verilator's warnings go to standard error,
/// also those of an earlier build. Throws InputError if the design does not compile, or a tool is missing.
std::string verilated_library(const RtlSources& sources);

/// The design as one text for synthesis, with its includes and defines resolved. Throws InputError likewise.
std::string preprocessed(const RtlSources& sources);

}  // namespace isovp
