#include "platform/instruments/trace/vcd_writer.h"

#include <algorithm>

#include "ip/core/element.h"

namespace isovp {
namespace {

/// Under the size limit, this much is kept for the last time and the comment.
constexpr std::size_t ending_bytes = 256;

constexpr std::string_view cut_comment =
    "$comment The trace reached trace.max_mb here. Narrow it with trace.start_s and trace.stop_s, "
    "trace.region, trace.routine, trace.signals or trace.detail. $end\n";

}  // namespace

std::optional<unsigned> VcdWriter::declare(Signal signal) {
    if (!choice_.admit(signal)) return std::nullopt;
    variables_.push_back(vcd::make_variable(std::move(signal), variables_.size()));
    const std::vector<std::uint64_t> zero(variables_.back().words);
    values_.push_back({zero, zero});
    touched_.resize(divide_up(values_.size(), std::size_t{word_bits}));
    return variables_.size() - 1;
}

void VcdWriter::set_words(unsigned signal, Picoseconds time, const std::uint64_t* words) {
    if (time > last_time()) return;
    const std::size_t place = words_.size();
    words_.insert(words_.end(), words, words + values_[signal].words.size());
    push({time, place, signal, Change::Kind::words});
}

void VcdWriter::flush(Picoseconds time) {
    if (closed()) return;
    if (time > last_time()) time = last_time() + 1;
    if (written_.start == never) {
        skip_to(time > window_.start ? window_.start + 1 : time);
        if (time > window_.start) begin(window_.start);
    }
    if (written_.start != never) write_changes_before(time);
    flushed_ = std::max(flushed_, time);
    text_.flush();
}

void VcdWriter::finish(Picoseconds time) {
    flush(time + 1);
    const Picoseconds end = std::min(time, last_time());
    if (written_.start == never) begin(end);
    // GTKWave refuses a trace that takes no time.
    const Picoseconds stop = std::max(end, written_.start + 1);
    if (stop != written_.stop) vcd::append_time(text_, written_.stop = stop);
    if (cut_ != never) text_ << cut_comment;
    text_.flush();
}

void VcdWriter::skip_to(Picoseconds time) {
    for (const Change& change : pending_) {
        if (change.time < time) apply(change);
    }
    drop_changes_before(time);
}

void VcdWriter::begin(Picoseconds time) {
    vcd::make_names_safe(variables_);
    text_ << vcd::header(variables_);
    written_ = {time, time};
    vcd::append_time(text_, time);
    text_ << "$dumpvars\n";
    for (unsigned signal = 0; signal < values_.size(); ++signal) write_value(signal);
    text_ << "$end\n";
}

void VcdWriter::write_value(unsigned signal) {
    Value& value = values_[signal];
    if (value.since < value.known_from) return vcd::append_unknown(text_, variables_[signal]);
    value.is_written = true;
    value.written[0] = value.words[0];
    std::copy(value.words.begin() + 1, value.words.end(), value.written.begin() + 1);
    vcd::append_value(text_, variables_[signal], value.words.data());
}

void VcdWriter::write_changes_before(Picoseconds time) {
    std::stable_sort(pending_.begin(), pending_.end(),
                     [](const Change& a, const Change& b) { return a.time < b.time; });
    for (auto first = pending_.cbegin(); first != pending_.cend() && first->time < time && cut_ == never;) {
        const auto last = std::find_if(first, pending_.cend(),
                                       [&](const Change& change) { return change.time != first->time; });
        write_step(first, last);
        first = last;
    }
    drop_changes_before(time);
}

void VcdWriter::write_step(Changes::const_iterator first, Changes::const_iterator last) {
    const Picoseconds time = first->time;
    for (; first != last; ++first) {
        apply(*first);
        touched_[first->signal / word_bits] |= std::uint64_t{1} << first->signal % word_bits;
    }

    // In the order of the signals, since that of arrival depends on the quantum.
    const std::uint64_t before = text_.bytes();
    for (unsigned word = 0; word < touched_.size(); ++word) {
        for (std::uint64_t& rest = touched_[word]; rest != 0; rest &= rest - 1) {
            const unsigned signal = word * word_bits + __builtin_ctzll(rest);
            const Value& value = values_[signal];
            if (value.is_written &&
                std::equal(value.words.begin(), value.words.end(), value.written.begin(), std::equal_to()))
                continue;
            if (text_.bytes() == before) vcd::append_time(text_, time);
            write_value(signal);
        }
    }
    if (text_.bytes() == before) return;
    if (text_.bytes() + ending_bytes > max_bytes_) {
        text_.cut_to(before);
        cut_ = time;
        return;
    }
    written_.stop = time;
    text_.flush_if_full();
}

void VcdWriter::drop_changes_before(Picoseconds time) {
    pending_.erase(std::remove_if(pending_.begin(), pending_.end(),
                                  [time](const Change& change) { return change.time < time; }),
                   pending_.end());
    std::vector<std::uint64_t> kept;
    for (Change& change : pending_) {
        if (change.kind != Change::Kind::words) continue;
        const std::uint64_t* words = &words_[change.value];
        change.value = kept.size();
        kept.insert(kept.end(), words, words + values_[change.signal].words.size());
    }
    words_.assign(kept.begin(), kept.end());
}

}  // namespace isovp
