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

    /// When both sides have ended all commands. As `write_difference`; it adds each equal slot to `checked`.
    std::string compare(std::uint64_t& checked) {
        for (const auto& [slot, expected] : expected_) {
            const auto found = written_.find(slot);
            if (found == written_.end())
                return fmt::format("has not written slot {}, but the model has, {}", slot,
                                   rom_place(rom_, expected.address));
            if (std::string difference = write_difference(rom_, expected, found->second); !difference.empty())
                return difference;
            ++checked;
        }
        forget();
        return "";
    }

private:
    const RomImage& rom_;
    std::map<unsigned, ExpectedWrite> expected_;
    std::map<unsigned, CoprocessorOutputs> written_;
};

}  // namespace isovp
