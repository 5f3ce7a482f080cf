// The whole coprocessor for synthesis, and a stretch of a real run for its gates.
#include "ip/core/circuits.h"
#include "ip/core/error.h"
#include "ip/falu/falu_circuit.h"
#include "ip/fsm/controller_circuit.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"
#include "platform/rtl/coprocessor_driver.h"
#include "platform/rtl/followed_model.h"
#include "platform/rtl/reference_files.h"
#include "platform/run/simulation.h"
#include "platform/synthesis/pin_recorder.h"
#include "platform/synthesis/trial.h"

namespace isovp {
namespace {

/// A run starts with conversions and with operands such as 0 and 1, which are not typical of it.
constexpr unsigned products_before_stretch = 100;

/// Before the measurement, a coprocessor that has nothing to do gets no more cycles than this.
constexpr Cycles recorded_idle_cycles = 2;

struct RtlPart {
    const char* module;
    const char* instance;
    ModuleType type;
};

/// The modules that a report does not count for the controller. An inner one comes first.
constexpr std::array<RtlPart, 6> rtl_parts = {{{"isovp_multiplier", "u_multiplier.", ModuleType::multiplier},
                                               {"isovp_falu", "u_falu.", ModuleType::falu},
                                               {"isovp_operands", "u_operands.", ModuleType::ram},
                                               {"isovp_window", "u_window.", ModuleType::ram},
                                               {"isovp_word_reader", "u_word_reader.", ModuleType::ram},
                                               {"isovp_rom", "u_rom.", ModuleType::rom}}};

/// It learns from the model where the stretch lies, and then steps the RTL through it.
class StretchRecorder final : public Instrument, public CycleFollower, private IssueObserver {
public:
    StretchRecorder(const CoprocessorRtl& rtl, const Job& job, const RomImage& rom,
                    const Netlist::Ports& inputs, unsigned products)
        : origin_(rtl.origin), driver_(rtl, job.soc.coprocessor, rom), products_(products) {
        driver_.reset();
        stretch_.stimulus.at(0).inputs = {{"rst_i", 1}};
        stretch_.stimulus.at(2).inputs = {{"rst_i", 0}};
        const std::vector<Pin> signals = driver_.model().signals();
        for (const auto& input : inputs) {
            const std::string& name = input.first;
            const auto found = std::find_if(signals.begin(), signals.end(),
                                            [&](const Pin& pin) { return pin.name == name; });
            if (driver_.model().port(name) == nullptr && found == signals.end())
                throw InputError("{}: Verilator has no signal {}; keep the names of the memories' instances",
                                 origin_, in_quotes(name));
            inputs_.push_back(driver_.model().port(name) != nullptr ? *driver_.model().port(name) : *found);
        }
    }

    void attach(RunView& /*run*/) override {}
    std::string poll() override { return complete_ || !failure_.empty() ? "the stretch is recorded" : ""; }

    Exercise result() {
        if (!failure_.empty())
            throw InputError("{}: {}; make 'isovp run' pass with that RTL first", origin_, failure_);
        if (complete_) return std::move(stretch_);
        throw InputError(
            "the run has {} products, but --whole skips {} and then needs {}; choose longer "
            "firmware, or lower --products",
            seen_, products_before_stretch, products_ + 1);
    }

private:
    void attach(CoprocessorMonitor& model) override {
        model_ = &model;
        model.add_observer(*this);
    }

    void issued(const Issue& issue) override {
        if (issue.cycle > end_) return;
        if (issue.d_after != nullptr) results_[issue.written] = from_words(issue.d_after, issue.words);
        if (issue.op.opcode != Opcode::mul) return;
        if (seen_ == products_before_stretch) {
            begin_ = issue.cycle;
            stretch_.usage = model_->issued_usage(begin_);
        } else if (seen_ == products_before_stretch + products_) {
            end_ = issue.cycle;
            const std::vector<Usage> at_end = model_->issued_usage(end_);
            for (std::size_t i = 0; i < at_end.size(); ++i)
                stretch_.usage[i].activity = at_end[i].activity + stretch_.usage[i].activity.times(-1);
        }
        ++seen_;
    }

    void follow(Cycles begin, Cycles end, bool /*interrupt*/, const BusAccess* access) override {
        try {
            for (Cycles cycle = begin; cycle < std::min(end, end_) && failure_.empty(); ++cycle) {
                if (idle_for_ >= recorded_idle_cycles && access == nullptr && cycle < begin_) break;
                record(cycle, access);
            }
        } catch (const RtlStopped& stop) {
            failure_ = "the RTL " + stop.description();
        }
        complete_ = end >= end_;
    }

    void record(Cycles cycle, const BusAccess* access) {
        const CoprocessorOutputs& outputs = driver_.settle(access);
        if (cycle == begin_) stretch_.stimulus.first_measured = stretch_.stimulus.cycles.size();
        Stimulus::Cycle& recorded = stretch_.stimulus.cycles.emplace_back();
        for (const Pin& pin : inputs_) pins_.note_change(pin, recorded);
        if (const auto result = results_.extract(cycle)) {
            if (!outputs.writes ||
                from_words(outputs.result.data(), outputs.result.size()) != result.mapped())
                failure_ = fmt::format("in cycle {}, the RTL does not write the model's result", cycle);
            recorded.expected = {{"trace_write_o", 1}, {"trace_data_o", result.mapped()}};
        }
        idle_for_ = outputs.busy || access != nullptr ? 0 : idle_for_ + 1;
        driver_.tick();
    }

    std::string origin_;
    CoprocessorDriver driver_;
    unsigned products_;
    const CoprocessorMonitor* model_ = nullptr;
    std::vector<Pin> inputs_;
    PinRecorder pins_;
    std::map<Cycles, BigInt> results_;  ///< the model's, by the cycle of their write
    std::uint64_t seen_ = 0;
    Cycles begin_ = never;
    Cycles end_ = never;
    Cycles idle_for_ = 0;
    bool complete_ = false;
    std::string failure_;
    Exercise stretch_;
};

class CoprocessorTrial final : public Trial {
public:
    explicit CoprocessorTrial(Job& job)
        : job_(job),
          rtl_(job.soc.rtl.coprocessor.value()),
          config_(job.soc.coprocessor),
          rom_(*job.build_rom()) {}

    std::string name() const override {
        const FaluConfig& falu = config_.machine.falu;
        return fmt::format("The coprocessor, with {} × {} on a prime of {} bits", falu.multipliers,
                           falu.multiplier.kind, bit_length(config_.prime));
    }

    GateDesign design() const override {
        RtlSources logic = coprocessor_sources(rtl_, config_, rom_);
        GateDesign design{"the coprocessor", logic.origin, logic.top, "clk_i", ""};
        design.memories = {"isovp_ram", "isovp_rom"};
        RtlSources memories = logic;
        memories.files.clear();
        for (const std::string& module : design.memories) {
            const auto file = std::find(logic.files.begin(), logic.files.end(), module + ".sv");
            if (file == logic.files.end())
                throw InputError("{}: the folder has no {}.sv; keep each memory in a file of that name",
                                 logic.origin, module);
            memories.files.push_back(*file);
            logic.files.erase(file);
        }
        design.text = preprocessed(logic);
        design.memory_text = preprocessed(memories);
        design.data_folder = rtl_.folder;
        if (rtl_.folder.empty()) {
            design.images = reference_data(config_, rom_);
            design.images.insert(rtl_.own_multiplier.begin(), rtl_.own_multiplier.end());
        }
        design.gates_clocks =
            logic.texts["isovp_settings.svh"].find("`define ISOVP_CLOCK_GATES") != std::string::npos;
        design.parts_by_module[design.top] = name_of(ModuleType::controller);
        for (const RtlPart& part : rtl_parts) design.parts_by_module[part.module] = name_of(part.type);
        return design;
    }

    std::vector<Usage> parts() const override {
        const FaluConfig& falu = config_.machine.falu;
        const Multiplier& multiplier = *job_.multiplier;
        const ControllerCircuit controller(config_, multiplier);
        std::vector<Usage> parts = {
            {{ModuleType::controller}, controller.structure(rom_), {}},
            {{ModuleType::rom}, memory_array(config_.rom_words, 8 * rom_word_bytes), {}},
            {{ModuleType::ram}, controller.operand_store(), {}},
            {{ModuleType::falu}, FaluCircuit(falu, multiplier).structure(), {}}};
        parts.insert(parts.end(), falu.multipliers,
                     {{ModuleType::multiplier}, multiplier.structure(), {}, falu.multiplier.stated});
        return parts;
    }

    std::string part_of(const std::string& signal) const override {
        for (const RtlPart& part : rtl_parts) {
            if (signal.find(part.instance) != std::string::npos) return name_of(part.type);
        }
        return name_of(ModuleType::controller);
    }

    double highest_mhz(const ClockLimits& limits) const override { return limits.logic_mhz; }

    std::optional<Exercise> exercise(const Netlist& netlist, unsigned products) const override {
        CoprocessorRtl rtl = rtl_;
        if (!rtl.checks_cycles) return std::nullopt;
        rtl.with_signals = true;
        StretchRecorder recorder(rtl, job_, rom_, netlist.inputs, products);
        job_.soc.rtl = {std::nullopt, std::nullopt, &recorder};
        job_.soc.coprocessor.count_toggles = false;
        Simulation(job_, {{}, {}, {}, {&recorder}}).run();
        job_.soc.rtl = {};
        if (stop_signal() != nullptr) throw Interrupted();
        Exercise result = recorder.result();
        result.products = products;
        result.description = fmt::format(
            "They are a stretch of {} after its first {} products, with the other operations in between.",
            job_.labels.workload, products_before_stretch);
        return result;
    }

private:
    Job& job_;
    CoprocessorRtl rtl_;
    const CoprocessorConfig& config_;
    RomImage rom_;
};

}  // namespace

std::unique_ptr<Trial> coprocessor_trial(Job& job) { return std::make_unique<CoprocessorTrial>(job); }

}  // namespace isovp
