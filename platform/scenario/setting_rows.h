// Rows for the tables of settings. A row whose default is `{}` has no value unless one is given.
#pragma once

#include "platform/scenario/setting.h"

namespace isovp::rows {

using Type = Setting::Type;

inline Setting integer(std::string key, std::optional<std::int64_t> fallback, double minimum, double maximum,
                       std::string help) {
    return {std::move(key), Type::integer, fallback, std::move(help), minimum, maximum};
}

inline Setting number(std::string key, std::optional<double> fallback, double minimum, double maximum,
                      std::string help) {
    return {std::move(key), Type::number, fallback, std::move(help), minimum, maximum};
}

inline Setting choice(std::string key, std::optional<std::string> fallback, Texts choices, std::string help) {
    return {std::move(key), Type::choice, std::move(fallback), std::move(help), 0, 0, std::move(choices)};
}

/// It takes that word too, which is its default unless it has another.
inline Setting word_or(const std::string& word, Setting row) {
    row.choices = {word};
    if (!row.fallback) row.fallback = word;
    return row;
}

}  // namespace isovp::rows
