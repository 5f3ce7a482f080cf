// Writes probes as a value change dump. Changes arrive out of order and ahead of time, and wait until `flush`
// says that nothing earlier can come.
#pragma once

#include "platform/host/output_file.h"
#include "platform/instruments/trace/signal_choice.h"
#include "platform/instruments/trace/vcd_text.h"
#include "platform/run/time_span.h"

namespace isovp {

class VcdWriter final : public ProbeListener {
public:
    /// Only `window` is written. It must outlive the writer, and may learn its ends as the run goes on.
    VcdWriter(OutputFile& file, const TimeSpan& window, SignalChoice choice = {},
              std::uint64_t max_bytes = never)
        : file_(file), window_(window), choice_(std::move(choice)), max_bytes_(max_bytes) {}

    std::optional<unsigned> declare(Signal signal) override;
    void set(unsigned signal, Picoseconds time, std::uint64_t value) override {
        push({time, value, signal, Change::Kind::set});
    }
    void add(unsigned signal, Picoseconds time, std::int64_t step) override {
        push({time, static_cast<std::uint64_t>(step), signal, Change::Kind::add});
    }
    void set_words(unsigned signal, Picoseconds time, const std::uint64_t* words) override;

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
    };

    using Changes = std::vector<Change>;

    Picoseconds last_time() const { return std::min(window_.stop, cut_); }
    void push(Change change);
    void apply(const Change& change);
    void skip_to(Picoseconds time);
    void begin(Picoseconds time);
    void write_changes_before(Picoseconds time);
    void write_step(Changes::const_iterator first, Changes::const_iterator last);
    void drop_changes_before(Picoseconds time);
    void spill();

    OutputFile& file_;
    const TimeSpan& window_;
    SignalChoice choice_;
    std::uint64_t max_bytes_;
    std::vector<vcd::Variable> variables_;
    std::vector<Value> values_;
    Changes pending_;
    std::vector<std::uint64_t> words_;
    std::vector<unsigned> touched_;
    Picoseconds flushed_ = 0;
    Picoseconds cut_ = never;
    TimeSpan written_{never, never};
    std::string text_;
    std::uint64_t spilled_bytes_ = 0;
};

}  // namespace isovp
