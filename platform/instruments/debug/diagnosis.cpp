#include "platform/debug/diagnosis.h"

#include <fmt/format.h>

#include "ip/core/spelling.h"
#include "platform/cpu/disassembler.h"
#include "platform/debug/unwinder.h"
#include "platform/report/findings.h"
#include "platform/soc/memory_map.h"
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

const Symbols& Diagnosis::symbols() {
    if (!symbols_) symbols_.emplace(soc_->job().firmware());
    return *symbols_;
}

CallStack Diagnosis::calls() { return call_stack(soc_->cpu(), symbols(), soc_->job().core.xlen); }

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
    if (!soc_->exit_code()) add_fault(report);
    name_what_is_missing(report);
}

void Diagnosis::add_fault(Report& report) {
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

// The firmware's own handler may have taken the trap. It may then have ended the run with a message of its
// own, or have skipped the instruction and passed with a wrong result.
void Diagnosis::name_what_is_missing(Report& report) {
    const Core& core = soc_->cpu().core();
    const bool passed = report.status == Status::passed;
    Texts extensions;
    Texts modes;
    for (const auto& [extension, pc] : core.missing_extensions()) {
        const std::string place = place_text(symbols().frames_at(pc).front());
        (extension->is_mode ? modes : extensions)
            .push_back(fmt::format("{} {}", extension->description, place));
    }
    if (!extensions.empty()) {
        const std::string note = fmt::format(
            "The firmware uses {}, which the CPU lacks; build it and its libraries with {}",
            joined(extensions, " and "),
            soc_->job().core.xlen == 32 ? "-march=rv32imac -mabi=ilp32" : "-march=rv64imac -mabi=lp64");
        if (passed) {
            report.warnings.push_back(note + ", unless its trap handler emulates these instructions.");
        } else {
            report.message += ". " + note;
        }
    }
    if (passed) return;
    if (!modes.empty()) {
        report.message +=
            fmt::format(". The firmware uses {}, but the CPU has only machine mode; remove that code",
                        joined(modes, " and "));
    }
    const std::optional<Trap>& trap = core.last_trap();
    if (!trap || !is_access_fault(trap->cause)) return;
    for (const AddressRange& device : memory_map::only_on_qemu) {
        if (!device.contains(trap->value)) continue;
        report.message +=
            fmt::format(". At {:#x} QEMU's virt board has its {}, which isovp lacks; remove that access",
                        trap->value, device.name);
    }
}

Report run_diagnosed(const Job& job) {
    Diagnosis diagnosis;
    Simulation::Observers observers;
    observers.instruments = {&diagnosis};
    return Simulation(job, observers).run();
}

}  // namespace isovp
