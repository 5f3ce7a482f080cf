// A multiplier's RTL for synthesis, and products that keep it busy.

#include "ip/core/error.h"
#include "platform/host/text/printable.h"
#include "platform/rtl/multiplier_driver.h"
#include "platform/rtl/reference_files.h"
#include "platform/synthesis/operand_sample.h"
#include "platform/synthesis/pin_recorder.h"
#include "platform/synthesis/trial.h"

namespace isovp {
namespace {

BigInt model_product(const Multiplier& multiplier, const OperandPair& pair) {
    Element product{};
    multiplier.multiply(product.data(), pair.first.data(), pair.second.data());
    return from_words(product.data(), multiplier.representation().words());
}

/// This function and the next return the cycle in which each product starts. An operation is booked one cycle
/// before.
std::vector<Cycles> drive_reference(const Multiplier& multiplier, const std::vector<OperandPair>& pairs,
                                    Stimulus& stimulus) {
    constexpr Cycles first_start = 3;
    const unsigned words = multiplier.representation().words();
    const auto pulse = [&](const char* port, Cycles cycle) {
        stimulus.at(cycle).inputs.push_back({port, 1});
        stimulus.at(cycle + 1).inputs.push_back({port, 0});
    };
    pulse("rst_i", 0);
    const std::unique_ptr<Timeline> timeline = multiplier.new_timeline();
    std::vector<Cycles> starts;
    for (const OperandPair& pair : pairs) {
        const auto [start, done] = timeline->book(starts.empty() ? first_start : starts.back() + 2);
        starts.push_back(start);
        pulse("book_i", start - 1);
        pulse("start_i", start);
        stimulus.at(start).inputs.push_back({"a_i", from_words(pair.first.data(), words)});
        stimulus.at(start).inputs.push_back({"b_i", from_words(pair.second.data(), words)});
        stimulus.at(done).expected = {{"done_o", 1}, {"y_o", model_product(multiplier, pair)}};
    }
    return starts;
}

/// The RTL runs under its handshake, and the gates get what its inputs saw.
std::vector<Cycles> record_users_rtl(const MultiplierRtl& design, const Multiplier& multiplier,
                                     const std::vector<OperandPair>& pairs, Stimulus& stimulus) {
    PinRecorder recorder;
    MultiplierDriver driver(design, /*silent=*/true, /*with_signals=*/false,
                            [&](const std::vector<Pin>& ports) {
                                Stimulus::Cycle& cycle = stimulus.cycles.emplace_back();
                                for (const Pin& port : ports) {
                                    if (port.is_input) recorder.note_change(port, cycle);
                                }
                            });
    std::vector<Cycles> starts;
    std::vector<std::pair<Cycles, BigInt>> results;
    const Cycles reset_cycles = stimulus.cycles.size();
    for (const OperandPair& pair : pairs) {
        const BigInt expected = model_product(multiplier, pair);
        RtlProduct product{pair.first, pair.second, to_element(expected), 0, design.latency};
        if (design.overlaps) {
            product.start = driver.run_overlapped(
                product, starts.empty() ? 0 : starts.back() - reset_cycles + design.interval);
            product.done = product.start + design.latency;
        } else {
            driver.run_alone(product, driver.now() + design.recovery);
            if (product.result != to_element(expected)) {
                throw RtlMistake(
                    RtlFailure::Kind::differs,
                    fmt::format("gives {}, but the model {}", hex_of(product.result), to_hex(expected)));
            }
        }
        starts.push_back(reset_cycles + product.start);
        results.emplace_back(reset_cycles + product.done, expected);
    }
    for (const auto& [cycle, value] : results)
        stimulus.at(cycle).expected.push_back({port_name(design, "result"), value});
    return starts;
}

class MultiplierTrial final : public Trial {
public:
    MultiplierTrial(Job& job, bool can_run)
        : job_(job),
          config_(job.soc.coprocessor.machine.falu.multiplier),
          own_(job.soc.rtl.multiplier),
          multiplier_(job.multiplier),
          can_run_(can_run) {
        if (own_ && own_->failure) throw InputError("{}: {}", own_->sources.origin, own_->failure->message);
    }

    std::string name() const override {
        return fmt::format("{} on a prime of {} bits", own_ ? printable(own_->sources.top) : config_.kind,
                           bit_length(job_.soc.coprocessor.prime));
    }

    GateDesign design() const override {
        if (own_) {
            const RtlSources& sources = own_->sources;
            GateDesign design{"the multiplier",          sources.origin,        sources.top,
                              port_name(*own_, "clock"), preprocessed(sources), sources.parameters};
            design.data_folder = own_->data_folder();
            return design;
        }
        GateDesign design{"the multiplier", "the reference RTL", "isovp_" + config_.kind, "clk_i", ""};
        design.gates_clocks = job_.soc.coprocessor.clock_gates;
        // The multipliers use none of the modules that need the coprocessor's packages.
        for (const auto& [name, text] : reference_modules()) {
            if (text.find("isovp_cfg") == std::string::npos && text.find("isovp_pkg") == std::string::npos)
                design.text += text;
        }
        for (const RtlParameter& parameter : multiplier_->rtl_parameters())
            design.parameters[parameter.name] = verilog_literal(parameter);
        return design;
    }

    std::vector<Usage> parts() const override {
        return {{{ModuleType::multiplier}, multiplier_->structure(), {}, config_.stated}};
    }
    double highest_mhz(const ClockLimits& limits) const override { return limits.multiplier_mhz; }

    std::string part_of(const std::string& /*signal*/) const override { return "multiplier"; }

    // The first products fill the multiplier, and the measurement ends where the last one starts.
    std::optional<Exercise> exercise(const Netlist& /*netlist*/, unsigned products) const override {
        const UnitTiming timing = multiplier_->timing();
        Exercise result{{}, divide_up(products, timing.ways) * timing.ways, parts()};
        const std::size_t count =
            divide_up(timing.latency, timing.interval) * timing.ways + result.products + 1;
        std::vector<OperandPair> pairs = can_run_ ? sample_operands(job_, count) : std::vector<OperandPair>();
        result.description = pairs.empty() ? "The operands are random, since the scenario has no firmware "
                                             "that multiplies on this coprocessor."
                                           : fmt::format("The operands are drawn from all over a run of {}.",
                                                         job_.labels.workload);
        if (pairs.empty()) pairs = random_operands(multiplier_->representation(), count, job_.seed);

        const std::vector<Cycles> starts = drive(pairs, result.stimulus);
        result.stimulus.first_measured = starts[count - 1 - result.products] + 1;
        result.stimulus.cycles.resize(starts.back() + 1);
        result.usage.front().activity = product_activity(*multiplier_, config_.stated).times(result.products);
        result.usage.front().clock_for(result.stimulus.measured_cycles());
        return result;
    }

private:
    std::vector<Cycles> drive(const std::vector<OperandPair>& pairs, Stimulus& stimulus) const {
        try {
            return own_ ? record_users_rtl(*own_, *multiplier_, pairs, stimulus)
                        : drive_reference(*multiplier_, pairs, stimulus);
        } catch (const RtlMistake& mistake) {
            throw InputError("{}: the multiplier's RTL {}; make it pass 'isovp measure' first",
                             own_->sources.origin, mistake.what());
        }
    }

    Job& job_;
    const MultiplierConfig& config_;
    std::optional<MultiplierRtl> own_;
    std::shared_ptr<const Multiplier> multiplier_;
    bool can_run_;
};

}  // namespace

std::unique_ptr<Trial> multiplier_trial(Job& job, bool can_run) {
    return std::make_unique<MultiplierTrial>(job, can_run);
}

}  // namespace isovp
