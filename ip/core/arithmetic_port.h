// The socket through which an initiator drives an arithmetic unit on the same clock.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include "ip/core/arithmetic_unit.h"

namespace isovp {

/// Drives any target by its registers, and counts its annotated delays as cycles.
class RegisterDriver {
public:
    RegisterDriver(const Clock& clock, unsigned element_words)
        : clock_(clock), element_words_(element_words) {}

    /// Fills in the result and the cycles of `operands`. Throws std::logic_error if the target refuses.
    void execute(tlm::tlm_fw_transport_if<>& target, const char* name, Request request, Operands& operands);

private:
    Clock clock_;
    unsigned element_words_;
    /// The coprocessor may work on a cycle that lies before the kernel's time, and a delay cannot be
    /// negative. So the target sees every time shifted forward by this much.
    Picoseconds lead_ = 0;
    tlm::tlm_generic_payload payload_;
};

/// It can be bound to any target with an arithmetic unit's registers. If that is a `Unit` that allows it, the
/// port calls its `execute`, much as DMI reaches a memory: the figures are the same, and no payload is made.
/// `execute<true>` is for a unit whose `is_plain()` tells that it has no probe and no foreign target.
template <class Unit>
class ArithmeticPort final : public tlm_utils::simple_initiator_socket<ArithmeticPort<Unit>> {
public:
    ArithmeticPort(const char* name, const Clock& clock, unsigned element_words)
        : tlm_utils::simple_initiator_socket<ArithmeticPort>(name), driver_(clock, element_words) {}

    Reservation execute(FieldOperation operation, std::uint32_t argument, Word* result, const Word* a,
                        const Word* b, Cycles earliest) {
        if (unit_ != nullptr && unit_->is_plain())
            return unit_->template execute<true>(operation, argument, {a, b, result, earliest});
        return execute_slowly(operation, argument, {a, b, result, earliest});
    }

    /// From the end of elaboration on: the target, if the port calls it directly, or else null.
    Unit* unit() const { return unit_; }

private:
    void end_of_elaboration() override {
        unit_ = dynamic_cast<Unit*>(this->operator->());
        if (unit_ != nullptr && !unit_->allows_direct_calls()) unit_ = nullptr;
    }

    [[gnu::noinline]] Reservation execute_slowly(FieldOperation operation, std::uint32_t argument,
                                                 const OperandWords& words) {
        if (unit_ != nullptr) return unit_->template execute<false>(operation, argument, words);
        Operands operands;
        static_cast<OperandWords&>(operands) = words;
        driver_.execute(*this->operator->(), this->name(), {static_cast<std::uint32_t>(operation), argument},
                        operands);
        return {operands.cycle, operands.done};
    }

    Unit* unit_ = nullptr;
    RegisterDriver driver_;
};

}  // namespace isovp
