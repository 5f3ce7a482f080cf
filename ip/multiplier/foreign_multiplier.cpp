#include "ip/multiplier/foreign_multiplier.h"

#include "ip/core/error.h"
#include "ip/multiplier/residues.h"

namespace isovp {

// Elements are x·R mod p, and a product is a·b/R. So x times R² enters, and an element times 1 leaves.
ForeignMultiplier::ForeignMultiplier(tlm::tlm_target_socket<>& target, const Clock& clock,
                                     const Representation& form)
    : driver_(clock, form.words()) {
    if (dynamic_cast<const Residues*>(&form) == nullptr) {
        throw InputError(
            "a multiplier of your own needs a kind that stores residues, such as generic or barrett");
    }
    entering_factor_ = to_element(form.enter_factor());
    socket_.bind(target);
}

Reservation ForeignMultiplier::execute(FieldOperation operation, const Operands& operands, Cycles earliest) {
    static constexpr Element one = {1};
    Operands product = operands;
    product.cycle = earliest;
    if (operation == FieldOperation::enter) product.b = entering_factor_.data();
    if (operation == FieldOperation::leave) product.b = one.data();
    driver_.execute(*socket_.operator->(), socket_.name(), {static_cast<std::uint32_t>(FieldOperation::mul)},
                    product);
    return {product.cycle, product.done};
}

}  // namespace isovp
