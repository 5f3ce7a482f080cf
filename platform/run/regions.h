// The account of the regions that firmware marks. Entries of one name in one place are summed, so the account
// does not grow with the length of a run.
#pragma once

#include "platform/run/report.h"

namespace isovp {

class Regions {
public:
    /// Both return why the mark is refused, or an empty text. `now` holds the totals since the start of the
    /// run.
    std::string begin(const std::string& text, const Totals& now);
    std::string end(const Totals& now);

    /// Ends those that are still open. Each region is followed by those inside it.
    std::vector<Region> finish(const Totals& now);

    bool any_open() const { return !open_.empty(); }

    /// Of the innermost open region; empty outside all.
    std::string current_name() const { return open_.empty() ? "" : nodes_[open_.back().node].region.name; }

private:
    struct Node {
        Region region;
        std::string text = {};  ///< as the firmware gave it; the name may be shorter, and is printable
        std::vector<std::size_t> children = {};
    };

    struct Open {
        std::size_t node;
        Totals start;
    };

    void collect(std::size_t node, std::vector<Region>& result) const;

    std::vector<Node> nodes_ = std::vector<Node>(1);  ///< the first stands for the whole run
    std::vector<Open> open_;
};

}  // namespace isovp
