// Single multipliers beside their gates: bench-multipliers corners|drawn LIBERTY
// It prints each design's figures, which docs/evidence/gates.md summarises, and fails if a figure misses its
// aim. The designs are at the corners of each kind's settings, or are drawn at random from the worked
// studies.
#include <boost/json.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <set>

#include "bench/synthesis.h"
#include "ip/multiplier/multiplier.h"
#include "platform/host/text/text.h"
#include "platform/studies/sweep/design_space.h"

namespace isovp::testing {
namespace {

constexpr unsigned seed = 1;
constexpr unsigned drawn_from_each_study = 5;

const std::vector<Aim> aims = {
    {"mm2", 0.12}, {"max_frequency_mhz", 0.20}, {"product_energy_j", 0.25, 1e-9}, {"luts", 0.25}};

struct Trial {
    std::string scenario;
    Words settings;
    std::vector<Words> targets;  ///< the options of `synthesize` for each
};

/// The smallest primes that show each structure: that of sike-toy, and one of 127 random bits.
std::vector<Trial> corners(const std::string& liberty) {
    std::vector<Trial> trials;
    const auto add = [&](const std::string& kind, bool random_prime, const Words& variants) {
        for (const std::string& variant : variants) {
            Words settings = {"multiplier.kind=" + kind};
            for (const std::string_view setting : split(variant, " "))
                settings.push_back(fmt::format("multiplier.{}", setting));
            if (random_prime) settings.emplace_back("field.prime=0x42db737107d4bedc51431193e6c3f339");
            trials.push_back({"sike-toy", settings, {{"--products", "8", "--liberty", liberty}, {"--fpga"}}});
        }
    };
    add("montgomery", true,
        {"word_bits=8 rows=1", "word_bits=16 rows=8", "rows=1", "rows=4", "rows=1 stages=2",
         "rows=1 stages=8", "word_bits=64 rows=1", "word_bits=64 rows=1 stages=4"});
    add("systolic", true,
        {"digit_bits=8", "digit_bits=17 ways=2", "", "ways=2", "digit_bits=34 ways=2", "digit_bits=48"});
    add("systolic", false, {"digit_bits=34"});
    add("barrett", false,
        {"stages=1", "stages=2", "stages=3", "stages=16", "pieces=1 stages=3", "pieces=3",
         "pieces=4 stages=3", "pieces=8 stages=1"});
    add("ffm2", false,
        {"ways=1 stages=1 parts=1", "ways=6 stages=3 parts=2", "parts=1", "ways=1 stages=16 parts=8"});
    add("ffm2", true, {""});
    add("radix", false, {"rows=1", "rows=2", "rows=1 karatsuba=1", "rows=1 stages=1", "karatsuba=2"});
    return trials;
}

/// The settings of each different multiplier of a study that has RTL.
std::vector<Words> multipliers_of(const std::string& study) {
    const DesignSpace space(study, load_scenario(study), {}, {});
    std::set<Words> seen;
    for (std::size_t design = 0; design < space.designs(); ++design) {
        Words settings;
        for (const std::string& word : space.overrides(space.point_of(design))) {
            if (starts_with(word, "multiplier.")) settings.push_back(word);
        }
        std::sort(settings.begin(), settings.end());
        seen.insert(settings);
    }
    // Every kind in the studies takes SIKEp434's prime.
    BigInt prime;
    mpz_ui_pow_ui(prime.get_mpz_t(), 3, 137);
    prime = (prime << 216) - 1;
    std::vector<Words> with_rtl;
    std::copy_if(seen.begin(), seen.end(), std::back_inserter(with_rtl), [&](const Words& settings) {
        const std::string kind = with_overrides(space.base(0), settings).text(multiplier_kind_key);
        return !create_multiplier({kind, {}}, prime)->rtl_parameters().empty();
    });
    return with_rtl;
}

/// The draw does not depend on any figure of the model.
std::vector<Trial> drawn(const std::string& liberty) {
    const Words on_fpga = {"--fpga"};
    const Words in_cells = {"--liberty", liberty};
    std::mt19937 random(seed);
    std::vector<Trial> trials;
    for (const auto& [study, target] :
         {std::pair("studies/sikep434-fpga", on_fpga), std::pair("studies/ctidh512-fpga", on_fpga),
          std::pair("studies/sikep434-asic", in_cells), std::pair("studies/ctidh512-asic", in_cells)}) {
        std::vector<Words> left = multipliers_of(study);
        for (unsigned i = 0; i < drawn_from_each_study; ++i) {
            const auto chosen = left.begin() + static_cast<std::ptrdiff_t>(random() % left.size());
            trials.push_back({study, *chosen, {target}});
            left.erase(chosen);
        }
    }
    return trials;
}

/// Prints its row. Returns whether all figures meet their aims.
bool compare(const Trial& trial) {
    Words cells(aims.size(), " |");
    bool all_met = true;
    for (const Words& target : trial.targets) {
        const boost::json::value report =
            synthesized(Words{trial.scenario} + set_options(trial.settings) + target);
        for (std::size_t i = 0; i < aims.size(); ++i) {
            const boost::json::value& gates = report.at("gates").at(aims[i].key);
            if (gates.is_null()) continue;
            const auto error = report.at("error").at(aims[i].key).to_number<double>();
            cells[i] = fmt::format("{:.5g} | {}", gates.to_number<double>() / aims[i].unit,
                                   aims[i].error_cell(error));
            all_met = all_met && aims[i].is_met_by(error);
        }
    }
    fmt::print("| `{}` | {} | {} |\n", trial.scenario, joined(trial.settings), joined(cells, " | "));
    std::fflush(stdout);
    return all_met;
}

}  // namespace
}  // namespace isovp::testing

extern "C" int sc_main(int argc, char** argv) {
    using namespace isovp::testing;
    try {
        const Words words(argv + 1, argv + argc);
        if (words.size() != 2 || (words[0] != "corners" && words[0] != "drawn"))
            throw std::runtime_error("write 'corners' or 'drawn', and a Liberty file");
        fmt::print(
            "| scenario | multiplier | mm² | error | MHz | error | nJ | error | LUTs | error |\n"
            "|---|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
        bool all_met = true;
        for (const Trial& trial : words[0] == "drawn" ? drawn(words[1]) : corners(words[1]))
            all_met = compare(trial) && all_met;
        return all_met ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench-multipliers: %s\n", error.what());
        return 1;
    }
}
