// The product is formed in strips: five limbs of one operand stay in registers, while each limb of the other
// passes through a chain of five umaal. The reduction adds multiples of p in the same strips.
#include <algorithm>
#include <vector>

#include "platform/firmware/arithmetic/arm/assembly.h"

namespace isovp::arm {
namespace {

class ThumbMontgomery {
public:
    explicit ThumbMontgomery(const BigInt& prime)
        : prime_(prime),
          limbs_(2 * word_length(prime)),
          ends_in_ones_((prime + 1) % strip_radix() == 0 && limbs_ > strip_width) {}

    std::string generate() {
        out_(".syntax unified");
        out_(".thumb");
        multiply();
        add();
        subtract();
        out_.table("prime", prime_, limbs_, 32);
        if (ends_in_ones_) {
            out_.table("prime_plus_one", prime_ + 1, limbs_, 32);
        } else {
            out_.table("negated_inverse", strip_radix() - inverse_modulo(prime_, strip_radix()), strip_width,
                       32);
        }
        return out_.text;
    }

private:
    // r0 is the passing limb, r1 and r2 point to operands, and r3 to r7 hold the strip.
    static constexpr unsigned strip_width = 5;
    static constexpr unsigned first_held = 3;
    using Registers = std::vector<unsigned>;

    static BigInt strip_radix() { return BigInt(1) << (32 * strip_width); }
    static Registers window_of(unsigned width) {
        const Registers all = {8, 9, 10, 11, 12, 14};
        return {all.begin(), all.begin() + width + 1};
    }

    // The frame has the double-length product, the carry between two strips of the reduction, and the
    // result's address.
    unsigned carry_offset() const { return 8 * limbs_; }
    unsigned frame_bytes() const { return 8 * limbs_ + 12; }

    void point(const char* base, const char* label) {
        out_("movw {}, #:lower16:{}", base, label);
        out_("movt {}, #:upper16:{}", base, label);
    }

    void push(const char* list, const Registers& saved) {
        out_("push {{{}, lr}}", list);
        out_(".cfi_def_cfa_offset {}", 4 * saved.size());
        for (std::size_t i = 0; i < saved.size(); ++i)
            out_(".cfi_offset {}, -{}", saved[i], 4 * (saved.size() - i));
    }

    /// Adds the held limbs times the limbs `from` and up of [r2] to the product from `position` on. Returns
    /// the registers with the limbs above that, and then a free one.
    Registers strip(unsigned position, unsigned width, unsigned from, bool accumulates) {
        Registers window = window_of(width);
        for (unsigned k = 0; k < width; ++k) out_("mov r{}, #0", window[k]);
        for (unsigned j = from; j < limbs_; ++j) {
            out_("ldr.w r0, [r2, #{}]", 4 * j);
            if (accumulates) {
                out_("ldr r{}, [sp, #{}]", window.back(), 4 * (position + j));
            } else {
                out_("mov r{}, #0", window.back());
            }
            for (unsigned k = 0; k < width; ++k) {
                out_("umaal r{}, r{}, r{}, r0", window[k], window.back(), first_held + k);
                if (k == 0) out_("str r{}, [sp, #{}]", window[0], 4 * (position + j));
            }
            std::rotate(window.begin(), window.begin() + 1, window.end());
        }
        return window;
    }

    /// Replaces the held limbs with their product with -1/p, modulo the strip's radix.
    void form_quotient(unsigned width) {
        const Registers sums = window_of(width);
        for (unsigned k = 0; k < width; ++k) out_("mov r{}, #0", sums[k]);
        for (unsigned j = 0; j < width; ++j) {
            out_("ldr.w r0, [r1, #{}]", 4 * j);
            out_("mov r{}, #0", sums.back());
            for (unsigned k = 0; j + k < width; ++k)
                out_("umaal r{}, r{}, r{}, r0", sums[j + k], sums.back(), first_held + k);
        }
        for (unsigned k = 0; k < width; ++k) out_("mov.w r{}, r{}", first_held + k, sums[k]);
    }

    // If p ends in ones, -1/p is 1. Adding q·p then is adding q·(p + 1), whose low limbs are 0, and dropping
    // q.
    void reduce() {
        point("r2", ends_in_ones_ ? "prime_plus_one" : "prime");
        if (!ends_in_ones_) point("r1", "negated_inverse");
        const unsigned from = ends_in_ones_ ? mpz_scan1(BigInt(prime_ + 1).get_mpz_t(), 0) / 32 : 0;
        for (unsigned i = 0; i < limbs_; i += strip_width) {
            const unsigned width = std::min(strip_width, limbs_ - i);
            for (unsigned k = 0; k < width; ++k) out_("ldr.w r{}, [sp, #{}]", first_held + k, 4 * (i + k));
            if (!ends_in_ones_) form_quotient(width);
            const Registers top = strip(i, width, from, true);
            if (i != 0) {
                out_("ldr.w r0, [sp, #{}]", carry_offset());
                out_("lsrs.w r0, r0, #1");
            }
            for (unsigned k = 0; k < width; ++k)
                out_("ldr.w r{}, [sp, #{}]", first_held + k, 4 * (i + limbs_ + k));
            for (unsigned k = 0; k < width; ++k) {
                out_("{} r{}, r{}, r{}", i + k == 0 ? "adds" : "adcs", top[k], top[k], first_held + k);
                out_("str r{}, [sp, #{}]", top[k], 4 * (i + limbs_ + k));
            }
            out_("mov.w r7, #0");
            out_("adc r7, r7, #0");
            out_("str.w r7, [sp, #{}]", carry_offset());
        }
    }

    /// [r0] = [first] + [second] or their difference, with the carry in the flags. `masked` applies r7 to the
    /// second.
    void chain(bool subtracts, const char* first, const char* second, bool masked = false) {
        for (unsigned j = 0; j < limbs_; j += 2) {
            out_("ldrd r3, r4, [{}, #{}]", first, 4 * j);
            out_("ldrd r5, r6, [{}, #{}]", second, 4 * j);
            for (unsigned k = 0; k < 2; ++k) {
                if (masked) out_("and r{0}, r{0}, r7", 5 + k);
                const char* name =
                    subtracts ? (j + k == 0 ? "subs" : "sbcs") : (j + k == 0 ? "adds" : "adcs");
                out_("{0}.w r{1}, r{1}, r{2}", name, 3 + k, 5 + k);
                out_("str.w r{}, [r0, #{}]", 3 + k, 4 * (j + k));
            }
        }
    }

    /// [r0] = [value] mod p. It needs that below 2p, with r7 as one more limb.
    void correct(const char* value) {
        point("r2", "prime");
        chain(true, value, "r2");
        out_("sbc r7, r7, #0");
        chain(false, "r0", "r2", true);
    }

    void multiply() {
        out_.begin_function("element_mul");
        push("r4-r11", {4, 5, 6, 7, 8, 9, 10, 11, 14});
        out_("subw sp, sp, #{}", frame_bytes());
        out_(".cfi_adjust_cfa_offset {}", frame_bytes());
        out_("str.w r0, [sp, #{}]", carry_offset() + 4);
        for (unsigned i = 0; i < limbs_; i += strip_width) {
            const unsigned width = std::min(strip_width, limbs_ - i);
            for (unsigned k = 0; k < width; ++k) out_("ldr.w r{}, [r1, #{}]", first_held + k, 4 * (i + k));
            const Registers top = strip(i, width, 0, i != 0);
            for (unsigned k = 0; k < width; ++k) out_("str r{}, [sp, #{}]", top[k], 4 * (i + limbs_ + k));
        }
        reduce();
        out_("ldr.w r0, [sp, #{}]", carry_offset() + 4);
        out_("addw r1, sp, #{}", 4 * limbs_);
        correct("r1");
        out_("addw sp, sp, #{}", frame_bytes());
        out_(".cfi_adjust_cfa_offset -{}", frame_bytes());
        out_("pop {{r4-r11, pc}}");
        out_.end_function("element_mul");
    }

    void begin_sum(const char* name, bool subtracts) {
        out_.begin_function(name);
        push("r4-r7", {4, 5, 6, 7, 14});
        out_("movs r7, #0");
        chain(subtracts, "r1", "r2");
        out_("{} r7, r7, #0", subtracts ? "sbc" : "adc");
    }

    void add() {
        begin_sum("element_add", false);
        correct("r0");
        out_("pop {{r4-r7, pc}}");
        out_.end_function("element_add");
    }

    void subtract() {
        begin_sum("element_sub", true);
        point("r2", "prime");
        chain(false, "r0", "r2", true);
        out_("pop {{r4-r7, pc}}");
        out_.end_function("element_sub");
    }

    BigInt prime_;
    unsigned limbs_;
    bool ends_in_ones_;
    Listing out_;
};

}  // namespace

std::string armv7m_montgomery(const BigInt& prime) { return ThumbMontgomery(prime).generate(); }

}  // namespace isovp::arm
