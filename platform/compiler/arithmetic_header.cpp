#include <fmt/format.h>

#include "ip/core/text.h"
#include "platform/compiler/software_field.h"

namespace isovp {
namespace {

std::string initialiser(const BigInt& value, unsigned count, unsigned bits) {
    std::vector<std::string> parts;
    for (unsigned i = 0; i < count; ++i) parts.push_back(to_hex((value >> (i * bits)) % (BigInt(1) << bits)));
    return "{" + joined(parts) + "}";
}

BigInt odd_part(const BigInt& value) { return value >> mpz_scan1(value.get_mpz_t(), 0); }

}  // namespace

// A radix is usable under three conditions. A digit is at least one bit narrower than a word, and holds 16
// bits of a residue. Each of the radix's two factors fits 32 bits. And the carry out of a product's top
// digit, divided by the radix, is small compared with a digit.
std::optional<Radix> software_radix(const BigInt& prime, unsigned word_length) {
    for (const Radix& r : root_radices(SmoothPrime(prime))) {
        const BigInt last_carry = (r.digits + 2) * r.wrap();
        const bool digits_fit = bit_length(r.radix) < word_length && bit_length(r.radix) > 17 &&
                                bit_length(odd_part(r.radix)) <= 32 &&
                                bit_length(r.radix / odd_part(r.radix)) <= 32;
        if (digits_fit && last_carry < (r.digits == 2 ? r.top : r.radix) && bit_length(last_carry) <= 28)
            return r;
    }
    return std::nullopt;
}

std::string arithmetic_header(const BigInt& prime) {
    const unsigned bytes = word_length(prime) * sizeof(Word);
    const BigInt limb = BigInt(1) << 32;
    std::string text = fmt::format(
        "// The constants of field arithmetic on the CPU. Generated from the prime.\n#pragma once\n\n"
        "#define ISOVP_RESIDUE_BYTES {}\n#define MONTGOMERY_PRIME {}\n#define MONTGOMERY_FACTOR {}U\n#define "
        "MONTGOMERY_R_SQUARED {}\n",
        bytes, initialiser(prime, bytes / 4, 32), to_hex(limb - inverse_modulo(prime, limb)),
        initialiser((BigInt(1) << (16 * bytes)) % prime, bytes, 8));
    unsigned element_bytes = bytes;
    for (const unsigned length : {32U, 64U}) {
        text += fmt::format("\n#if RADIX_WORD_BITS == {}\n", length);
        if (const std::optional<Radix> r = software_radix(prime, length)) {
            text += fmt::format(
                "#define RADIX_DIGITS {}\n#define RADIX {}U\n#define RADIX_TOP {}U\n#define RADIX_WRAP "
                "{}\n#define RADIX_THREES {}U\n",
                r->digits, to_hex(r->radix), to_hex(r->top), r->wrap().get_str(),
                odd_part(r->radix).get_str());
            element_bytes = std::max(element_bytes, divide_up(r->digits * length, word_bits) * 8);
        } else {
            text += "#error \"this prime has no unconventional radix; use Montgomery's arithmetic\"\n";
        }
        text += "#endif\n";
    }
    return text + fmt::format("\n/// Room for any of the representations.\n#define ISOVP_ELEMENT_BYTES {}\n",
                              element_bytes);
}

}  // namespace isovp
