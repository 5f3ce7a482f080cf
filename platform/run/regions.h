// The account of the regions that firmware marks. Entries of one name in one place are summed, so the account
// does not grow with the length of a run.
#pragma once

#include <deque>

#include "platform/run/report.h"

namespace isovp {

class Regions {
public:
    /// Both return why the mark is refused, or an empty text.
    std::string begin(const std::string& text);
    std::string end();

    /// Once for each mark that was not refused, in their order, as a MarkMeter tells of them.
    void count_mark(Picoseconds passed, const Totals& totals);

    /// Each region is followed by those inside it.
    std::vector<Region> all() const;

    bool any_open() const { return !open_.empty(); }

    /// Of the innermost open region; empty outside all.
    std::string current_name() const { return open_.empty() ? "" : nodes_[open_.back()].region.name; }

private:
    struct Node {
        Region region;
        std::string text = {};  ///< as the firmware gave it; the name may be shorter, and is printable
        std::vector<std::size_t> children = {};
    };

    struct Entry {
        std::size_t node;
        Picoseconds passed;
        Totals start;
    };

    void collect(std::size_t node, std::vector<Region>& result) const;

    std::vector<Node> nodes_ = std::vector<Node>(1);  ///< the first stands for the whole run
    std::vector<std::size_t> open_;
    /// The marks that have yet to be counted: the node that each begins, or nothing for an end.
    std::deque<std::optional<std::size_t>> uncounted_;
    std::vector<Entry> entries_;  ///< whose beginning has been counted, but not their end
};

}  // namespace isovp
