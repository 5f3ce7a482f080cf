#include "platform/views/comparison.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/json/serialize.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "ip/core/error.h"
#include "platform/host/files.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/views/json_input.h"
#include "platform/views/json_text.h"
#include "platform/views/stored_report.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

namespace json = boost::json;

constexpr std::size_t max_report_bytes = std::size_t{64} << 20;
/// The name of a field repeats those of the objects and regions around it.
constexpr std::size_t max_names_bytes = std::size_t{128} << 20;

/// The fields of two reports side by side, in the order in which they first appear.
class Fields {
public:
    using Side = json::value Difference::*;

    void add(Side side, const std::string& name, const json::value& value) {
        names_size_ += name.size();
        if (names_size_ > max_names_bytes) {
            throw InputError(
                "the names of the reports' fields take more than {} MiB; are they the right files?",
                max_names_bytes >> 20);
        }
        if (const json::object* object = value.if_object()) {
            for (const auto& field : *object)
                add(side, (name.empty() ? "" : name + ".") + std::string(field.key()), field.value());
        } else if (value.is_array() && !starts_with(name, "config.")) {
            add_entries(side, name, value.get_array());
        } else {
            const auto [place, is_new] = places_.emplace(name, all_.size());
            if (is_new) all_.push_back({name});
            all_[place->second].*side = value;
        }
    }

    const std::vector<Difference>& all() const { return all_; }

private:
    /// Entries match by name, and regions by the names of those around them too.
    void add_entries(Side side, const std::string& list, const json::array& entries) {
        std::vector<std::string> path;
        for (const json::value& entry : entries) {
            if (!entry.is_object()) continue;
            json::object fields = entry.get_object();
            if (!fields["name"].is_string()) continue;
            const std::int64_t* depth = fields["depth"].if_int64();
            path.resize(std::min<std::size_t>(depth == nullptr ? 0 : *depth, path.size()));
            path.emplace_back(fields["name"].get_string());
            fields["name"] = fields["depth"] = nullptr;
            add(side, list + "." + joined(path, "/"), fields);
        }
    }

    std::size_t names_size_ = 0;
    std::vector<Difference> all_;
    std::map<std::string, std::size_t> places_;
};

bool same(const json::value& a, const json::value& b) {
    if (!a.is_number() || !b.is_number() || (!a.is_double() && !b.is_double())) return a == b;
    return std::abs(a.to_number<double>() - b.to_number<double>()) <= 1e-12 * std::abs(a.to_number<double>());
}

/// B over A.
std::optional<double> ratio(const Difference& figure) {
    if (!figure.a.is_number() || !figure.b.is_number() || figure.a.to_number<double>() == 0)
        return std::nullopt;
    return figure.b.to_number<double>() / figure.a.to_number<double>();
}

std::string value_text(const std::string& name, const json::value& value) {
    constexpr std::size_t longest = 36;
    if (value.is_null()) return "-";
    if (!value.is_number()) {
        return shortened(
            printable(value.is_string() ? std::string(value.get_string()) : json::serialize(value)), longest);
    }
    const auto number = value.to_number<double>();
    if (starts_with(name, "config.") || number < 0 || number > 1e18)
        return value.is_double() ? fmt::format("{:g}", number) : json::serialize(value);
    const std::string last = name.substr(name.rfind('.') + 1);
    if (boost::ends_with(last, "_s")) return with_prefix(number, "s");
    if (boost::contains(name, "energy_j")) return with_prefix(number, "J");
    if (boost::contains(name, "power_w")) return with_prefix(number, "W");
    if (last == "share" || boost::contains(name, "utilisation")) return percent(number);
    return number == std::floor(number) ? with_commas(static_cast<std::uint64_t>(number))
                                        : fmt::format("{:.5g}", number);
}

std::string change_text(const Difference& figure) {
    const std::optional<double> factor = ratio(figure);
    if (!factor) return "";
    if (*factor >= 2) return fmt::format("×{:.2f}", *factor);
    return std::abs(*factor - 1) < 5e-4 ? fmt::format("{:+.1g}%", 100 * (*factor - 1))
                                        : fmt::format("{:+.1f}%", 100 * (*factor - 1));
}

bool is_fine_split(const std::string& name) {
    const bool in_list =
        starts_with(name, "regions.") || starts_with(name, "routines.") || starts_with(name, "profile.");
    const std::string last = name.substr(name.rfind('.') + 1);
    if (in_list) return last != "time_s" && last != "energy_j" && last != "cycles";
    return starts_with(name, "cpu.by_class.") || starts_with(name, "area.by_module.") ||
           starts_with(name, "area.coprocessor.") || starts_with(name, "schedules.");
}

}  // namespace

json::object read_report(const std::string& path) {
    constexpr std::string_view advice = "write a report with 'isovp run SCENARIO --json FILE'";
    json::value value =
        current_report(parse_json(read_text_file(path, max_report_bytes), printable(path), advice));
    json::object* report = value.if_object();
    if (report == nullptr || !report->contains("schema") ||
        !(report->contains("time_s") || report->contains("multiply"))) {
        throw InputError("{}: this is not a report of run or measure; {}", printable(path), advice);
    }
    if (field_at<int>(value, "/schema") != report_schema)
        throw InputError("{}: this report has another schema than {}; write it again", printable(path),
                         report_schema);
    for (const char* field : {"host", "pipeline", "workload", "why_infeasible", "why_not_fit", "ranges"})
        (*report)[field] = nullptr;  // erasing would reorder the rest
    return std::move(*report);
}

Comparison compare_reports(const json::object& a, const json::object& b) {
    Fields fields;
    fields.add(&Difference::a, "", a);
    fields.add(&Difference::b, "", b);
    Comparison comparison;
    for (const Difference& field : fields.all()) {
        const bool setting = starts_with(field.name, "config.");
        // These judge the design, as its figures do. They say nothing of what the firmware computed.
        const bool judgement = field.name == "feasible" || field.name == "fits" || field.name == "basis" ||
                               field.name == "bound_by";
        const bool figure = !setting && field.name != "exit_code" && field.name != "schema" &&
                            (field.a.is_number() || field.b.is_number() || judgement);
        if (same(field.a, field.b)) {
            comparison.equal_figures += figure ? 1 : 0;
        } else {
            (setting  ? comparison.settings
             : figure ? comparison.figures
                      : comparison.results)
                .push_back(field);
        }
    }
    return comparison;
}

std::string comparison_text(const Comparison& comparison, const std::string& a_name,
                            const std::string& b_name, bool full) {
    TextTable table("lrrr");
    std::size_t hidden = 0;
    const auto section = [&](const char* title, const std::vector<Difference>& rows, const char* change) {
        if (rows.empty()) return;
        table.add({title, printable(a_name), printable(b_name), change});
        for (const Difference& row : rows) {
            if (!full && is_fine_split(row.name)) {
                ++hidden;
                continue;
            }
            const bool setting = starts_with(row.name, "config.");
            table.add({"  " + printable(setting ? row.name.substr(row.name.find('.') + 1) : row.name),
                       value_text(row.name, row.a), value_text(row.name, row.b),
                       *change == 0 ? "" : change_text(row)});
        }
        table.add({});
    };
    section("Setting", comparison.settings, "");
    section("Result", comparison.results, "");
    section("Figure", comparison.figures, "change");
    return table.fitted_text() + fmt::format("Figures: {} differ, {} are equal.{}{}\n",
                                             comparison.figures.size(), comparison.equal_figures,
                                             hidden == 0 ? "" : fmt::format(" --full shows {} more.", hidden),
                                             comparison.results.empty() ? " The results are the same." : "");
}

json::object comparison_json(const Comparison& comparison) {
    const auto list = [](const std::vector<Difference>& rows, bool with_ratio) {
        json::array result;
        for (const Difference& row : rows) {
            json::object entry = {{"name", row.name}, {"a", row.a}, {"b", row.b}};
            if (const auto factor = ratio(row); with_ratio && factor && std::isfinite(*factor))
                entry["ratio"] = *factor;
            result.push_back(std::move(entry));
        }
        return result;
    };
    return {{"schema", json_schema},
            {"settings", list(comparison.settings, false)},
            {"results", list(comparison.results, false)},
            {"figures", list(comparison.figures, true)},
            {"equal_figures", comparison.equal_figures}};
}

}  // namespace isovp
