#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "platform/commands/commands.h"
#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/run/report.h"
#include "platform/studies/validate/observations.h"
#include "platform/studies/validate/publications.h"
#include "platform/views/json_text.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

std::string name_of(Basis basis) {
    return std::array{"given", "fitted", "derived", "predicted"}[static_cast<int>(basis)];
}

std::string figure(double value) {
    return value >= 1000 ? with_commas(std::llround(value)) : fmt::format("{:.4g}", value);
}

/// Texts that rows refer to, each listed once.
class Footnotes {
public:
    explicit Footnotes(char first) : first_(first) {}

    std::string mark(const std::string& text) {
        if (text.empty()) return "";
        if (std::find(texts_.begin(), texts_.end(), text) == texts_.end()) texts_.push_back(text);
        return label(std::find(texts_.begin(), texts_.end(), text) - texts_.begin());
    }

    std::string text() const {
        std::string list;
        for (std::size_t i = 0; i < texts_.size(); ++i) list += wrapped(label(i) + "  ", texts_[i]);
        return list;
    }

private:
    std::string label(std::size_t i) const { return {static_cast<char>(first_ + i)}; }

    char first_;
    std::vector<std::string> texts_;
};

std::string table_text(const std::vector<PublishedFigure>& rows) {
    Footnotes sources('A');
    Footnotes notes('a');
    TextTable table("llrrrlll");
    table.add({"design", "quantity", "published", "model", "error", "basis", "source", "note"});
    std::string design;
    for (const PublishedFigure& row : rows) {
        table.add({std::exchange(design, row.design) == row.design ? "" : row.design, row.quantity,
                   figure(row.published), figure(row.model), fmt::format("{:+.1f}%", 100 * row.error()),
                   name_of(row.basis), sources.mark(row.source), notes.mark(row.note)});
    }
    return table.text() + "\n" + sources.text() + "\n" + notes.text();
}

}  // namespace

int validate_command(const ValidateOptions& options) {
    Outputs outputs({});
    OutputFile* json = outputs.open("--json", options.json);
    const std::vector<PublishedFigure> rows = compare_with_publications(options.full);
    outputs.print(table_text(rows));
    if (json != nullptr) {
        boost::json::array list;
        for (const PublishedFigure& row : rows) {
            list.push_back({{"design", row.design},
                            {"quantity", row.quantity},
                            {"published", row.published},
                            {"model", row.model},
                            {"error", row.error()},
                            {"basis", name_of(row.basis)},
                            {"source", row.source},
                            {"note", row.note}});
        }
        json->write(json_text({{"schema", json_schema}, {"rows", list}}));
    }
    outputs.commit();
    return 0;
}

}  // namespace isovp
