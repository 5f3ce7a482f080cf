// Turns what a Verilated design's pins carry into the inputs of a stimulus.
#pragma once

#include <map>

#include "platform/rtl/verilated_model.h"
#include "platform/synthesis/stimulus.h"

namespace isovp {

inline BigInt value_of(const Pin& pin) {
    std::vector<Word> words(divide_up(pin.bits, word_bits));
    pin.read(words.data(), words.size());
    return from_words(words.data(), words.size());
}

class PinRecorder {
public:
    /// Call it while the clock is low, which then never counts as a change.
    void note_change(const Pin& pin, Stimulus::Cycle& cycle) {
        BigInt& last = last_[pin.name];
        const BigInt value = value_of(pin);
        if (value != last) cycle.inputs.push_back({pin.name, value});
        last = value;
    }

private:
    std::map<std::string, BigInt> last_;
};

}  // namespace isovp
