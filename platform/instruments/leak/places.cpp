#include "platform/instruments/leak/places.h"

#include "platform/instruments/debug/unwinder.h"

namespace isovp {
namespace {

/// Beyond this many, a site is told by its pc alone.
constexpr std::size_t max_sites = 20'000;

}  // namespace

Places::Site Places::here() {
    const Core& core = run_.cpu().core();
    std::array key = {core.pc(), core.read_register(return_address_), core.read_register(stack_pointer_)};
    if (sites_.size() >= max_sites && sites_.count(key) == 0) key = {core.pc(), 0, 0};
    const auto [entry, is_new] = sites_.emplace(key, stacks_.size());
    if (is_new) stacks_.push_back(call_stack(run_.cpu(), symbols_));
    return entry->second;
}

void Places::add(Site site, std::string_view kind, const std::string& message, const StackFrame* inner) {
    std::vector<Finding>& list = kind == declassification ? declassifications : leaks;
    const auto [entry, is_new] =
        known_.emplace(std::tuple(site, kind, inner != nullptr ? inner->pc : never), 0);
    if (is_new) {
        Finding finding{std::string(kind), message, stacks_[site], 0};
        // A routine's `public` is an inlined function of its own in C.
        if (finding.calls.size() > 1 && finding.calls[0].location.find(".routines:") != std::string::npos)
            finding.calls[0].function =
                finding.calls[1].function.substr(0, finding.calls[1].function.rfind("_on_slots"));
        if (inner != nullptr) finding.calls.insert(finding.calls.begin(), *inner);
        const auto same = std::find_if(list.begin(), list.end(), [&](const Finding& other) {
            const std::string& place = finding.origin().location;
            return other.kind == kind && other.origin().location == place &&
                   (!place.empty() || other.origin().pc == finding.origin().pc);
        });
        entry->second = same - list.begin();
        if (same == list.end()) list.push_back(std::move(finding));
    }
    ++list[entry->second].count;
}

}  // namespace isovp
