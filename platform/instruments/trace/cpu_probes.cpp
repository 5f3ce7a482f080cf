#include "platform/instruments/trace/cpu_probes.h"

#include "platform/instruments/trace/vcd_text.h"
#include "platform/run/run_view.h"

namespace isovp {

CpuProbes::CpuProbes(RunView& run, Sampler& sampler, ProbeListener& listener)
    : run_(run),
      symbols_(run.job().firmware()),
      interrupts_(run.cpu().architecture().interrupt_names.size()) {
    follow_regions(listener);
    std::vector<std::string> functions = {"?"};
    for (const Symbols::Function& function : symbols_.functions()) functions.push_back(function.name);
    if (const auto sampled =
            listener.declare(Signal::named("cpu", "sampled_function", Detail::overview, functions))) {
        sampler.listeners.emplace_back([this, &listener, signal = *sampled](const Interval& interval) {
            listener.set(signal, interval.before.time, function_code(interval.before.pc));
            return false;  // the tracer says how long samples are wanted
        });
    }

    const Clock& clock = run.cpu().clock();
    const auto add = [&](Probe& probe, const std::string& name, unsigned width) {
        return probe.connect(listener, clock, {"cpu", name, width, Detail::full, Signal::Form::bits});
    };
    bool wanted =
        function_.connect(listener, clock, Signal::named("cpu", "function", Detail::full, functions));
    wanted |= add(pc_, "pc", run.job().soc.core.register_bits);
    wanted |= add(word_, "instruction", 32);
    for (std::size_t i = 0; i < interrupts_.size(); ++i)
        shows_interrupts_ |= add(interrupts_[i], run.cpu().architecture().interrupt_names[i], 1);
    wanted |= add(trap_, "trap", 1);
    wanted |= add(cause_, "cause", 8);
    if (wanted || shows_interrupts_) run.cpu().core().add_observer(*this);
}

void CpuProbes::follow_regions(ProbeListener& listener) {
    const std::optional<unsigned> signal =
        listener.declare({"cpu", "region", 8 * vcd::text_letters, Detail::overview, Signal::Form::text});
    if (!signal) return;
    run_.on_region.emplace_back(
        [this, &listener, signal](const std::string& name, bool entered, Picoseconds time) {
            if (entered) {
                regions_.push_back(name);
            } else {
                regions_.pop_back();
            }
            listener.set_words(*signal, time, vcd::words_of(regions_.empty() ? "" : regions_.back()).data());
        });
}

void CpuProbes::release() { run_.cpu().core().remove_observer(*this); }

std::size_t CpuProbes::function_code(std::uint64_t pc) const {
    const Symbols::Function* function = symbols_.function_at(pc);
    return function == nullptr ? 0 : function - symbols_.functions().data() + 1;
}

void CpuProbes::before(const Instruction& instruction, Cycles now) {
    pc_.set(now, instruction.pc);
    word_.set(now, instruction.word);
    function_.set(now, function_code(instruction.pc));
    if (!shows_interrupts_) return;
    for (std::size_t i = 0; i < interrupts_.size(); ++i)
        interrupts_[i].set(now, run_.cpu().core().interrupt_pending(i) ? 1 : 0);
}

void CpuProbes::trapped(const TrapEvent& trap) {
    const Cycles now = run_.cpu().core().cycles();
    trap_.occupy(now, now + 1);
    cause_.set(now, trap.code);
}

}  // namespace isovp
