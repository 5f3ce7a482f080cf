// The socket through which an initiator drives an arithmetic unit on the same clock.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <stdexcept>

#include "ip/core/arithmetic_unit.h"

namespace isovp {

/// It can be bound to any target with an arithmetic unit's registers and extension. If that is a `Unit`, its
/// `b_transport` gets the extension beside the payload, in a call that the host's compiler can inline.
template <class Unit>
class ArithmeticPort final : public tlm_utils::simple_initiator_socket<ArithmeticPort<Unit>> {
public:
    explicit ArithmeticPort(const char* name) : tlm_utils::simple_initiator_socket<ArithmeticPort>(name) {
        payload_.set_extension(&operands_);
    }
    ~ArithmeticPort() override { payload_.clear_extension(&operands_); }

    Reservation execute(FieldOperation operation, std::uint32_t argument, Word* result, const Word* a,
                        const Word* b, Cycles earliest) {
        operands_.a = a;
        operands_.b = b;
        operands_.result = result;
        operands_.cycle = earliest;
        request_ = {static_cast<std::uint32_t>(operation), argument};
        prepare(payload_, tlm::TLM_WRITE_COMMAND, ArithmeticUnit::start_offset, &request_, sizeof request_);
        sc_core::sc_time delay;
        unit_ != nullptr ? unit_->b_transport(payload_, delay, &operands_) : transport_to_other_target();
        if (!payload_.is_response_ok()) refused();
        return {operands_.cycle, operands_.done};
    }

private:
    void end_of_elaboration() override { unit_ = dynamic_cast<Unit*>(this->operator->()); }

    [[gnu::cold, gnu::noinline]] void transport_to_other_target() {
        sc_core::sc_time delay;
        (*this)->b_transport(payload_, delay);
    }

    [[noreturn, gnu::noinline]] void refused() const {
        throw std::logic_error(std::string(this->name()) + ": " + payload_.get_response_string());
    }

    Unit* unit_ = nullptr;
    Request request_;
    Operands operands_;
    tlm::tlm_generic_payload payload_;
};

}  // namespace isovp
