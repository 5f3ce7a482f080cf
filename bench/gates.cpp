// The model beside the gates of the reference RTL: bench-gates LIBERTY...
// It prints each design's figures, which docs/evidence/gates.md summarises. The first run takes about half an
// hour, and the cache then has it all.
#include <boost/json.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>

#include "bench/synthesis.h"

namespace isovp::testing {
namespace {

constexpr std::array<Aim, 3> aims = {
    {{"mm2", 0.15}, {"max_frequency_mhz", 0.20}, {"product_energy_j", 0.25, 1e-9}}};

/// Designs that are ranked against each other.
struct Group {
    std::string name;
    Words arguments;
    Words kinds = {"montgomery", "systolic", "barrett", "ffm2"};
};

/// Without the memories, which have the model's price on both sides.
double figure(const boost::json::value& report, const char* side, const Aim& aim) {
    const boost::json::value& memories = report.at("memories");
    const bool has_macros = !memories.is_null() && !memories.at(aim.key).is_null();
    return (report.at(side).at(aim.key).to_number<double>() -
            (has_macros ? memories.at(aim.key).to_number<double>() : 0)) /
           aim.unit;
}

/// Whether both ends of the slowest path lie in the multiplier or the adder.
bool is_limited_by_arithmetic(const boost::json::value& report) {
    const auto is_arithmetic = [&](const char* end) {
        const boost::json::value& module = report.at("slowest_path").at(end);
        return module == "multiplier" || module == "falu";
    };
    return is_arithmetic("from_module") && is_arithmetic("to_module");
}

/// A line for each pair of kinds that the model orders otherwise than the gates do.
std::string wrong_ranks(const Group& group, const std::vector<boost::json::value>& reports) {
    std::string text;
    for (const Aim& aim : aims) {
        for (std::size_t i = 0; i < reports.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                const auto ratio = [&](const char* side) {
                    return figure(reports[i], side, aim) / figure(reports[j], side, aim);
                };
                if ((ratio("model") < 1) == (ratio("gates") < 1)) continue;
                text +=
                    fmt::format("{}, {}: {} over {} is {:.2f} in the model and {:.2f} in gates\n", group.name,
                                aim.key, group.kinds[i], group.kinds[j], ratio("model"), ratio("gates"));
            }
        }
    }
    return text;
}

void compare_in(const std::string& liberty) {
    const std::vector<Group> groups = {
        {"`sike-toy`, 102 bits", {"sike-toy"}, {"montgomery", "systolic", "barrett", "ffm2", "radix"}},
        {"2^103·3^68 − 1, one row",
         {"sike-toy", "--set", "field.prime=2^103*3^68-1", "--set", "multiplier.radix.rows=1"},
         {"radix"}},
        {"2^128 − 159", {"sike-toy", "--set", "field.prime=2^128-159"}},
        {"2^255 − 19", {"sike-toy", "--set", "field.prime=2^255-19"}},
        {"`csidh512`", {"csidh512"}},
        {"`sikep751`", {"sikep751"}},
        {"whole, `sike-toy`", {"sike-toy", "--whole"}},
        {"whole, `sikep434`", {"sikep434", "--whole"}, {"montgomery"}},
        {"whole, `csidh512`", {"csidh512", "--whole"}, {"montgomery"}},
        {"whole, `sikep751`", {"sikep751", "--whole"}, {"montgomery"}}};
    fmt::print(
        "{}\n\n| design | kind | mm² | error | MHz | error | nJ | error "
        "| slowest path ends in |\n|---|---|--:|--:|--:|--:|--:|--:|---|\n",
        std::filesystem::path(liberty).filename().string());
    std::string ranks;
    for (const Group& group : groups) {
        std::vector<boost::json::value> reports;
        for (const std::string& kind : group.kinds) {
            const boost::json::value& report = reports.emplace_back(synthesized(
                group.arguments + Words{"--set", "multiplier.kind=" + kind, "--liberty", liberty}));
            fmt::print("| {} | `{}` |", reports.size() == 1 ? group.name : "", kind);
            for (const Aim& aim : aims) {
                const double gates = figure(report, "gates", aim);
                const double error = figure(report, "model", aim) / gates - 1;
                fmt::print(" {:.4g} | {} |", gates, aim.error_cell(error));
            }
            fmt::print(" {1}{0}{1} |\n", report.at("slowest_path").at("to_module").as_string().c_str(),
                       is_limited_by_arithmetic(report) ? "" : "**");
            std::fflush(stdout);
        }
        ranks += wrong_ranks(group, reports);
    }
    fmt::print("\n{}\n", ranks.empty() ? "The model ranks the kinds as the gates do.\n" : ranks);
}

}  // namespace
}  // namespace isovp::testing

int main(int argc, char** argv) {
    try {
        if (argc < 2) throw std::runtime_error("name one or more Liberty files");
        for (int i = 1; i < argc; ++i) isovp::testing::compare_in(argv[i]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench-gates: %s\n", error.what());
        return 1;
    }
}
