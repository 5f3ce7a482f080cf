#include "ip/multiplier/stage_probes.h"

namespace isovp {
namespace {

/// Nobody could read the diagram of a deeper pipeline.
constexpr std::uint64_t most_rows = 64;

/// The last phase that holds the cycle, counted from 1; or 0.
std::size_t stage_at(const std::vector<Phase>& phases, Cycles cycle) {
    std::size_t stage = phases.size();
    while (stage != 0 && (cycle < phases[stage - 1].begin || cycle >= phases[stage - 1].end)) --stage;
    return stage;
}

}  // namespace

void StageProbes::connect(ProbeListener& listener, const Clock& clock, const std::string& unit,
                          const Multiplier& model, std::uint64_t most_in_flight) {
    model_ = nullptr;
    inputs_.clear();
    if (const auto* source = dynamic_cast<const StageInputs*>(&model)) {
        const Element zero{};
        for (const StageInputs::Input& input : source->stage_inputs(zero.data(), zero.data())) {
            const Signal signal{"multiplier", unit + "_" + input.name, input.bits, Detail::full,
                                Signal::Form::bits};
            if (inputs_.emplace_back().connect(listener, clock, signal)) model_ = source;
        }
    }
    connected_ = model_ != nullptr;
    if (most_in_flight > most_rows) return;

    // Each name starts with the phase's symbol, since a waveform viewer shows only the first letter of a
    // short phase.
    const std::unique_ptr<Timeline> idle = model.new_timeline();
    idle->book(0);
    std::vector<std::string> names = {"."};
    for (const Phase& phase : idle->phases())
        names.push_back(std::string{phase.symbol, ' '}.append(phase.name));
    rows_.resize(most_in_flight);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        connected_ |= rows_[row].connect(
            listener, clock,
            Signal::named("multiplier", unit + "_stage" + std::to_string(row), Detail::operations, names));
    }
}

void StageProbes::publish_inputs(const std::vector<Phase>& phases, const Word* a, const Word* b) const {
    const std::vector<StageInputs::Input> inputs = model_->stage_inputs(a, b);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        // Operands that are no elements can give more bits than the hardware has.
        std::vector<Word> words(divide_up(inputs[i].bits, word_bits));
        to_words(words.data(), words.size(), modulo(inputs[i].value, BigInt(1) << inputs[i].bits));
        for (const Phase& phase : phases) {
            if (phase.symbol == inputs[i].phase) inputs_[i].set_words(phase.begin, words.data());
        }
    }
}

void StageProbes::publish(const Timeline& timeline, std::uint64_t number, const Word* a, const Word* b) {
    const std::vector<Phase> phases = timeline.phases();
    if (model_ != nullptr && b != nullptr) publish_inputs(phases, a, b);
    if (rows_.empty()) return;
    const Probe& row = rows_[number % rows_.size()];
    for (const Phase& phase : phases) {
        for (const Cycles edge : {phase.begin, phase.end}) row.set(edge, stage_at(phases, edge));
    }
}

}  // namespace isovp
