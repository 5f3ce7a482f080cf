#include "platform/instruments/trace/cpu_probes.h"

#include "platform/instruments/trace/vcd_text.h"
#include "platform/run/run_view.h"

namespace isovp {

CpuProbes::CpuProbes(RunView& run, TraceWindow& window, Sampler& sampler, VcdWriter& writer)
    : run_(run),
      window_(window),
      writer_(writer),
      symbols_(run.job().firmware()),
      interrupts_(run.cpu().architecture().interrupt_names.size()) {
    follow_regions();
    std::vector<std::string> functions = {"?"};
    for (const Symbols::Function& function : symbols_.functions()) functions.push_back(function.name);
    if (const auto sampled =
            writer_.declare(Signal::named("cpu", "sampled_function", Detail::overview, functions))) {
        sampler.listeners.emplace_back([this, signal = *sampled](const Interval& interval) {
            writer_.set(signal, interval.before.time, function_code(interval.before.pc));
            return false;  // the tracer says how long samples are wanted
        });
    }

    const Clock& clock = run.cpu().clock();
    const auto add = [&](Probe& probe, const std::string& name, unsigned width) {
        return probe.connect(writer_, clock, {"cpu", name, width, Detail::full, Signal::Form::bits});
    };
    bool wanted =
        function_.connect(writer_, clock, Signal::named("cpu", "function", Detail::full, functions));
    wanted |= add(pc_, "pc", run.job().soc.core.register_bits);
    wanted |= add(word_, "instruction", 32);
    for (std::size_t i = 0; i < interrupts_.size(); ++i) {
        if (add(interrupts_[i], run.cpu().architecture().interrupt_names[i], 1))
            interrupt_signals_.push_back(writer_.variables().size() - 1);
    }
    wanted |= add(trap_, "trap", 1);
    wanted |= add(cause_, "cause", 8);
    if (wanted || !interrupt_signals_.empty()) window.add_observer(*this);
}

void CpuProbes::follow_interrupts(Picoseconds known_from) {
    if (interrupt_signals_.empty()) return;
    for (const unsigned signal : interrupt_signals_) writer_.forget_before(signal, known_from);
    window_.observe_from_now(*this);
}

void CpuProbes::follow_regions() {
    const std::optional<unsigned> signal =
        writer_.declare({"cpu", "region", 8 * vcd::text_letters, Detail::overview, Signal::Form::text});
    if (!signal) return;
    run_.on_region.emplace_back([this, signal](const std::string& name, bool entered, Picoseconds time) {
        if (entered) {
            regions_.push_back(name);
        } else {
            regions_.pop_back();
        }
        writer_.set_words(*signal, time, vcd::words_of(regions_.empty() ? "" : regions_.back()).data());
    });
}

void CpuProbes::release() { window_.release(*this); }

std::size_t CpuProbes::function_code(std::uint64_t pc) const {
    const Symbols::Function* function = symbols_.function_at(pc);
    return function == nullptr ? 0 : function - symbols_.functions().data() + 1;
}

void CpuProbes::show(const Instruction& instruction, Cycles cycle) {
    pc_.set(cycle, instruction.pc);
    word_.set(cycle, instruction.word);
    function_.set(cycle, function_code(instruction.pc));
}

void CpuProbes::catch_up() {
    const Core& core = run_.cpu().core();
    const bool has_opened = window_.span().start <= run_.cpu().clock().time_of(shown_cycle_);
    if (shown_step_ && (has_opened || core.steps() <= *shown_step_ + 1)) return;
    if (const std::optional<Instruction> latest = core.latest_instruction()) show(*latest, shown_cycle_);
}

// The first instruction in a window also stands for the lines that the one just before has seen.
void CpuProbes::before(const Instruction& instruction, Cycles now) {
    constexpr Cycles longest_instruction = 64;
    if (run_.cpu().clock().time_of(now) > window_.span().stop) return release();
    const Core& core = run_.cpu().core();
    const bool follows_at_once =
        !shown_step_ &&
        run_.cpu().clock().time_of(now - std::min(now, longest_instruction)) <= window_.span().start;
    catch_up();
    shown_step_ = core.steps();
    show(instruction, shown_cycle_ = now);
    if (interrupt_signals_.empty()) return;
    for (std::size_t i = 0; i < interrupts_.size(); ++i)
        interrupts_[i].set(follows_at_once ? 0 : now, core.interrupt_pending(i) ? 1 : 0);
}

void CpuProbes::trapped(const TrapEvent& trap) {
    const Cycles now = run_.cpu().core().cycles();
    trap_.occupy(now, now + 1);
    cause_.set(now, trap.code);
}

}  // namespace isovp
