// The controller's code is written once, and compiled for any design and any run, and again for the most
// frequent ones. A policy says what the code must reckon with. All give the same figures.
#pragma once

namespace isovp {

struct GeneralPolicy {
    static constexpr bool may_be_serial = true;  ///< `overlap` may be false
    static constexpr bool may_have_one_ram = true;
    static constexpr bool may_have_single_port = true;
    static constexpr bool may_have_foreign_units = true;  ///< whose latency is not known in advance
    static constexpr bool may_be_watched = true;          ///< by probes or observers
    static constexpr bool may_lack_dmi = true;            ///< a memory may refuse direct access
    static constexpr bool may_be_routine = true;          ///< the command may have more than one operation
};

/// Overlap, two RAMs with two ports each, our own units, direct memory access, and nobody watching.
struct FastPathPolicy {
    static constexpr bool may_be_serial = false;
    static constexpr bool may_have_one_ram = false;
    static constexpr bool may_have_single_port = false;
    static constexpr bool may_have_foreign_units = false;
    static constexpr bool may_be_watched = false;
    static constexpr bool may_lack_dmi = false;
    static constexpr bool may_be_routine = true;
};

struct SingleOperationPolicy : FastPathPolicy {
    static constexpr bool may_be_routine = false;
};

}  // namespace isovp
