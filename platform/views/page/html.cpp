#include "platform/views/page/html.h"

#include <fmt/format.h>

#include "platform/host/resources.h"
#include "platform/host/text/printable.h"

namespace isovp {

std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : as_utf8(text)) {
        switch (c) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            case '"': result += "&quot;"; break;
            case '\'': result += "&#39;"; break;
            case '\t':
            case '\n': result += c; break;
            default:
                result += static_cast<unsigned char>(c) < ' ' ? '?' : c;  // XML has no way to write these
        }
    }
    return result;
}

std::string text_element(std::string_view name, std::string_view text) {
    return fmt::format("<{0}>{1}</{0}>", name, escaped(text));
}

std::string html_note(std::string_view text) {
    return fmt::format("<p class=\"note\">{}</p>\n", escaped(text));
}

std::string html_page(std::string_view title, std::string_view body, std::string_view more_style) {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<style>{1}{4}</style>
</head>
<body>
<h1>{0}</h1>
{2}
<script>{3}</script>
</body>
</html>
)",
                       escaped(title), resource_content("page", "page.css"), body,
                       resource_content("page", "sort_table.js"), more_style);
}

}  // namespace isovp
