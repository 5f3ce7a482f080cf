// One way to build a built-in protocol: for a core, a partition, and its link or its arithmetic.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "ip/core/element.h"
#include "platform/compiler/partition.h"
#include "platform/host/text/text.h"

namespace isovp {

/// The two protocols that take their parameters from the scenario.
inline constexpr const char* sike_on_own_prime = "sike";
inline constexpr const char* csidh_on_own_degrees = "csidh";

/// In sw/, the folder that has a routine file for each parameter set.
inline constexpr const char* parameters_folder = "routines/parameters/";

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
    bool batch = false;  ///< each lane of the vector unit has an operation of its own

    /// Only with parameters of its own: the prime, and for CSIDH the degrees that give it.
    BigInt prime = 0;
    std::vector<std::int64_t> degrees = {};

    bool has_own_parameters() const { return prime != 0; }
    bool is_csidh() const { return starts_with(protocol, "csidh"); }
    bool is_sike() const { return starts_with(protocol, "sike"); }

    /// The folder of sw/ that holds its routines.list.
    std::string family() const;

    /// The Makefile's PROTOCOL, which names a file in routines/parameters.
    std::string parameter_set() const { return has_own_parameters() ? protocol + "-own" : protocol; }

    std::string parameter_file() const { return parameters_folder + parameter_set() + ".routines"; }

    /// The variables of the SDK's Makefile.
    std::vector<std::pair<std::string, std::string>> options() const {
        return {{"CORE", core},
                {"PARTITION", routines::name_of(partition)},
                {"LINK", link},
                {"ARITHMETIC", arithmetic},
                {"BATCH", batch ? "yes" : "no"}};
    }

    /// As in "sikep434.ibex.curve-bus". It leaves out what the partition does not use. Parameters of its own
    /// show as the prime's length and a digest.
    std::string name() const;
};

}  // namespace isovp
