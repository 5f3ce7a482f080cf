#include "platform/run/regions.h"

#include <fmt/format.h>

#include <algorithm>

#include "platform/host/text/printable.h"

namespace isovp {
namespace {

constexpr std::size_t max_regions = 1024;
constexpr std::size_t max_depth = 32;
constexpr std::size_t longest_name = 64;

}  // namespace

std::string Regions::begin(const std::string& text) {
    if (open_.size() == max_depth) {
        return fmt::format("regions nest more than {} deep; is an ISOVP_REGION_END missing?", max_depth);
    }
    const std::size_t parent = open_.empty() ? 0 : open_.back();
    const std::vector<std::size_t>& siblings = nodes_[parent].children;
    const auto found =
        std::find_if(siblings.begin(), siblings.end(), [&](std::size_t i) { return nodes_[i].text == text; });
    const std::size_t node = found == siblings.end() ? nodes_.size() : *found;
    if (node == nodes_.size()) {
        if (node > max_regions)
            return fmt::format("there are more than {} regions; use fewer names", max_regions);
        nodes_[parent].children.push_back(node);
        nodes_.push_back(
            {{printable(first_characters(text, longest_name)), static_cast<unsigned>(open_.size())}, text});
    }
    ++nodes_[node].region.calls;
    open_.push_back(node);
    uncounted_.emplace_back(node);
    return "";
}

std::string Regions::end() {
    if (open_.empty()) return "ISOVP_REGION_END has no ISOVP_REGION_BEGIN before it";
    open_.pop_back();
    uncounted_.emplace_back();
    return "";
}

void Regions::count_mark(Picoseconds passed, const Totals& totals) {
    const std::optional<std::size_t> begun = uncounted_.front();
    uncounted_.pop_front();
    if (begun) return entries_.push_back({*begun, passed, totals});
    const Entry& entry = entries_.back();
    Totals& sum = nodes_[entry.node].region.totals;
    // The CPU's part of a region may be hidden behind earlier commands, and still takes its time.
    sum.time += std::max(totals.time - entry.start.time, passed - entry.passed);
    sum.energy_j += totals.energy_j - entry.start.energy_j;
    sum.coprocessor_cycles += totals.coprocessor_cycles - entry.start.coprocessor_cycles;
    sum.instructions += totals.instructions - entry.start.instructions;
    sum.products += totals.products - entry.start.products;
    sum.cpu_cycles += totals.cpu_cycles - entry.start.cpu_cycles;
    entries_.pop_back();
}

std::vector<Region> Regions::all() const {
    std::vector<Region> result;
    collect(0, result);
    return result;
}

void Regions::collect(std::size_t node, std::vector<Region>& result) const {
    for (const std::size_t child : nodes_[node].children) {
        result.push_back(nodes_[child].region);
        collect(child, result);
    }
}

}  // namespace isovp
