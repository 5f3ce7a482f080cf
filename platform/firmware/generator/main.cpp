// isovp-generate: writes the generated parts of a firmware build.
//
//   isovp-generate registers FILE.h
//   isovp-generate routines PARTITION FOLDER FILE.routines...
#include <iostream>

#include "ip/core/error.h"
#include "platform/generator/firmware_files.h"
#include "platform/generator/register_header.h"

namespace isovp {
namespace {

int generate(const std::vector<std::string>& arguments) {
    if (arguments.size() == 2 && arguments[0] == "registers") {
        update_file(arguments[1], register_header());
    } else if (arguments.size() > 3 && arguments[0] == "routines") {
        write_routine_files(arguments[1], arguments[2], {arguments.begin() + 3, arguments.end()});
    } else {
        throw InputError(
            "usage: isovp-generate registers FILE.h | routines PARTITION FOLDER FILE.routines...");
    }
    return 0;
}

}  // namespace
}  // namespace isovp

int main(int argc, char** argv) {
    try {
        return isovp::generate({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
