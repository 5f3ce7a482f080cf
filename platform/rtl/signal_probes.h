// Publishes the signals of a Verilated model for a trace, once in each cycle.
#pragma once

#include <algorithm>

#include "ip/core/probe.h"
#include "platform/rtl/verilated_model.h"

namespace isovp {

class SignalProbes {
public:
    /// Signals with the clock's name are left out, since one sample a cycle cannot show them.
    SignalProbes(const std::vector<Pin>& signals, const std::string& clock_name, ProbeListener& listener,
                 const Clock& clock, const std::string& scope) {
        for (const Pin& pin : signals) {
            const std::size_t number = &pin - signals.data();
            if (pin.name.substr(pin.name.rfind('.') + 1) == clock_name) continue;
            Watched watched{number, pin, {}, std::vector<Word>(divide_up(pin.bits, word_bits))};
            std::replace(watched.pin.name.begin(), watched.pin.name.end(), '.', '_');
            if (watched.probe.connect(
                    listener, clock,
                    {scope, watched.pin.name, pin.bits, Detail::commands, Signal::Form::bits}))
                watched_.push_back(std::move(watched));
        }
    }

    /// Goes on with those of another instance of the same library.
    void follow(const std::vector<Pin>& signals) {
        for (Watched& watched : watched_) watched.pin.data = signals[watched.number].data;
    }

    void sample(Cycles cycle) {
        for (auto& [number, pin, probe, value] : watched_) {
            if (std::memcmp(value.data(), pin.data, pin.bytes()) == 0) continue;
            pin.read(value.data(), value.size());
            probe.set_words(cycle, value.data());
        }
    }

private:
    struct Watched {
        std::size_t number;  ///< among the model's signals
        Pin pin;
        Probe probe;
        std::vector<Word> value;
    };

    std::vector<Watched> watched_;
};

}  // namespace isovp
