// The check `values` for RTL whose ROM is scheduled otherwise than the model's. The two keep their own values
// in other slots and in another order, so only what the commands leave in their arguments can be compared.
#pragma once

#include "platform/rtl/differences.h"

namespace isovp {

class FinalResults {
public:
    /// `rom` is the model's, and must outlive this.
    explicit FinalResults(const RomImage& rom) : rom_(rom) {}

    void note(const Issue& model) {
        if (model.d < rom_.scratch_base) expected_.insert_or_assign(model.d, ExpectedWrite(model));
    }
    void note(const CoprocessorOutputs& rtl) { written_[rtl.slot] = rtl; }

    /// After commands that were cut short, which leave anything.
    void forget() {
        expected_.clear();
        written_.clear();
    }

    /// When no command of either side is still to write the slot. As `write_difference`; a slot with an equal
    /// new result adds 1 to `checked`.
    std::string compare(unsigned slot, std::uint64_t& checked) {
        const auto expected = expected_.extract(slot);
        if (!expected) return "";
        const auto written = written_.extract(slot);
        if (!written) {
            return fmt::format("has not written slot {}, but the model has, {}", slot,
                               rom_place(rom_, expected.mapped().address));
        }
        std::string difference = write_difference(rom_, expected.mapped(), written.mapped());
        if (difference.empty()) ++checked;
        return difference;
    }

    /// The same for every slot.
    std::string compare_all(std::uint64_t& checked) {
        std::string difference;
        while (!expected_.empty() && difference.empty())
            difference = compare(expected_.begin()->first, checked);
        return difference;
    }

private:
    const RomImage& rom_;
    std::map<unsigned, ExpectedWrite> expected_;
    std::map<unsigned, CoprocessorOutputs> written_;
};

}  // namespace isovp
