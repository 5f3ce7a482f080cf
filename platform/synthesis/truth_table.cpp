#include "platform/synthesis/truth_table.h"

#include <algorithm>

namespace isovp {
namespace {

constexpr unsigned deepest_expression = 256;

class BooleanParser {
public:
    BooleanParser(std::string_view text, const NamedTables& names) : rest_(text), names_(names) {}

    std::optional<TruthTable> whole() {
        const TruthTable value = sum();
        accept(";");
        return valid_ && at_end() ? std::optional(value) : std::nullopt;
    }

private:
    TruthTable sum() {
        TruthTable value = product();
        while (accept("|+")) value |= product();
        return value;
    }

    TruthTable product() {
        TruthTable value = difference();
        while (accept("&*")) value &= difference();
        return value;
    }

    TruthTable difference() {
        TruthTable value = adjacent_factors();
        while (accept("^")) value ^= adjacent_factors();
        return value;
    }

    TruthTable adjacent_factors() {
        TruthTable value = factor();
        while (valid_ && !at_end() && !next_is("|+&*^);")) value &= factor();
        return value;
    }

    TruthTable factor() {
        TruthTable inversion = 0;
        while (accept("!")) inversion = ~inversion;
        TruthTable value = 0;
        if (depth_ < deepest_expression && accept("(")) {
            ++depth_;
            value = sum();
            --depth_;
            valid_ = accept(")") && valid_;
        } else {
            value = name();
        }
        while (accept("'")) value = ~value;
        return value ^ inversion;
    }

    TruthTable name() {
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n\\!'^&*|+();"));
        rest_.remove_prefix(word.size());
        if (word == "0" || word == "1") return word == "1" ? always_true : 0;
        const auto found = names_.find(word);
        valid_ = valid_ && found != names_.end();
        return valid_ ? found->second : 0;
    }

    /// It skips blanks first.
    bool at_end() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n\\"), rest_.size()));
        return rest_.empty();
    }

    bool next_is(std::string_view symbols) {
        return !at_end() && symbols.find(rest_.front()) != std::string_view::npos;
    }

    bool accept(std::string_view symbols) {
        if (!next_is(symbols)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string_view rest_;
    const NamedTables& names_;
    unsigned depth_ = 0;
    bool valid_ = true;
};

}  // namespace

std::optional<TruthTable> evaluate_expression(std::string_view expression, const NamedTables& names) {
    return BooleanParser(expression, names).whole();
}

}  // namespace isovp
