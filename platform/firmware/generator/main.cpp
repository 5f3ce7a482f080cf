// isovp-generate: what the build needs of isovp before that exists, since it embeds firmware.
//
//   isovp-generate registers FILE.h
//   isovp-generate compile --partition NAME --out FOLDER FILE.routines...
#include <iostream>

#include "ip/core/error.h"
#include "platform/firmware/firmware_files.h"
#include "platform/firmware/register_header.h"

namespace isovp {
namespace {

int generate(const std::vector<std::string>& words) {
    if (words.size() == 2 && words[0] == "registers") {
        update_file(words[1], register_header());
    } else if (words.size() > 5 && words[0] == "compile" && words[1] == "--partition" &&
               words[3] == "--out") {
        write_routine_files(words[2], words[4], {words.begin() + 5, words.end()});
    } else {
        throw InputError(
            "usage: isovp-generate registers FILE.h | compile --partition NAME --out FOLDER FILE...");
    }
    return 0;
}

}  // namespace
}  // namespace isovp

// SystemC's library wants this function, although nothing is simulated here.
extern "C" int sc_main(int /*argc*/, char** /*argv*/) { return 0; }

int main(int argc, char** argv) {
    try {
        return isovp::generate({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
