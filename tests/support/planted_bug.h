// SIKE in software with a stray write, for the test and the benchmark of reverse debugging.
#pragma once

#include <fstream>

#include "tests/support/project.h"

namespace isovp::testing {

/// Makes a project in the folder, and returns its image's path. In decapsulation, `stray_write` flips a bit
/// in a limb of the j-invariant `work.j`. A whole isogeny follows before `require_agreement` notices.
inline std::string build_sike_with_stray_write(const std::string& folder, const std::string& scenario) {
    isovp({"sdk", folder, "--from", scenario, "--set", "workload.partition=software"});
    const std::string path = folder + "/sike/plain/sidh.c";
    std::string source = content_of(path);
    const std::size_t end_of_isoex = source.find("}\n", source.find("j_invariant(&work.j"));
    // The empty statement keeps the call from becoming a jump, which would drop the caller's frame.
    source.insert(end_of_isoex, "if (own == SIDE3) stray_write((uint32_t*)&work.j);\n__asm__(\"\");\n");
    source.insert(
        source.find("void isoex("),
        "__attribute__((noipa)) static void stray_write(volatile uint32_t* limb) { *limb ^= 4; }\n");
    std::ofstream(path) << source;
    return make_firmware(folder);
}

}  // namespace isovp::testing
