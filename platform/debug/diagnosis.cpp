#include "platform/debug/diagnosis.h"

#include "platform/cpu/disassembler.h"
#include "platform/debug/unwinder.h"
#include "platform/report/findings.h"
#include "platform/soc/simulation.h"
#include "platform/soc/soc.h"

namespace isovp {
namespace {

constexpr std::size_t max_places = 20;
constexpr std::size_t shown_instructions = 8;

/// Finding a place takes the host a while, so a driver that goes wrong in a loop is followed only this far.
constexpr std::uint64_t max_findings = 2000;

}  // namespace

void Diagnosis::attach(Soc& soc) {
    soc_ = &soc;
    if (soc.coprocessor() == nullptr) return;
    soc.coprocessor()->controller().on_misuse([this, seen = std::uint64_t{0}](const Misuse& misuse) mutable {
        if (seen++ < max_findings) add_misuse(misuse.kind, misuse.message);
    });
}

CallStack Diagnosis::calls() {
    if (!symbols_) symbols_.emplace(soc_->job().firmware());
    return call_stack(soc_->cpu(), *symbols_, soc_->job().core.xlen);
}

void Diagnosis::add_misuse(std::string_view kind, const std::string& message) {
    Finding finding{std::string(kind), message, calls()};
    const std::string place = place_text(finding.origin());
    for (Finding& known : misuse_) {
        if (known.kind != kind || place_text(known.origin()) != place) continue;
        ++known.count;
        return;
    }
    if (misuse_.size() < max_places) misuse_.push_back(std::move(finding));
}

void Diagnosis::finish(Report& report) {
    report.misuse = misuse_;
    const Core& core = soc_->cpu().core();
    const std::optional<CoreFault>& fault = core.fault();
    if (!fault) return;
    const Finding finding{fault->kind, fault->message, calls()};
    if (!finding.origin().function.empty()) report.message += "; " + place_text(finding.origin());
    report.fault = finding;
    for (const Instruction& instruction : core.history(shown_instructions))
        report.last_instructions.push_back(listing_line(instruction));
    if (fault->culprit) report.last_instructions.push_back(listing_line(*fault->culprit) + "    <- fails");
}

Report run_diagnosed(const Job& job) {
    Diagnosis diagnosis;
    Simulation::Observers observers;
    observers.instruments = {&diagnosis};
    return Simulation(job, observers).run();
}

}  // namespace isovp
