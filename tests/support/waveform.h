// A reader of value change dumps, written from the standard. It fails the test on what the standard forbids.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <sstream>

namespace isovp::testing {

struct Waveform {
    using Changes = std::map<std::uint64_t, std::uint64_t>;  ///< value by time
    using Texts = std::map<std::uint64_t, std::string>;

    // Each by dotted name.
    std::map<std::string, Texts> digits;  ///< as written: binary without leading zeros, x, or a real number
    std::map<std::string, Changes> signals;  ///< those of at most 64 bits
    std::map<std::string, unsigned> widths;  ///< 0 for a real
    std::uint64_t start = 0;
    std::uint64_t end = 0;

    explicit Waveform(const std::string& text) {
        std::istringstream words(text);
        std::vector<std::string> scopes = {""};
        std::map<std::string, std::string> names;
        bool timed = false;
        for (std::string word, kind, width, code, name; words >> word;) {
            if (word == "$scope" && words >> kind >> name) {
                EXPECT_EQ(kind, "module");
                scopes.push_back(scopes.back() + name + ".");
            } else if (word == "$upscope") {
                scopes.pop_back();
            } else if (word == "$var" && words >> kind >> width >> code >> name) {
                names[code] = scopes.back() + name;
                EXPECT_TRUE(widths.emplace(names[code], kind == "real" ? 0 : std::stoi(width)).second)
                    << "twice: " << name;
            } else if (word[0] == '#') {
                EXPECT_TRUE(!timed || std::stoull(word.substr(1)) > end) << word;
                end = std::stoull(word.substr(1));
                if (!std::exchange(timed, true)) start = end;
            } else if ((word[0] == 'b' || word[0] == 'r') && words >> code) {
                change(names.at(code), word.substr(1));
            } else if (word[0] != '$') {
                EXPECT_EQ(widths.at(names.at(word.substr(1))), 1U);
                change(names.at(word.substr(1)), word.substr(0, 1));
            }
            while (word[0] == '$' && word != "$dumpvars" && word != "$end" && words >> word && word != "$end")
                word = "$";
        }
        for (const auto& [name, width] : widths)
            EXPECT_EQ(digits[name].count(start), 1U) << name << " has no first value";
    }

    const std::string& digits_at(const std::string& name, std::uint64_t time) const {
        return std::prev(digits.at(name).upper_bound(time))->second;
    }

    /// The changes of a vector that holds ASCII.
    Texts texts(const std::string& name) const {
        Texts result;
        for (const auto& [time, bits] : digits.at(name)) {
            const std::string whole = std::string(-bits.size() % 8, '0') + bits;
            std::string& text = result[time];
            for (std::size_t i = 0; bits != "0" && i < whole.size(); i += 8)
                text += static_cast<char>(std::stoi(whole.substr(i, 8), nullptr, 2));
        }
        return result;
    }

    /// The time for which a signal is not 0.
    std::uint64_t time_high(const std::string& name) const {
        return static_cast<std::uint64_t>(
            sum_over_time(name, [](const std::string& bits) { return bits == "0" ? 0 : 1; }));
    }

    /// Of a real, over seconds.
    double integral(const std::string& name) const {
        return 1e-12 * sum_over_time(name, [](const std::string& number) { return std::stod(number); });
    }

private:
    void change(const std::string& name, std::string value) {
        if (const unsigned width = widths.at(name); width != 0 && value != "x") {
            EXPECT_LE(value.size(), width) << name;
            value.erase(0, std::min(value.find('1'), value.size() - 1));
            if (width <= 64) signals[name][end] = std::stoull(value, nullptr, 2);
        }
        digits[name][end] = std::move(value);
    }

    template <class Weight>
    double sum_over_time(const std::string& name, Weight weight) const {
        double total = 0;
        const Texts& changes = digits.at(name);
        for (auto change = changes.begin(); change != changes.end(); ++change) {
            const auto next = std::next(change);
            total += weight(change->second) *
                     static_cast<double>((next == changes.end() ? end : next->first) - change->first);
        }
        return total;
    }
};

}  // namespace isovp::testing
