// One setting that a sweep varies, and the values that it takes.
#pragma once

#include "platform/scenario/loader.h"

namespace isovp {

constexpr std::size_t max_points = 1'000'000;

struct Axis {
    struct Value {
        std::string text;   ///< as `--set` takes it
        std::string label;  ///< as the results show it: without its quotes, and a path as it was written
    };

    std::string key;
    std::string origin;
    std::vector<Value> values;

    /// The key, for a reader. One that names a kind of multiplier is clear without its section.
    std::string heading() const { return split_kind_key(key) ? split_key(key).second : key; }
};

/// Reads "A,B,1..8,0..100:25". A comma inside quotes or brackets is part of its value. `where` starts a
/// message.
std::vector<Axis::Value> parse_values(const std::string& list, const std::string& where);

/// The values of a line of [sweep]: an array of them, a string for `parse_values`, or a single one.
std::vector<Axis::Value> values_of(const Assignment& assignment, const std::string& where);

/// Makes the relative paths among the values start at `folder`.
void anchor_paths(Axis& axis, const Setting& setting, const std::string& folder);

}  // namespace isovp
