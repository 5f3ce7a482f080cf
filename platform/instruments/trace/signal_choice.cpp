#include "platform/instruments/trace/signal_choice.h"

#include <fnmatch.h>

#include <algorithm>
#include <sstream>

#include "ip/core/error.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {

SignalChoice::SignalChoice(const Job& job, Detail automatic)
    : detail_(automatic), origin_(job.origins.trace_signals) {
    std::istringstream list(job.trace.signals);
    for (std::string item; std::getline(list, item, ',');) {
        std::string_view text = trimmed(item);
        if (text.empty()) continue;
        const bool excludes = starts_with(text, "!");
        if (excludes) text.remove_prefix(1);
        if (starts_with(text, "soc.")) text.remove_prefix(4);
        patterns_.push_back({std::string(text), excludes});
    }
    starts_empty_ = !patterns_.empty() && !patterns_.front().excludes;
    if (starts_empty_) detail_ = Detail::full;
    detail_ = job.trace.detail.value_or(detail_);
}

bool SignalChoice::admit(const Signal& signal) {
    const std::string& name = offered_.emplace_back(signal.scope + "." + signal.name);
    bool wanted = !starts_empty_;
    for (Pattern& pattern : patterns_) {
        if (!starts_with(name, pattern.text + ".") && fnmatch(pattern.text.c_str(), name.c_str(), 0) != 0)
            continue;
        pattern.matched = true;
        wanted = !pattern.excludes;
    }
    wanted = wanted && signal.detail <= detail_;
    any_admitted_ |= wanted;
    return wanted;
}

void SignalChoice::check() const {
    for (const Pattern& pattern : patterns_) {
        if (!pattern.matched) {
            throw InputError("{}: no signal matches {}; {}", origin_, in_quotes(pattern.text),
                             suggestion(pattern.text, offered_));
        }
    }
    if (!any_admitted_) {
        throw InputError("{} leaves no signal at the level '{}'; widen it, or set trace.detail to full",
                         origin_, detail_names[static_cast<std::size_t>(detail_)]);
    }
}

}  // namespace isovp
