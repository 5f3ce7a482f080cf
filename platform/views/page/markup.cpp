#include "platform/views/page/markup.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"

namespace isovp {

Markup::Markup(std::string_view text) {
    for (const char c : as_utf8(text)) {
        switch (c) {
            case '&': source_ += "&amp;"; break;
            case '<': source_ += "&lt;"; break;
            case '>': source_ += "&gt;"; break;
            case '"': source_ += "&quot;"; break;
            case '\'': source_ += "&#39;"; break;
            case '\t':
            case '\n': source_ += c; break;
            default:
                source_ += static_cast<unsigned char>(c) < ' ' ? '?' : c;  // XML has no way to write these
        }
    }
}

Markup Markup::verbatim(std::string source) {
    Markup markup;
    markup.source_ = std::move(source);
    return markup;
}

Markup& Markup::operator+=(const Markup& more) {
    source_ += more.source_;
    return *this;
}

Attribute::Attribute(std::string_view name, std::string_view text)
    : source(fmt::format(" {}=\"{}\"", name, Markup(text).source())) {}

Attribute::Attribute(std::string_view name, double pixels)
    : Attribute(name, fmt::to_string(std::round(10 * pixels) / 10)) {}

Markup element(std::string_view name, const Markup& content, const Attributes& attributes) {
    const std::vector<std::string_view> words = split(name, ".");
    std::string start(words[0]);
    if (words.size() > 1)
        start += fmt::format(" class=\"{}\"", fmt::join(words.begin() + 1, words.end(), " "));
    for (const Attribute& attribute : attributes) start += attribute.source;
    return Markup::verbatim(fmt::format("<{}>{}</{}>", start, content.source(), words[0]));
}

}  // namespace isovp
