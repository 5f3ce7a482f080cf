#include "ip/core/unit_probes.h"

namespace isovp {

void UnitProbes::connect(ProbeListener& listener, const Clock& clock, const Unit& unit) {
    connected_ = false;
    const auto add = [&](auto& probe, Signal signal) {
        signal.name = unit.name + "_" + signal.name;
        connected_ |= probe.connect(listener, clock, std::move(signal));
    };
    const auto data = [&](const char* name) {
        return Signal{unit.scope, name, unit.element_bits, Detail::full, Signal::Form::bits};
    };
    add(in_flight_, {unit.scope, "busy", width_for(unit.most_in_flight)});
    add(start_, {unit.scope, "start"});
    add(operation_,
        Signal::named(unit.scope, "operation", Detail::operations, with_idle(field_operation_names)));
    add(a_, data("a"));
    add(b_, data("b"));
    add(done_, {unit.scope, "done"});
    add(result_, data("result"));
}

void UnitProbes::accept(FieldOperation operation, Cycles start, const Word* a, const Word* b) const {
    start_.occupy(start, start + 1);
    operation_.begin(start, static_cast<unsigned>(operation));
    a_.set_words(start, a);
    if (has_two_operands(operation)) b_.set_words(start, b);
}

void UnitProbes::deliver(FieldOperation operation, Reservation reservation, const Word* result) const {
    in_flight_.occupy(reservation.start, reservation.done);
    operation_.end(reservation.done);
    done_.occupy(reservation.done, reservation.done + 1);
    if (operation == FieldOperation::is_zero) {
        const Element flag{result[0]};
        result_.set_words(reservation.done, flag.data());
    } else {
        result_.set_words(reservation.done, result);
    }
}

}  // namespace isovp
