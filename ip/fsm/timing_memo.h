// Remembers the timing of stretches of microcode, as the CPU's simulators do for their blocks.
//
// A straight run is a row of field operations without any other word between them. Its timing depends only on
// its slots, on the results that are under way and on the units' TimingState, all counted from its first
// cycle. So the first time, the run goes through the issue rules, and the memo notes what they changed. When
// the run starts in the same way again, the memo makes the same changes at once. It knows no timing rule, and
// no field value. The same holds for a whole command whose course depends only on its arguments.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "ip/fsm/microcode.h"
#include "ip/fsm/scoreboard.h"
#include "ip/fsm/value_order.h"

namespace isovp {

/// A straight run from one word of the ROM on, or a whole command.
struct Stretch {
    std::uint32_t number = 0;     ///< that no other has; 0 if it is not to be remembered
    std::uint32_t length = 0;     ///< the words of a straight run
    std::uint64_t registers = 0;  ///< a bit for each that its slots and its course depend on
};

/// By address, and by number.
std::vector<Stretch> straight_runs(const RomImage& rom);
std::vector<Stretch> whole_commands(const RomImage& rom);

/// What a stretch did. Cycles count from its first.
struct Summary {
    // Of a straight run.
    std::vector<RunOperation> operations = {};
    ValueOrder values = {};  ///< empty until they are first repeated

    // Of a command.
    std::vector<Summary*> runs = {};
    Cycles work_bound = 0;
    std::uint32_t last_address = 0;
    std::int32_t result = 0;

    // The memo fills in the rest.
    struct Change {
        std::uint64_t* variable;
        std::uint64_t amount;
    };
    Cycles length = 0;
    std::vector<Change> new_cycles = {};
    std::vector<Change> increments = {};
    std::vector<PendingWrite> pending_writes = {};
};

class TimingMemo {
    /// How a stretch starts.
    struct Key {
        std::vector<std::uint64_t> words;
        std::uint64_t hash = 0;

        bool operator==(const Key& other) const {
            return std::equal(words.begin(), words.end(), other.words.begin(), other.words.end(),
                              std::equal_to());
        }
        friend std::size_t hash_value(const Key& key) { return key.hash; }
    };

public:
    /// The state at the start of a stretch, and what its caller has noted of it since.
    class Recording {
    public:
        bool is_open = false;
        Summary summary;

    private:
        friend TimingMemo;

        Key key_;
        Cycles origin_ = 0;
        std::vector<std::uint64_t> values_;
    };

    /// A command's recording goes on around those of its runs. To abandon either, set `is_open` to false.
    Recording run;
    Recording command;

    /// `state` includes the scoreboard's.
    TimingMemo(Scoreboard& scoreboard, TimingState state);

    /// For the stretch that starts in the scoreboard's present cycle. If it has not started in this way
    /// before, this opens the recording, and returns null. Summaries hold until a recording opens.
    Summary* find(const Stretch& stretch, const IntegerRegisters& registers, Recording& recording);

    /// At the stretch's end.
    Summary& close(Recording& recording);

    /// Changes the state as the stretch would.
    void repeat(const Summary& summary);

private:
    void open(Recording& recording);

    Scoreboard& scoreboard_;
    TimingState state_;
    std::vector<std::uint64_t*> variables_;  ///< all of that state: first the cycles, and then the numbers
    boost::unordered_flat_map<Key, std::unique_ptr<Summary>> summaries_;
    std::size_t bytes_ = 0;  ///< about as many as the summaries take
    Key key_;                ///< of the last `find`
};

}  // namespace isovp
