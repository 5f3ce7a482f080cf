#include "platform/report/html.h"

#include <fmt/format.h>

#include "ip/core/spelling.h"

namespace isovp {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1500px;
       margin: 0 auto; padding: 0 16px 32px; overflow-wrap: anywhere }
h1 { font-size: 1.5em; margin-bottom: .3em }
h2 { font-size: 1.15em; margin: 1.6em 0 .4em }
p { margin: .4em 0 }
a { color: #0b5cad }
.note { color: #566070; font-size: .9em }
.command { font: 12.5px ui-monospace, monospace; user-select: all; -webkit-user-select: all }
.figures { display: grid; gap: 12px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)) }
.figures svg { width: 100%; height: auto; max-width: 720px }
.table { overflow: auto; max-height: 85vh; border: 1px solid #d8dde4; border-radius: 4px }
table { border-collapse: collapse; min-width: 100%; font-size: .9em; font-variant-numeric: tabular-nums }
th, td { padding: 4px 10px; text-align: left; white-space: pre; border-bottom: 1px solid #e8ebef }
th { position: sticky; top: 0; background: #f1f3f6 }
th button { all: unset; cursor: pointer }
th button:focus-visible { outline: 2px solid #0b5cad }
th[aria-sort=ascending] button::after { content: " \25b2" }
th[aria-sort=descending] button::after { content: " \25bc" }
.number { text-align: right }
tr { scroll-margin-top: 4em }
tr:target { background: #fff3c4 }
)";

/// Sorts any table by the heading that is clicked: by `data-value` where the cells have it, empty cells last.
constexpr std::string_view script = R"(
const collator = new Intl.Collator("en", {numeric: true});
document.addEventListener("click", event => {
    const heading = event.target.closest("th");
    if (!heading) return;
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const body = heading.closest("table").tBodies[0];
    const entries = Array.from(body.rows, row => {
        const cell = row.cells[heading.cellIndex];
        return {row, text: cell.textContent, value: Number(cell.dataset.value)};
    });
    entries.sort((a, b) => (a.text === "") - (b.text === "") ||
        sign * (isNaN(a.value - b.value) ? collator.compare(a.text, b.text) : a.value - b.value));
    body.replaceChildren();
    for (const entry of entries) body.append(entry.row);
});
)";

}  // namespace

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
                       escaped(title), style, body, script, more_style);
}

}  // namespace isovp
