// Figures and tables as text.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace isovp {

/// Three digits and an SI prefix: "1.23 ms".
std::string with_prefix(double value, std::string_view unit);

/// "1,234,567".
std::string with_commas(std::uint64_t value);

/// At least so many: "1.23" or "1.234", and "12,345".
std::string three_digits(double value);
std::string four_digits(double value);

/// "0.25 s", "12 min" or "3.5 h".
std::string duration_text(double seconds);

/// "1 point", "1,200 points".
std::string counted(std::uint64_t count, const std::string& noun);

/// "12.3%".
std::string percent(double fraction);

/// A bar as long as the fraction.
std::string bar(double fraction);

/// At most `longest` characters. A text that was cut ends in "...".
std::string shortened(const std::string& text, std::size_t longest);

/// Broken into lines of at most 110 characters, which are indented as far as the label is long.
std::string wrapped(const std::string& label, const std::string& text);

/// Without those whose size is 0. Equal ones keep their order.
template <class Item, class Size>
std::vector<Item> largest_first(std::vector<Item> items, Size size) {
    items.erase(std::remove_if(items.begin(), items.end(), [&](const Item& item) { return size(item) == 0; }),
                items.end());
    std::stable_sort(items.begin(), items.end(),
                     [&](const Item& a, const Item& b) { return size(a) > size(b); });
    return items;
}

/// A terminal shows only its text.
struct TableCell {
    std::string text;
    std::optional<double> value = {};  ///< by which a page sorts
    std::string style = {};            ///< a class of the page's style sheets
    std::string link = {};

    static TableCell styled(std::string text, std::string style) {
        return {std::move(text), {}, std::move(style)};
    }
    static TableCell linked(std::string text, std::string link) {
        return {std::move(text), {}, {}, std::move(link)};
    }
};

class TextTable {
public:
    /// One letter a column: `l` aligns it left, `r` right.
    explicit TextTable(std::string alignment) : alignment_(std::move(alignment)) {}

    /// A row may have fewer cells than there are columns.
    void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }
    std::string text() const;

    /// No wider than a terminal of 120 columns: the longest cells go on in further lines.
    std::string fitted_text() const;

private:
    std::vector<std::size_t> column_widths() const;

    std::string alignment_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace isovp
