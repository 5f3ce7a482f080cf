// Publishes the signals of a Verilated model for a trace, once in each cycle.
#pragma once

#include <algorithm>

#include "ip/core/probe.h"
#include "platform/rtl/verilated_model.h"

namespace isovp {

class SignalProbes {
public:
    /// The top module's signals lie in `scope`, and each instance is a scope below it. Signals with the
    /// clock's name are left out, since one sample a cycle cannot show them.
    SignalProbes(const std::vector<Pin>& signals, const std::string& clock_name, ProbeListener& listener,
                 const Clock& clock, const std::string& scope, Detail detail) {
        for (std::size_t number = 0; number < signals.size(); ++number) {
            const Pin& pin = signals[number];
            // In the patterns of trace.signals, brackets would stand for a set of letters.
            std::string path = scope + "." + pin.name;
            std::replace(path.begin(), path.end(), '[', '_');
            path.erase(std::remove(path.begin(), path.end(), ']'), path.end());
            const std::size_t dot = path.rfind('.');
            const Signal signal{path.substr(0, dot), path.substr(dot + 1), pin.bits, detail,
                                Signal::Form::bits};

            Watched watched{number, pin, {}, std::vector<Word>(divide_up(pin.bits, word_bits))};
            if (signal.name != clock_name && watched.probe.connect(listener, clock, signal))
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
