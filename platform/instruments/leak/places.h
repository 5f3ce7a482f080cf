// The places in the firmware at which something was found, each listed once.
#pragma once

#include <map>
#include <tuple>

#include "platform/debug/symbols.h"
#include "platform/soc/soc.h"

namespace isovp {

class Places {
public:
    using Site = std::size_t;

    explicit Places(Soc& soc) : soc_(soc), symbols_(soc.job().firmware()) {}

    /// Where the CPU is. It unwinds the stack only for a new combination of pc, ra and sp.
    Site here();

    /// `inner` is a frame in the coprocessor, if the finding lies there.
    void add(Site site, std::string_view kind, const std::string& message, const StackFrame* inner = nullptr);

    std::vector<Finding> leaks;
    std::vector<Finding> declassifications;

private:
    Soc& soc_;
    Symbols symbols_;
    std::map<std::array<std::uint64_t, 3>, Site> sites_;
    std::vector<CallStack> stacks_;
    std::map<std::tuple<Site, std::string_view, std::uint64_t>, std::size_t>
        known_;  ///< to its place in a list
};

constexpr std::string_view declassification = "declassification";

}  // namespace isovp
