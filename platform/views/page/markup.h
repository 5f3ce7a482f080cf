// Writes HTML and SVG. Text becomes markup only by being escaped, so a user's text stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace isovp {

class Markup {
public:
    Markup() = default;
    Markup(std::string_view text);
    Markup(const std::string& text) : Markup(std::string_view(text)) {}
    Markup(const char* text) : Markup(std::string_view(text)) {}

    /// For the program's own tags, styles and scripts.
    static Markup verbatim(std::string source);

    Markup& operator+=(const Markup& more);
    friend Markup operator+(Markup first, const Markup& second) { return std::move(first += second); }

    bool empty() const { return source_.empty(); }
    const std::string& source() const { return source_; }

private:
    std::string source_;
};

struct Attribute {
    Attribute(std::string_view name, std::string_view text);
    Attribute(std::string_view name, double pixels);  ///< to a tenth

    std::string source;
};
using Attributes = std::vector<Attribute>;

/// The name may go on with classes, as in a selector of CSS: "p.note".
Markup element(std::string_view name, const Markup& content, const Attributes& attributes = {});

}  // namespace isovp
