// The order in which the host computes the values of a straight run of microcode. Any order that keeps each
// value before its readers gives the same slots, and the host is quickest on several products at once.
#pragma once

#include <vector>

#include "ip/core/clock.h"
#include "ip/multiplier/host_kernels.h"

namespace isovp {

/// A word of a straight run, with its slots.
struct RunOperation {
    FieldOperation operation;
    std::uint16_t d, a, b;
    Cycles duration;  ///< as the WorkBound counts it
};

struct ValueOrder {
    struct Step {
        enum class Kind : std::uint8_t {
            products,       ///< that do not depend on each other
            row,            ///< of sums, differences and copies
            with_argument,  ///< one operation that also reads an integer
        };

        Kind kind;
        std::uint32_t count;
        std::uint32_t place;  ///< of its first operation in the run
    };

    std::vector<Step> steps;
    std::vector<FieldOperands> operands;  ///< of each step in turn
};

class ValueOrderer {
public:
    ValueOrderer(unsigned slots, unsigned element_words);

    /// `ram` has the slots' words. The result holds as long as this does.
    ValueOrder order(const std::vector<RunOperation>& run, Word* ram);

private:
    /// A run is cut into stages. Each has a row of other operations, and then products that do not depend on
    /// each other. So even moments belong to the first, and odd ones to the second.
    using Moment = std::uint32_t;

    /// A slot, or else a spare element.
    struct Home {
        Moment readable = 0;
        Moment writable = 0;
        std::uint32_t last_writer = 0;  ///< the place of the last operation that writes the slot
        std::uint32_t kept_in = 0;      ///< the home that has the slot's value
        bool is_taken = false;          ///< of a spare element
    };

    struct Placed {
        Moment moment;
        std::uint32_t place;
        FieldOperands operands;
    };

    std::uint32_t home_for_result(unsigned slot, std::uint32_t place);
    static ValueOrder in_steps(const std::vector<Placed>& ordered);

    unsigned slots_;
    unsigned element_words_;
    std::vector<Word> spare_;  ///< elements for values that their slot does not keep to the run's end
    std::vector<Home> homes_;
    unsigned turn_ = 0;  ///< among the spare elements
};

}  // namespace isovp
