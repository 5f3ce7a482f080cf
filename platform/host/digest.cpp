#include "platform/host/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmpxx.h>

#include <array>
#include <cstdint>

namespace isovp {
namespace {

using Word = std::uint32_t;
using State = std::array<Word, 8>;

constexpr std::size_t block_bytes = 64;

/// The standard's constants: the first 32 bits of the fractions of the first primes' square or cube roots.
template <std::size_t count>
std::array<Word, count> root_fractions(unsigned long degree) {
    std::array<Word, count> words{};
    mpz_class prime = 1;
    for (Word& word : words) {
        mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
        mpz_class root = prime << 32 * degree;
        mpz_root(root.get_mpz_t(), root.get_mpz_t(), degree);
        word = static_cast<Word>(root.get_ui());
    }
    return words;
}

constexpr Word rotated(Word x, int bits) { return x >> bits | x << (32 - bits); }

void compress(State& state, std::string_view block) {
    static const auto constants = root_fractions<64>(3);
    std::array<Word, 64> w{};
    for (std::size_t i = 0; i < block_bytes; ++i)
        w[i / 4] = w[i / 4] << 8 | static_cast<std::uint8_t>(block[i]);
    for (std::size_t t = 16; t < w.size(); ++t) {
        w[t] = w[t - 16] + (rotated(w[t - 15], 7) ^ rotated(w[t - 15], 18) ^ w[t - 15] >> 3) + w[t - 7] +
               (rotated(w[t - 2], 17) ^ rotated(w[t - 2], 19) ^ w[t - 2] >> 10);
    }
    State v = state;
    for (std::size_t t = 0; t < w.size(); ++t) {
        const auto [a, b, c, d, e, f, g, h] = v;
        const Word t1 = h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g)) +
                        constants[t] + w[t];
        const Word t2 = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        v = {t1 + t2, a, b, c, d + t1, e, f, g};
    }
    for (std::size_t i = 0; i < state.size(); ++i) state[i] += v[i];
}

}  // namespace

std::string sha256(std::string_view message) {
    static const State initial = root_fractions<8>(2);
    const std::size_t whole = message.size() - message.size() % block_bytes;
    std::string tail = std::string(message.substr(whole)) + '\x80';
    while ((tail.size() + 8) % block_bytes != 0) tail += '\0';
    for (int shift = 56; shift >= 0; shift -= 8)
        tail += static_cast<char>(std::uint64_t{message.size()} * 8 >> shift);

    State state = initial;
    for (const std::string_view part : {message.substr(0, whole), std::string_view(tail)}) {
        for (std::size_t i = 0; i < part.size(); i += block_bytes)
            compress(state, part.substr(i, block_bytes));
    }
    return fmt::format("{:08x}", fmt::join(state, ""));
}

}  // namespace isovp
