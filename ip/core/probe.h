// Signals that modules publish for traces. A change carries its own time, which may lie ahead of the
// kernel's.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ip/core/clock.h"

namespace isovp {

/// How often a signal changes: with each sample, command or micro-operation; `full` adds the data. Each level
/// includes those before it.
enum class Detail { overview, commands, operations, full };

struct Signal {
    enum class Form {
        count,
        bits,  ///< an address or raw data
        text,  ///< ASCII, with the last letter in the lowest byte
        real,  ///< the value holds the bits of a double
    };

    std::string scope;
    std::string name;
    unsigned width = 1;
    Detail detail = Detail::operations;
    Form form = Form::count;
    std::vector<std::string> value_names = {};

    /// Its module publishes a code, and the trace shows that code's name.
    static Signal named(std::string scope, std::string name, Detail detail, std::vector<std::string> names) {
        return {std::move(scope), std::move(name), 0, detail, Form::text, std::move(names)};
    }
};

class ProbeListener {
public:
    virtual ~ProbeListener() = default;

    /// Returns the signal's number, or nothing if it is not wanted. Every signal starts at 0.
    virtual std::optional<unsigned> declare(Signal signal) = 0;
    virtual void set(unsigned signal, Picoseconds time, std::uint64_t value) = 0;
    virtual void add(unsigned signal, Picoseconds time, std::int64_t step) = 0;

    /// As many words as the signal's width needs, the lowest first.
    virtual void set_words(unsigned signal, Picoseconds time, const std::uint64_t* words) = 0;
};

/// Costs one predictable branch while nobody listens.
class Probe {
public:
    /// Returns whether the listener wants it. If not, an earlier connection ends too.
    bool connect(ProbeListener& listener, const Clock& clock, Signal signal) {
        const std::optional<unsigned> number = listener.declare(std::move(signal));
        listener_ = number ? &listener : nullptr;
        clock_ = &clock;
        signal_ = number.value_or(0);
        return connected();
    }

    bool connected() const { return listener_ != nullptr; }

    void set(Cycles cycle, std::uint64_t value) const {
        if (connected()) publish(cycle, value);
    }

    void set_words(Cycles cycle, const std::uint64_t* words) const {
        if (connected()) listener_->set_words(signal_, clock_->time_of(cycle), words);
    }

    void add(Cycles cycle, std::int64_t step) const {
        if (connected()) publish_step(cycle, step);
    }

    /// For a signal that counts things in progress: one more of them during [begin, end).
    void occupy(Cycles begin, Cycles end) const {
        if (connected()) publish_span(begin, end);
    }

private:
    [[gnu::cold, gnu::noinline]] void publish(Cycles cycle, std::uint64_t value) const {
        listener_->set(signal_, clock_->time_of(cycle), value);
    }

    [[gnu::cold, gnu::noinline]] void publish_step(Cycles cycle, std::int64_t step) const {
        listener_->add(signal_, clock_->time_of(cycle), step);
    }

    [[gnu::cold, gnu::noinline]] void publish_span(Cycles begin, Cycles end) const {
        publish_step(begin, 1);
        publish_step(end, -1);
    }

    ProbeListener* listener_ = nullptr;
    const Clock* clock_ = nullptr;
    unsigned signal_ = 0;
};

/// The width of a signal that holds values up to `largest`.
constexpr unsigned width_for(std::uint64_t largest) {
    unsigned width = 1;
    while ((largest >>= 1) != 0) ++width;
    return width;
}

}  // namespace isovp
