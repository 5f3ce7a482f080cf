// Text on its way to a trace's file. Traces have millions of lines, which take ten times as long through
// format strings.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "platform/host/output_file.h"

namespace isovp {

class TextBuffer {
public:
    explicit TextBuffer(OutputFile& file) : file_(file) {}

    TextBuffer& operator<<(std::string_view text) {
        std::memcpy(extend(text.size()), text.data(), text.size());
        return *this;
    }

    TextBuffer& operator<<(char letter) {
        *extend(1) = letter;
        return *this;
    }

    /// Without leading zeros.
    template <int base = 10, class Integer>
    [[gnu::flatten]] TextBuffer& number(Integer value) {
        char* first = room(longest_number);
        size_ += std::to_chars(first, first + longest_number, value, base).ptr - first;
        return *this;
    }

    /// With spaces before it, up to that many columns.
    TextBuffer& right_aligned(std::uint64_t value, std::size_t columns) {
        std::size_t digits = 1;
        for (std::uint64_t limit = 10; digits < columns && value >= limit; limit *= 10) ++digits;
        std::memset(room(columns), ' ', columns);
        size_ += columns - digits;
        return number(value);
    }

    /// All digits of a long number, whose lowest word is the first.
    TextBuffer& hexadecimal(const std::uint64_t* words, std::size_t count) {
        write_digits<4>(extend(16 * count), words, count);
        return *this;
    }

    /// The same in binary, without leading zeros.
    TextBuffer& binary(const std::uint64_t* words, std::size_t count) {
        while (count > 1 && words[count - 1] == 0) --count;
        const unsigned zeros = __builtin_clzll(words[--count] | 1);
        const std::uint64_t highest = words[count] << zeros;
        write_digits<1>(room(64), &highest, 1);
        size_ += 64 - zeros;
        write_digits<1>(extend(64 * count), words, count);
        return *this;
    }

    /// Of all text so far.
    std::uint64_t bytes() const { return flushed_ + size_; }

    /// Drops the text after that many bytes. None of it may have been flushed.
    void cut_to(std::uint64_t bytes) { size_ = bytes - flushed_; }

    void flush() {
        file_.write({text_.data(), size_});
        flushed_ += size_;
        size_ = 0;
    }

    void flush_if_full() {
        if (size_ >= full_bytes) flush();
    }

private:
    static constexpr std::size_t full_bytes = 1 << 18;
    static constexpr std::size_t longest_number = 20;

    template <unsigned digit_bits>
    static constexpr auto digits_of_byte = [] {
        std::array<std::array<char, 8 / digit_bits>, 256> table{};
        for (unsigned byte = 0; byte < table.size(); ++byte) {
            for (unsigned shift = 0; shift < 8; shift += digit_bits)
                table[byte][(7 - shift) / digit_bits] =
                    "0123456789abcdef"[(byte >> shift) % (1U << digit_bits)];
        }
        return table;
    }();

    template <unsigned digit_bits>
    static void write_digits(char* place, const std::uint64_t* words, std::size_t count) {
        while (count-- > 0) {
            const std::uint64_t word = words[count];
#pragma GCC unroll 8
            for (unsigned byte = 0; byte < 8; ++byte, place += 8 / digit_bits)
                std::memcpy(place, &digits_of_byte<digit_bits>[word >> (56 - 8 * byte) & 0xff],
                            8 / digit_bits);
        }
    }

    /// Where so many more bytes can go.
    char* room(std::size_t bytes) {
        if (size_ + bytes > text_.size()) text_.resize(2 * (size_ + bytes));
        return text_.data() + size_;
    }

    char* extend(std::size_t bytes) {
        char* place = room(bytes);
        size_ += bytes;
        return place;
    }

    OutputFile& file_;
    std::vector<char> text_ = std::vector<char>(1 << 12);
    std::size_t size_ = 0;
    std::uint64_t flushed_ = 0;
};

}  // namespace isovp
