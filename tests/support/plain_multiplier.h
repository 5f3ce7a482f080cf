// A multiplier as a user would write one from the manual: a plain TLM-2.0 target that knows nothing of isovp.
#pragma once

#include <gmpxx.h>
#include <tlm_utils/simple_target_socket.h>

#include <array>
#include <cstring>

namespace isovp::testing {

/// Gives a·b/R mod p.
class PlainMultiplier : public sc_core::sc_module {
public:
    tlm_utils::simple_target_socket<PlainMultiplier> socket{"socket"};
    std::uint64_t products = 0;

    PlainMultiplier(const sc_core::sc_module_name& name, mpz_class prime, const mpz_class& r,
                    const sc_core::sc_time& latency)
        : sc_module(name), prime_(std::move(prime)), latency_(latency) {
        mpz_invert(r_inverse_.get_mpz_t(), r.get_mpz_t(), prime_.get_mpz_t());
        socket.register_b_transport(this, &PlainMultiplier::transport);
    }

private:
    enum Address : std::size_t { a = 0, b = 512, result = 1024, start = 1536, element_bytes = 512 };

    void transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        if (payload.get_address() == start) {
            const mpz_class product = number_at(a) * number_at(b) * r_inverse_ % prime_;
            std::fill_n(&registers_[result], element_bytes, 0);
            mpz_export(&registers_[result], nullptr, -1, 1, 0, 0, product.get_mpz_t());
            delay += latency_;
            ++products;
        } else if (payload.is_write()) {
            std::memcpy(&registers_.at(payload.get_address()), payload.get_data_ptr(),
                        payload.get_data_length());
        } else {
            std::memcpy(payload.get_data_ptr(), &registers_.at(payload.get_address()),
                        payload.get_data_length());
        }
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    mpz_class number_at(Address address) const {
        mpz_class number;
        mpz_import(number.get_mpz_t(), element_bytes / 8, -1, 8, 0, 0, &registers_[address]);
        return number;
    }

    mpz_class prime_;
    mpz_class r_inverse_;
    sc_core::sc_time latency_;
    alignas(8) std::array<unsigned char, start> registers_{};
};

}  // namespace isovp::testing
