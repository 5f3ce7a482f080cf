#include "platform/views/page/html.h"

#include <fmt/format.h>

#include "platform/host/resources.h"

namespace isovp {

void HtmlTable::add(const std::vector<TableCell>& cells, const std::string& id) {
    Markup row;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const auto& [text, value, style, link] = cells[i];
        const Markup content = link.empty() ? Markup(text) : element("a", text, {{"href", link}});
        row += value ? element("td.number", content, {{"data-value", fmt::to_string(*value)}})
                     : element("td." + style, content);
        if (value) has_numbers_.at(i) = true;
    }
    rows_ += (id.empty() ? element("tr", row) : element("tr", row, {{"id", id}})) + "\n";
}

Markup HtmlTable::html() const {
    Markup head;
    for (std::size_t i = 0; i < headings_.size(); ++i)
        head += element(has_numbers_[i] ? "th.number" : "th", element("button", headings_[i]));
    return element("div.table",
                   element("table", element("thead", element("tr", head)) + element("tbody", rows_)));
}

Markup page_file(std::string_view name) {
    return Markup::verbatim(std::string(resource_content("page", name)));
}

std::string html_page(std::string_view title, const Markup& body, std::string_view style_sheet) {
    const Markup head =
        Markup::verbatim(
            R"(<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">)") +
        element("title", title) + element("style", page_file("page.css") + page_file(style_sheet));
    const Markup content = element("h1", title) + body + element("script", page_file("sort_table.js"));
    const Markup page = element("html", element("head", head) + element("body", content), {{"lang", "en"}});
    return "<!DOCTYPE html>\n" + page.source() + "\n";
}

}  // namespace isovp
