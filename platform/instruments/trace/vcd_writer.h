// Writes probes as a value change dump. Changes arrive out of order and ahead of time, and wait until `flush`
// says that nothing earlier can come.
#pragma once

#include "platform/instruments/trace/signal_choice.h"
#include "platform/instruments/trace/vcd_text.h"
#include "platform/run/time_span.h"

namespace isovp {

class VcdWriter final : public ProbeListener {
public:
    /// Only `window` is written. It must outlive the writer, and may learn its ends as the run goes on.
    VcdWriter(OutputFile& file, const TimeSpan& window, SignalChoice choice = {},
              std::uint64_t max_bytes = never)
        : text_(file), window_(window), choice_(std::move(choice)), max_bytes_(max_bytes) {}

    std::optional<unsigned> declare(Signal signal) override;
    void set(unsigned signal, Picoseconds time, std::uint64_t value) override {
        push({time, value, signal, Change::Kind::set});
    }
    void add(unsigned signal, Picoseconds time, std::int64_t step) override {
        push({time, static_cast<std::uint64_t>(step), signal, Change::Kind::add});
    }
    void set_words(unsigned signal, Picoseconds time, const std::uint64_t* words) override;

    /// Before any change: the window will not open before that time. Earlier changes then need not wait.
    void open_no_earlier_than(Picoseconds time) { earliest_start_ = time; }

    /// If the signal's last change before the window is earlier than `time`, its value is unknown.
    void forget_before(unsigned signal, Picoseconds time) { values_[signal].known_from = time; }

    /// Writes the changes before `time`.
    void flush(Picoseconds time);

    /// Writes the changes up to `time`, at which the trace ends.
    void finish(Picoseconds time);

    /// Whether nothing more can get into the trace.
    bool closed() const { return flushed_ > last_time(); }

    /// The time at which the size limit ended it.
    std::optional<Picoseconds> cut_at() const { return cut_ == never ? std::nullopt : std::optional(cut_); }

    /// After `finish`.
    const TimeSpan& written() const { return written_; }
    const std::vector<vcd::Variable>& variables() const { return variables_; }
    const SignalChoice& choice() const { return choice_; }

private:
    struct Change {
        enum class Kind { set, add, words };

        Picoseconds time;
        std::uint64_t value;  ///< or where its words start in `words_`
        unsigned signal;
        Kind kind;
    };

    struct Value {
        std::vector<std::uint64_t> words;
        std::vector<std::uint64_t> written;
        Picoseconds since = 0;
        Picoseconds known_from = 0;
        bool is_written = false;  ///< as `written`, and not as unknown
    };

    using Changes = std::vector<Change>;

    Picoseconds last_time() const { return std::min(window_.stop, cut_); }

    [[gnu::always_inline]] void push(Change change) {
        change.time = std::max(change.time, flushed_);
        if (change.time < earliest_start_) return apply(change);
        if (change.time <= last_time()) pending_.push_back(change);
    }

    // Increments can be applied in any order, and of the other changes only the latest matters. So changes
    // that are not written to the file need no sorting.
    void apply(const Change& change) {
        Value& value = values_[change.signal];
        if (change.kind == Change::Kind::add) {
            value.words[0] += change.value;
        } else if (change.time >= value.since) {
            value.since = change.time;
            if (change.kind == Change::Kind::set) {
                value.words[0] = change.value;
            } else {
                std::copy_n(&words_[change.value], value.words.size(), value.words.begin());
            }
        }
    }

    void skip_to(Picoseconds time);
    void begin(Picoseconds time);
    void write_value(unsigned signal);
    void write_changes_before(Picoseconds time);
    void write_step(Changes::const_iterator first, Changes::const_iterator last);
    void drop_changes_before(Picoseconds time);

    TextBuffer text_;
    const TimeSpan& window_;
    SignalChoice choice_;
    std::uint64_t max_bytes_;
    std::vector<vcd::Variable> variables_;
    std::vector<Value> values_;
    Changes pending_;
    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> touched_;  ///< a bit for each signal that the present step may change
    Picoseconds earliest_start_ = 0;
    Picoseconds flushed_ = 0;
    Picoseconds cut_ = never;
    TimeSpan written_{never, never};
};

}  // namespace isovp
