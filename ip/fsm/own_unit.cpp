#include "ip/fsm/own_unit.h"

namespace isovp {
namespace {

constexpr std::array figures_of_size = {&StatedFigures::dsp, &StatedFigures::luts, &StatedFigures::flip_flops,
                                        &StatedFigures::mm2};

/// The passes through an adder that the formula would take in the FALU.
double adder_passes(const UnitFormula& formula, const FaluConfig& falu) {
    Cycles passes = 0;
    for (const MicroOp& step : formula.steps) {
        if (step.opcode != Opcode::mul && step.opcode != Opcode::constant)
            passes += step.opcode == Opcode::scale ? scale_passes(falu) : 1;
    }
    return static_cast<double>(passes);
}

/// The first line gets each figure that is stated for the whole unit, and the others get 0.
void override_figures(std::vector<Usage>& lines, const StatedFigures& stated) {
    for (Usage& line : lines) {
        const double share = &line == &lines.front() ? 1 : 0;
        for (const auto figure : figures_of_size) {
            if (stated.*figure) line.stated.*figure = share * (stated.*figure).value_or(0);
        }
        if (!stated.energy_pj) continue;
        line.activity = {};
        line.stated.energy_pj = line.activity.stated_pj = share * *stated.energy_pj;
    }
}

}  // namespace

OwnUnit::OwnUnit(OwnUnitConfig config, const UnitFormula& formula, const Falu& falu)
    : config_(std::move(config)),
      formula_(formula),
      falu_(falu),
      timeline_(config_.timing),
      copies_(config_.timing.ways),
      values_(formula.operands + formula.steps.size()),
      integers_(1 + formula.feeds()) {}

void OwnUnit::feed(const MicroOp& word, const Word* a, const Word* b, std::uint32_t integer,
                   Reservation reservation) {
    const unsigned words = falu_.multiplier().representation().words();
    const unsigned first = 2 * word.d;
    if (first < formula_.operands) copy_words(values_[first].data(), a, words);
    if (first + 1 < formula_.operands) copy_words(values_[first + 1].data(), b, words);
    integers_[1 + word.d] = integer;
    a_.set_words(reservation.start, a);
    b_.set_words(reservation.start, b);
    if (!formula_.starts_with(word)) return;

    compute();
    reservation_ = reservation;
    copies_[uses_++ % copies_.size()].count(reservation, config_.timing.interval);
    start_.occupy(reservation.start, reservation.start + 1);
    in_flight_.occupy(reservation.start, reservation.done);
    done_.occupy(reservation.done, reservation.done + 1);
}

void OwnUnit::compute() {
    for (const MicroOp& step : formula_.steps) {
        const FieldOperands operands{values_[step.d].data(), values_[step.a].data(), values_[step.b].data(),
                                     field_operation(step.opcode)};
        if (step.opcode == Opcode::constant) {
            values_[step.d] = formula_.constants[step.immediate];
        } else {
            falu_.compute(operands, integers_[step.rc] + step.immediate);
        }
    }
}

UnitCounters OwnUnit::counters() const {
    UnitCounters sum;
    for (const UnitAccount& copy : copies_) {
        sum.operations += copy.counters().operations;
        sum.occupied += copy.counters().occupied;
        sum.active += copy.counters().active;
    }
    return sum;
}

// A use takes the energy of the formula's operations. Less than a whole multiplier or adder takes that share
// of it.
std::vector<Usage> OwnUnit::usage_of_one_use(FaluConfig falu) const {
    const ModuleId module{ModuleType::own_unit, config_.name};
    const Multiplier& multiplier = falu_.multiplier();
    std::vector<Usage> lines;
    // A unit with no parts has the shape of a multiplier, so that it leaks as much as one for each µm².
    if (config_.multipliers != 0 || config_.adders == 0) {
        const double size = config_.multipliers;
        const auto is_product = [](const MicroOp& step) { return step.opcode == Opcode::mul; };
        const auto products = std::count_if(formula_.steps.begin(), formula_.steps.end(), is_product);
        Usage line{module, multiplier.structure().times(size != 0 ? size : 1),
                   product_activity(multiplier, falu.multiplier.stated)
                       .times(static_cast<double>(products) * std::min(size, 1.0)),
                   falu.multiplier.stated};
        for (const auto figure : figures_of_size) {
            if (size == 0 || line.stated.*figure)
                line.stated.*figure = size * (line.stated.*figure).value_or(0);
        }
        lines.push_back(line);
    }
    if (config_.adders != 0) {
        falu.adders = 1;
        const FaluCircuit circuit(falu, multiplier);
        lines.push_back({module, circuit.adder().times(config_.adders),
                         (circuit.operands() + circuit.first_pass())
                             .times(adder_passes(formula_, falu) * std::min(config_.adders, 1.0))});
    }
    override_figures(lines, config_.stated);
    return lines;
}

std::vector<Usage> OwnUnit::usage(const FaluConfig& falu) const {
    if (one_use_.empty()) one_use_ = usage_of_one_use(falu);
    std::vector<Usage> lines;
    for (const UnitAccount& copy : copies_) {
        for (Usage line : one_use_) {
            const double gated_bits = line.activity.clocked_bits;
            line.activity = line.activity.times(static_cast<double>(copy.counters().operations));
            // An adder's activity includes its clock, since each stage is gated. A multiplier's does not.
            if (gated_bits == 0) line.clock_for(static_cast<double>(copy.counters().active));
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

void OwnUnit::connect(ProbeListener& listener, const Clock& clock) {
    const auto& [latency, interval, copies] = config_.timing;
    const auto data = [&](const char* name) {
        return Signal{config_.name, name, falu_.multiplier().representation().stored_bits(), Detail::full,
                      Signal::Form::bits};
    };
    in_flight_.connect(listener, clock,
                       {config_.name, "busy", width_for(divide_up(latency, interval) * copies)});
    start_.connect(listener, clock, {config_.name, "start"});
    a_.connect(listener, clock, data("a"));
    b_.connect(listener, clock, data("b"));
    done_.connect(listener, clock, {config_.name, "done"});
    result_.connect(listener, clock, data("result"));
}

}  // namespace isovp
