// The product and its reduction are formed together, column by column, in an accumulator of three words. The
// multiplier is the bottleneck, so operands come from memory for each product, and limbs of p that are 0 are
// skipped.
#include <algorithm>

#include "platform/firmware/arithmetic/arm/assembly.h"

namespace isovp::arm {
namespace {

class A64Montgomery {
public:
    explicit A64Montgomery(const BigInt& prime)
        : prime_(prime),
          limbs_(word_length(prime)),
          ends_in_ones_(limbs_ > 1 && (prime + 1) % radix() == 0),
          modulus_(ends_in_ones_ ? prime + 1 : prime) {}

    std::string generate() {
        multiply();
        add();
        subtract();
        out_.table("prime", prime_, limbs_, 64);
        out_.table("modulus", modulus_ + ((radix() - inverse_modulo(prime_, radix())) << (64 * limbs_)),
                   limbs_ + 1, 64);
        return out_.text;
    }

private:
    static BigInt radix() { return BigInt(1) << 64; }

    void point(const char* label) {
        out_("adrp x3, {}", label);
        out_("add x3, x3, :lo12:{}", label);
    }

    void accumulate(const char* first, unsigned i, const char* second, unsigned j) {
        out_("ldr x8, [{}, #{}]", first, 8 * i);
        out_("ldr x9, [{}, #{}]", second, 8 * j);
        out_("mul x10, x8, x9");
        out_("umulh x11, x8, x9");
        out_("adds x{0}, x{0}, x10", sum_[0]);
        out_("adcs x{0}, x{0}, x11", sum_[1]);
        out_("adc x{0}, x{0}, xzr", sum_[2]);
    }

    // The frame has the quotient's limbs, each of which a limb of the result replaces after its last use. If
    // p ends in ones, -1/p is 1. Adding q·p then is adding q·(p + 1), whose low limbs are 0, and dropping q.
    void column(unsigned i) {
        const unsigned first = i < limbs_ ? 0 : i - limbs_ + 1;
        for (unsigned j = first; j <= std::min(i, limbs_ - 1); ++j) accumulate("x1", j, "x2", i - j);
        for (unsigned j = first; j < std::min(i, limbs_); ++j) {
            if ((modulus_ >> (64 * (i - j))) % radix() != 0) accumulate("sp", j, "x3", i - j);
        }
        if (i < limbs_ && !ends_in_ones_) {
            out_("ldr x8, [x3, #{}]", 8 * limbs_);
            out_("mul x8, x8, x{}", sum_[0]);
            out_("str x8, [sp, #{}]", 8 * i);
            accumulate("sp", i, "x3", 0);
        } else {
            out_("str x{}, [sp, #{}]", sum_[0], 8 * (i % limbs_));
        }
        out_("mov x{}, #0", sum_[0]);
        std::rotate(sum_.begin(), sum_.begin() + 1, sum_.end());
    }

    /// [x0] = [first] + [second] or their difference, with the carry in the flags. `masked` applies x7 to the
    /// second.
    void chain(bool subtracts, const char* first, const char* second, bool masked = false) {
        for (unsigned j = 0; j < limbs_; j += 2) {
            const bool pair = j + 1 < limbs_;
            out_("{} [{}, #{}]", pair ? "ldp x8, x9," : "ldr x8,", first, 8 * j);
            out_("{} [{}, #{}]", pair ? "ldp x10, x11," : "ldr x10,", second, 8 * j);
            for (unsigned k = 0; k < (pair ? 2 : 1); ++k) {
                if (masked) out_("and x{0}, x{0}, x7", 10 + k);
                const char* name =
                    subtracts ? (j + k == 0 ? "subs" : "sbcs") : (j + k == 0 ? "adds" : "adcs");
                out_("{0} x{1}, x{1}, x{2}", name, 8 + k, 10 + k);
            }
            out_("{} [x0, #{}]", pair ? "stp x8, x9," : "str x8,", 8 * j);
        }
    }

    /// [x0] = [value] mod p. It needs that below 2p, with x7 as one more limb.
    void correct(const char* value) {
        point("prime");
        chain(true, value, "x3");
        out_("sbc x7, x7, xzr");
        chain(false, "x0", "x3", true);
    }

    void multiply() {
        const unsigned frame_bytes = (limbs_ + 1) / 2 * 16;
        out_.begin_function("element_mul");
        out_("sub sp, sp, #{}", frame_bytes);
        out_(".cfi_def_cfa_offset {}", frame_bytes);
        point("modulus");
        for (const unsigned word : sum_) out_("mov x{}, #0", word);
        for (unsigned i = 0; i < 2 * limbs_; ++i) column(i);
        out_("mov x7, x{}", sum_[0]);
        correct("sp");
        out_("add sp, sp, #{}", frame_bytes);
        out_(".cfi_def_cfa_offset 0");
        out_("ret");
        out_.end_function("element_mul");
    }

    void add() {
        out_.begin_function("element_add");
        chain(false, "x1", "x2");
        out_("adc x7, xzr, xzr");
        correct("x0");
        out_("ret");
        out_.end_function("element_add");
    }

    void subtract() {
        out_.begin_function("element_sub");
        chain(true, "x1", "x2");
        out_("sbc x7, xzr, xzr");
        point("prime");
        chain(false, "x0", "x3", true);
        out_("ret");
        out_.end_function("element_sub");
    }

    BigInt prime_;
    unsigned limbs_;
    bool ends_in_ones_;
    BigInt modulus_;  ///< whose multiples the reduction adds; its table ends with -1/p
    std::array<unsigned, 3> sum_ = {4, 5, 6};
    Listing out_;
};

}  // namespace

std::string aarch64_montgomery(const BigInt& prime) { return A64Montgomery(prime).generate(); }

}  // namespace isovp::arm
