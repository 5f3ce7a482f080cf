// How the FALU and the multipliers are driven over TLM-2.0.
//
// An initiator writes the operand registers, writes a Request to START, and reads RESULT. The annotated delay
// of the write to START is the time until the result; any delay of the writes before is time for which the
// unit was busy. The extension `Operands` spares the three copies. A target may ignore it.
#pragma once

#include <cstring>

#include "ip/core/element.h"
#include "ip/core/field_operation.h"
#include "ip/core/pipeline.h"
#include "ip/core/target.h"

namespace isovp {

struct Request {
    std::uint32_t operation = 0;  ///< a FieldOperation
    std::uint32_t argument = 0;
};

/// `result` may be the same as `a` or `b`.
struct OperandWords {
    const Word* a = nullptr;
    const Word* b = nullptr;
    Word* result = nullptr;
    Cycles cycle = 0;  ///< when they arrive
};

/// Stands in for the operand and result registers. On return, `cycle` is when the unit took the operands.
struct Operands : tlm::tlm_extension<Operands>, OperandWords {
    Cycles done = 0;      ///< out: where the annotated delay ends, which spares the initiator a division
    bool served = false;  ///< out: the target has used this extension

    tlm::tlm_extension_base* clone() const override { return new Operands(*this); }
    void copy_from(const tlm::tlm_extension_base& other) override {
        *this = static_cast<const Operands&>(other);
    }
};

class ArithmeticUnit : public Target {
public:
    static constexpr std::uint64_t a_offset = 0;
    static constexpr std::uint64_t b_offset = sizeof(Element);
    static constexpr std::uint64_t result_offset = 2 * sizeof(Element);
    static constexpr std::uint64_t start_offset = 3 * sizeof(Element);

    /// During elaboration: this unit and those inside it take only transactions.
    void refuse_direct_calls();
    bool allows_direct_calls() const { return allows_direct_calls_; }

protected:
    ArithmeticUnit(const sc_core::sc_module_name& name, const Clock& clock);

    const Clock& clock() const { return clock_; }

    /// The `b_transport` of a unit. The unit has two members, which are inlined here:
    ///   bool supports(FieldOperation);
    ///   Reservation execute(FieldOperation, std::uint32_t argument, const OperandWords&);
    /// The second computes the result, and books the unit from the operands' cycle on.
    /// `attached` is the payload's extension, or null.
    template <class Unit>
    void serve(Unit& unit, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay, Operands* attached) {
        if (!admit(payload)) return;
        if (payload.get_address() != start_offset || payload.get_data_length() != sizeof(Request) ||
            !payload.is_write()) {
            return payload.set_response_status(access(payload, delay));
        }
        Request request;
        std::memcpy(&request, payload.get_data_ptr(), sizeof request);
        const auto operation = static_cast<FieldOperation>(request.operation);
        if (request.operation >= field_operation_count || !Unit::supports(operation)) {
            return payload.set_response_status(tlm::TLM_GENERIC_ERROR_RESPONSE);
        }
        Operands& operands = attached != nullptr ? *attached : register_operands(delay);
        const Reservation reservation = unit.execute(operation, request.argument, operands);
        delay += to_kernel_time((reservation.done - operands.cycle) * clock_.period());
        operands.cycle = reservation.start;
        operands.done = reservation.done;
        if (attached != nullptr) attached->served = true;
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

private:
    /// All but a start.
    tlm::tlm_response_status access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) final;
    bool debug_access(tlm::tlm_generic_payload& payload) final;
    Operands& register_operands(const sc_core::sc_time& delay);

    Clock clock_;
    bool allows_direct_calls_ = true;
    std::array<Element, 3> registers_{};
    Operands register_operands_;
};

}  // namespace isovp
