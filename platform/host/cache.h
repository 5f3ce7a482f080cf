// Files that take a while to make, kept between runs. The cache only saves time: if it is missing, read-only
// or damaged, or other runs use it at the same time, the result is the same. It holds at most $ISOVP_CACHE_MB
// megabytes, by default 2,000: a new entry displaces those that have been unused for longest.
#pragma once

#include <functional>
#include <string>

namespace isovp {

/// The end of a message about something that is being made: where it is kept, or how to have it kept.
std::string where_it_is_kept(bool kept);

/// What the cache holds under that name; or else what `make` gives, which it then holds. `inputs` must tell
/// everything that the content depends on. `make` is told whether its result can be kept.
std::string cached(const std::string& name, const std::string& inputs,
                   const std::function<std::string(bool kept)>& make);

}  // namespace isovp
