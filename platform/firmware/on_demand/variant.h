// One way to build a built-in protocol: for a core, a partition, and its link or its arithmetic.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "platform/compiler/partition.h"

namespace isovp {

/// The cross compiler of a core.
struct Toolchain {
    std::string compiler;
    std::string packages;  ///< Debian's, with the C library
};

struct FirmwareVariant {
    std::string protocol;
    std::string core;
    Toolchain toolchain;
    routines::Partition partition = routines::Partition::controller;
    std::string link = "bus";
    std::string arithmetic = "montgomery-asm";

    /// The folder of sw/ that holds its C code.
    std::string family() const { return protocol.rfind("csidh", 0) == 0 ? "csidh" : "sike"; }

    /// The variables of the SDK's Makefile.
    std::vector<std::pair<std::string, std::string>> options() const {
        return {{"CORE", core},
                {"PARTITION", routines::name_of(partition)},
                {"LINK", link},
                {"ARITHMETIC", arithmetic}};
    }

    /// As in "sikep434.ibex.curve-bus". It leaves out what the partition does not use.
    std::string name() const {
        std::string kind = routines::name_of(partition);
        if (partition == routines::Partition::software) kind = arithmetic;
        if (routines::has_coprocessor(partition)) kind += "-" + link;
        return protocol + "." + core + "." + kind;
    }
};

}  // namespace isovp
