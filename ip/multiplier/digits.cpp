#include "ip/multiplier/digits.h"

#include <fmt/format.h>

#include <algorithm>

namespace isovp {
namespace {

unsigned words_with_carry(const BigInt& base) { return word_length(2 * base); }

unsigned bits_for(const Radix& radix) {
    return (radix.digits - 1) * bit_length(radix.radix - 1) + bit_length(radix.top - 1);
}

using Buffer = std::array<Word, std::size_t{2} * max_element_words + 2>;

}  // namespace

unsigned Digits::words_for(const Radix& radix) {
    return (radix.digits - 1) * words_with_carry(radix.radix) + words_with_carry(radix.top);
}

Digits::Digits(const BigInt& prime, const Radix& radix)
    : Representation(prime, bits_for(radix), words_for(radix)),
      radix_(radix),
      kernels_(word_digit_kernels(radix)) {
    if (!kernels_) kernels_ = square_digit_kernels(radix);
    for (unsigned i = 0; i < radix.digits; ++i) {
        const BigInt& base = radix.base(i);
        Place place{i * words_with_carry(radix.radix), words_with_carry(base),
                    std::vector<Word>(words_with_carry(base))};
        to_words(place.base.data(), place.words, base);
        places_.push_back(std::move(place));
    }
}

std::string Digits::description() const {
    return fmt::format("{} digits in radix {}, {} bits apart", radix_.digits, to_hex(radix_.radix),
                       place_bits());
}

unsigned Digits::to_integer(Word* value, const Word* a) const {
    const mpz_srcptr radix = radix_.radix.get_mpz_t();
    const unsigned radix_words = mpz_size(radix);
    const unsigned low_words = places_[0].words;
    unsigned length = std::max(places_.back().words, low_words);
    std::fill_n(value, length, 0);
    std::copy_n(a + places_.back().offset, places_.back().words, value);
    Buffer shifted;
    for (std::size_t i = places_.size() - 1; i-- > 0;) {
        if (low_words == 1) {
            value[length] = mpn_mul_1(value, value, length, places_[0].base[0]);
            mpn_add_1(value, value, ++length, a[i]);
        } else {
            mpn_mul(shifted.data(), value, length, mpz_limbs_read(radix), radix_words);
            length += radix_words;
            mpn_add(value, shifted.data(), length, a + places_[i].offset, low_words);
        }
        while (length > low_words && value[length - 1] == 0) --length;
    }
    return length;
}

void Digits::from_integer(Word* result, Word* value, unsigned length) const {
    const mpz_srcptr radix = radix_.radix.get_mpz_t();
    const unsigned radix_words = mpz_size(radix);
    std::fill_n(result, words(), 0);
    Buffer spare;
    Word* quotient = spare.data();
    for (const Place& place : places_) {
        while (length != 0 && value[length - 1] == 0) --length;
        if (&place == &places_.back() || length < radix_words) {
            std::copy_n(value, std::min(length, place.words), result + place.offset);
            return;
        }
        if (radix_words == 1) {
            result[place.offset] = mpn_divrem_1(value, 0, value, length, place.base[0]);
            continue;
        }
        mpn_tdiv_qr(quotient, result + place.offset, 0, value, length, mpz_limbs_read(radix), radix_words);
        length -= radix_words - 1;
        std::swap(value, quotient);
    }
}

void Digits::enter(Word* result, const BigInt& residue) const {
    Buffer value;
    to_words(value.data(), word_length(residue), residue);
    from_integer(result, value.data(), word_length(residue));
}

BigInt Digits::leave(const Word* a) const {
    Buffer value;
    const unsigned length = to_integer(value.data(), a);
    return from_words(value.data(), length) % prime();
}

void Digits::product(Word* result, const Word* a, const Word* b) const {
    if (kernels_) return kernels_->multiply(result, a, b);
    Buffer x;
    Buffer y;
    Buffer full;
    const unsigned x_length = to_integer(x.data(), a);
    const unsigned y_length = to_integer(y.data(), b);
    const unsigned prime_words = mpz_size(prime().get_mpz_t());
    const unsigned length = std::max(x_length + y_length, prime_words);
    std::fill_n(full.data(), length, 0);
    if (x_length >= y_length) {
        mpn_mul(full.data(), x.data(), x_length, y.data(), y_length);
    } else {
        mpn_mul(full.data(), y.data(), y_length, x.data(), x_length);
    }
    mpn_tdiv_qr(y.data(), x.data(), 0, full.data(), length, mpz_limbs_read(prime().get_mpz_t()), prime_words);
    from_integer(result, x.data(), prime_words);
}

// a + b + 1 carries out of the top digit just if a + b ≥ p, and is then a + b − p.
bool Digits::add(Word* result, const Word* a, const Word* b) const {
    if (kernels_) return kernels_->add(result, a, b);
    Word carry = 1;
    for (const auto& [offset, count, base] : places_) {
        Word* digit = result + offset;
        mpn_add_n(digit, a + offset, b + offset, count);
        mpn_add_1(digit, digit, count, carry);
        carry = mpn_cmp(digit, base.data(), count) >= 0 ? 1 : 0;
        if (carry != 0) mpn_sub_n(digit, digit, base.data(), count);
    }
    if (carry == 0) decrement(result);
    return carry != 0;
}

bool Digits::subtract(Word* result, const Word* a, const Word* b) const {
    if (kernels_) return kernels_->subtract(result, a, b);
    Word borrow = 0;
    for (const auto& [offset, count, base] : places_) {
        Word* digit = result + offset;
        const Word below = mpn_sub_n(digit, a + offset, b + offset, count);
        borrow = below | mpn_sub_1(digit, digit, count, borrow);
        if (borrow != 0) mpn_add_n(digit, digit, base.data(), count);
    }
    if (borrow != 0) decrement(result);
    return borrow != 0;
}

void Digits::decrement(Word* a) const {
    for (const auto& [offset, count, base] : places_) {
        if (mpn_sub_1(a + offset, a + offset, count, 1) == 0) return;
        mpn_add_n(a + offset, a + offset, base.data(), count);
    }
}

Digits::Unpacked Digits::unpack(const Word* a) const {
    Unpacked digits;
    for (const Place& place : places_) digits.push_back(from_words(a + place.offset, place.words));
    return digits;
}

void Digits::settle(Word* result, Unpacked digits, Corrections& taken) const {
    BigInt carry = 0;
    bool is_p = false;
    do {
        is_p = true;
        for (unsigned i = 0; i < digits.size(); ++i) {
            const BigInt& base = radix_.base(i);
            digits[i] += carry;
            carry = digits[i] / base;
            digits[i] %= base;
            is_p = is_p && digits[i] == base - 1;
        }
    } while (note(taken, "carry out of the top digit", carry != 0));
    for (std::size_t i = 0; i < digits.size(); ++i)
        to_words(result + places_[i].offset, places_[i].words, is_p ? 0 : digits[i]);
}

}  // namespace isovp
