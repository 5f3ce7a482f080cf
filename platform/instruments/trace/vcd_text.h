// The spelling of a value change dump (IEEE 1364, section 18).
#pragma once

#include "ip/core/probe.h"
#include "platform/instruments/trace/text_buffer.h"

namespace isovp::vcd {

/// A signal as the file declares it. Its names are safe and distinct, and its width is final.
struct Variable {
    Signal signal;
    std::string code;
    std::size_t words = 1;                                      ///< of a value as its probe gives it
    std::vector<std::vector<std::uint64_t>> named_values = {};  ///< the words of each of its `value_names`

    /// "[63:0]"; empty for a single bit and for a real.
    std::string range() const;
};

/// Letters only, so that no code looks like a keyword or a time to a lax reader.
Variable make_variable(Signal signal, std::size_t number);

/// Changes names so that each is an identifier of its own.
void make_names_safe(std::vector<Variable>& variables);

/// In the order of their first signals.
std::vector<std::string> scopes_of(const std::vector<Variable>& variables);

std::string header(const std::vector<Variable>& variables);
void append_time(TextBuffer& text, Picoseconds time);
void append_value(TextBuffer& text, const Variable& variable, const std::uint64_t* words);
void append_unknown(TextBuffer& text, const Variable& variable);

/// The longest text that a signal shows.
constexpr unsigned text_letters = 64;

/// The value of a text signal of `text_letters`.
std::vector<std::uint64_t> words_of(std::string_view text);

}  // namespace isovp::vcd
