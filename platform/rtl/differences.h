// What the two checks of the coprocessor's RTL share: the model's results, and the words for a difference.
#pragma once

#include "ip/fsm/issue_observer.h"
#include "platform/rtl/coprocessor_driver.h"

namespace isovp {

/// RTL that is idle is clocked for no longer than this, so that a long sleep of the SoC costs no time.
constexpr Cycles longest_idle_stretch = 1024;

struct ExpectedWrite {
    explicit ExpectedWrite(const Issue& issue)
        : issued(issue.cycle),
          address(issue.address),
          slot(issue.d),
          value(issue.d_after, issue.d_after + issue.words) {}

    Cycles issued;
    std::uint32_t address;
    unsigned slot;
    std::vector<Word> value;
};

/// Such as "at sike.routines:12, in ROM word 0x2a".
std::string rom_place(const RomImage& rom, std::uint32_t address);

// These continue a sentence that starts with the RTL. They are empty if there is no difference.
std::string write_difference(const RomImage& rom, const ExpectedWrite& expected,
                             const CoprocessorOutputs& rtl);
std::string answer_difference(const BusAccess& expected, const CoprocessorOutputs& rtl);

}  // namespace isovp
