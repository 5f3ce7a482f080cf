#include "platform/trace/cpu_probes.h"

#include "platform/soc/soc.h"
#include "platform/trace/vcd_text.h"

namespace isovp {
namespace {

constexpr unsigned mip = 0x344;

/// In the order of their priority.
constexpr std::array interrupt_names = {"external_interrupt", "software_interrupt", "timer_interrupt"};

}  // namespace

CpuProbes::CpuProbes(Soc& soc, Sampler& sampler, ProbeListener& listener)
    : soc_(soc), symbols_(soc.job().firmware()) {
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

    const Clock& clock = soc.cpu().clock();
    const auto add = [&](Probe& probe, const char* name, unsigned width) {
        return probe.connect(listener, clock, {"cpu", name, width, Detail::full, Signal::Form::bits});
    };
    bool wanted =
        function_.connect(listener, clock, Signal::named("cpu", "function", Detail::full, functions));
    wanted |= add(pc_, "pc", soc.job().core.xlen);
    wanted |= add(word_, "instruction", 32);
    for (std::size_t i = 0; i < interrupts_.size(); ++i)
        shows_interrupts_ |= add(interrupts_[i], interrupt_names[i], 1);
    wanted |= add(trap_, "trap", 1);
    wanted |= add(cause_, "cause", 8);
    if (wanted || shows_interrupts_) soc.cpu().core().add_observer(*this);
}

void CpuProbes::follow_regions(ProbeListener& listener) {
    const std::optional<unsigned> signal =
        listener.declare({"cpu", "region", 8 * vcd::text_letters, Detail::overview, Signal::Form::text});
    if (!signal) return;
    soc_.on_region.emplace_back(
        [this, &listener, signal](const std::string& name, bool entered, Picoseconds time) {
            entered ? regions_.push_back(name) : regions_.pop_back();
            listener.set_words(*signal, time, vcd::words_of(regions_.empty() ? "" : regions_.back()).data());
        });
}

void CpuProbes::release() { soc_.cpu().core().remove_observer(*this); }

std::size_t CpuProbes::function_code(std::uint64_t pc) const {
    const Symbols::Function* function = symbols_.function_at(pc);
    return function == nullptr ? 0 : function - symbols_.functions().data() + 1;
}

void CpuProbes::before(const Instruction& instruction, Cycles now) {
    pc_.set(now, instruction.pc);
    word_.set(now, instruction.word);
    function_.set(now, function_code(instruction.pc));
    if (!shows_interrupts_) return;
    const std::uint64_t pending = soc_.cpu().core().read_csr(mip).value_or(0);
    for (std::size_t i = 0; i < interrupts_.size(); ++i)
        interrupts_[i].set(now, pending >> static_cast<unsigned>(interrupts_by_priority[i]) & 1);
}

void CpuProbes::trapped(const Trap& trap) {
    const Cycles now = soc_.cpu().core().cycles();
    trap_.occupy(now, now + 1);
    cause_.set(now, static_cast<unsigned>(trap.cause));
}

}  // namespace isovp
