#include "platform/compiler/partition.h"

#include <algorithm>

#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"

namespace isovp::routines {

const std::vector<std::string>& partition_names() {
    static const std::vector<std::string> names = {"software", "ise",   "vector",
                                                   "field",    "curve", "controller"};
    return names;
}

Partition partition_named(const std::string& name) {
    const std::vector<std::string>& names = partition_names();
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
        throw InputError("unknown partition {}; {}", in_quotes(name), suggestion(name, names));
    return static_cast<Partition>(found - names.begin());
}

}  // namespace isovp::routines
