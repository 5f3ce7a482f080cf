// Any TLM-2.0 target in the place of a multiplier's arithmetic. The kind's model still says how elements are
// stored and how often a product can start. The target gives each product's value and latency.
#pragma once

#include "ip/core/arithmetic_port.h"
#include "ip/multiplier/multiplier.h"

namespace isovp {

/// Supplies the targets.
class ForeignMultipliers {
public:
    virtual ~ForeignMultipliers() = default;

    /// It is asked once for each of the FALU's multipliers, during elaboration.
    virtual tlm::tlm_target_socket<>& socket(unsigned number) = 0;
};

/// The target is asked only for products, since the conversions are products with constants.
class ForeignMultiplier {
public:
    /// Throws InputError unless elements are stored as residues, plain or in Montgomery's form.
    ForeignMultiplier(tlm::tlm_target_socket<>& target, const Clock& clock, const Representation& form);

    Reservation execute(FieldOperation operation, const Operands& operands, Cycles earliest);

private:
    tlm_utils::simple_initiator_socket<ForeignMultiplier> socket_{"foreign"};
    RegisterDriver driver_;
    Element entering_factor_{};
};

}  // namespace isovp
