// A web page that is one file, needs no network, and fits a phone; and its tables.
#pragma once

#include "platform/views/page/markup.h"
#include "platform/views/text_table.h"

namespace isovp {

/// It scrolls inside its frame, and sorts by any column.
class HtmlTable {
public:
    explicit HtmlTable(std::vector<std::string> headings) : headings_(std::move(headings)) {}

    /// With an `id`, a link to `#id` shows the row.
    void add(const std::vector<TableCell>& cells, const std::string& id = "");
    Markup html() const;

private:
    std::vector<std::string> headings_;
    std::vector<bool> has_numbers_ = std::vector<bool>(headings_.size());
    Markup rows_;
};

/// The body may use the classes of page.css, and of the style sheet that is named.
std::string html_page(std::string_view title, const Markup& body, std::string_view style_sheet);

/// One of the scripts or style sheets in this folder.
Markup page_file(std::string_view name);

}  // namespace isovp
