#include "platform/run/simulation.h"

#include <algorithm>
#include <utility>

#include "platform/host/progress.h"
#include "platform/host/signals.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/rtl/bus_bench.h"
#include "platform/run/assessment.h"
#include "platform/run/cpu_usage.h"
#include "platform/run/mark_meter.h"
#include "platform/run/regions.h"
#include "platform/soc/soc.h"

namespace isovp {
namespace {

/// Between two slices of this many cycles, instruments and signals are looked at.
constexpr Cycles slice_cycles = 1 << 17;
/// RTL takes the host far longer.
constexpr Cycles rtl_slice_cycles = 1 << 12;
constexpr std::size_t longest_region_text = 4096;
constexpr std::size_t longest_console_line = 200;

/// The codes of <isovp.h>.
enum Hint { region_begin = 1, region_end = 2 };

}  // namespace

class Simulation::Run final : private RunView {
public:
    Run(const Job& job, Observers observers)
        : job_(job),
          observers_(std::move(observers)),
          rom_(job.image && job.has_coprocessor() ? job.build_rom() : nullptr),
          corner_cases_(rom_ ? try_corner_cases(job.soc.rtl, job.soc.coprocessor, *rom_) : RtlOutcome()),
          soc_(
              "soc", job.soc, job.firmware(), job.variables.writes, rom_.get(),
              [this](char c) { on_output(observers_.console, c); },
              [this](char c) { on_output(observers_.errors, c); }),
          meter_(job, soc_),
          marks_(job, soc_, meter_,
                 [this](Picoseconds passed, const Totals& totals) { regions_.count_mark(passed, totals); }) {
        soc_.cpu().on_hint = [this](std::int32_t code, std::uint64_t value) { on_hint(code, value); };
        if (rom_) coprocessor()->on_misuse([this](const Misuse& misuse) { note_misuse(misuse); });
        std::stable_sort(observers_.instruments.begin(), observers_.instruments.end(),
                         [](const Instrument* a, const Instrument* b) { return a->stage() < b->stage(); });
    }

    Report run() {
        for (Instrument* instrument : observers_.instruments) instrument->attach(*this);
        has_users_code() ? expect_users_code() : promise_orderly_stop();
        drive();
        std::optional<RtlOutcome> rtl = finish_rtl();
        const Cpu& cpu = soc_.cpu();
        Report result =
            report(cut_sleep_cycles_ == 0 ? soc_.time()
                                          : cpu.clock().time_of(cpu.core().cycles() - cut_sleep_cycles_));
        result.rtl = std::move(rtl);
        judge(result);
        promise_orderly_stop();
        for (Instrument* instrument : observers_.instruments) instrument->finish(result);
        return result;
    }

    bool has_users_code() const { return !job_.soc.devices.empty() || job_.soc.rtl.any(); }

private:
    const Job& job() const override { return job_; }
    Cpu& cpu() override { return soc_.cpu(); }
    CoprocessorMonitor* coprocessor() override { return rom_ ? &soc_.coprocessor()->monitor() : nullptr; }
    Meter& meter() override { return meter_; }
    void connect(ProbeListener& listener) override { soc_.connect(listener); }
    Picoseconds time() const override { return soc_.time(); }
    // A user's device may access the coprocessor at its next event, so that must not lie behind.
    void advance(Picoseconds time) override {
        soc_.advance(soc_.user_devices() != nullptr ? std::min(time, next_kernel_event()) : time);
    }
    bool firmware_has_exited() override { return soc_.exit_code().has_value(); }
    std::optional<EarlyEnd> early_end() const override { return early_end_; }
    const std::vector<AddressRange>& mapped() const override { return soc_.mapped(); }

    std::vector<std::string> interrupting_devices() override {
        std::vector<std::string> names;
        if (soc_.user_devices() != nullptr) names = soc_.user_devices()->interrupting();
        Accelerator* accelerator = soc_.coprocessor();
        if (accelerator != nullptr && accelerator->interrupt_from(time()) <= time())
            names.emplace_back("coprocessor");
        return names;
    }

    void on_dma_write(std::function<void(std::uint64_t address, unsigned size)> listener) override {
        soc_.on_dma_write(listener);
    }

    void reset() override {
        while (regions_.any_open()) on_hint(region_end, 0);
        soc_.reset();
    }

    void drive() {
        const double limit_s = job_.max_time_s;
        const Picoseconds limit = to_picoseconds(limit_s);
        const Picoseconds quantum = to_picoseconds(job_.quantum_us * 1e-6);
        const Cycles cycles = soc_.rtl() != nullptr ? rtl_slice_cycles : slice_cycles;
        const Picoseconds slice = std::min(soc_.cpu().clock().time_of(cycles),
                                           Clock(job_.soc.coprocessor.frequency_mhz).time_of(cycles));
        tlm::tlm_global_quantum::instance().set(to_kernel_time(std::min(quantum, slice)));
        soc_.end_at(limit);
        Progress progress("Simulating");
        progress.detail = [this] {
            return fmt::format("{:.6f} s {}", to_seconds(kernel_time()), regions_.current_name());
        };
        Picoseconds signal_end = never;
        for (Picoseconds idle_until = 0; stop_reason_.empty() && !rtl_has_failed();) {
            soc_.run_kernel(
                std::min({std::max(kernel_time() + shortened(slice), idle_until), limit, signal_end}) -
                kernel_time());
            if (soc_.rtl() != nullptr) soc_.advance(kernel_time());  // a trace needs the RTL's signals now
            for (Instrument* instrument : observers_.instruments) {
                if (std::string reason = instrument->poll(); !reason.empty())
                    stop_reason_ = std::move(reason);
            }
            if (soc_.cpu().core().halted()) return;
            idle_until = soc_.advance(kernel_time(), /*may_lag=*/true) && may_skip_sleep()
                             ? soc_.cpu().local_time()
                             : 0;
            if (observers_.between_slices) observers_.between_slices();
            Progress::refresh();

            if (kernel_time() >= limit) {
                stop_reason_ = fmt::format(
                    "the time limit of {} s was reached; raise simulation.max_time_s to go on", limit_s);
                early_end_ = EarlyEnd::time_limit;
            } else if (const char* signal = stop_signal()) {
                if (signal_end == never) signal_end = begin_ending(quantum, slice);
                if (kernel_time() < signal_end && !(has_users_code() && stop_is_overdue())) continue;
                early_end_ = EarlyEnd::signal;
                stop_reason_ = fmt::format("interrupted by {}", signal);
                cut_sleep_at(kernel_time() + quantum + slice);
            }
        }
    }

    /// After a stop signal, a CPU that is running goes on for a moment, so that the diagnosis sees what it
    /// does. Returns the time at which that ends.
    Picoseconds begin_ending(Picoseconds quantum, Picoseconds slice) {
        Cpu& cpu = soc_.cpu();
        if (cpu.local_time() < kernel_time() || cpu.local_time() > kernel_time() + quantum + slice)
            return kernel_time();
        cpu.begin_ending();
        return cpu.local_time() + std::min(slice, cpu.clock().duration_of(Cpu::ending_cycles));
    }

    bool rtl_has_failed() { return soc_.rtl() != nullptr && soc_.rtl()->failed(); }

    std::optional<RtlOutcome> finish_rtl() {
        if (soc_.rtl() == nullptr) return std::nullopt;
        if (cut_sleep_cycles_ == 0) soc_.advance(soc_.time());
        RtlOutcome outcome = soc_.rtl()->finish();
        outcome.corner_cases += corner_cases_.corner_cases;
        if (!outcome.failure) outcome.failure = corner_cases_.failure;
        return outcome;
    }

    Picoseconds shortened(Picoseconds slice) const {
        for (const Instrument* instrument : observers_.instruments)
            slice = std::min(slice, instrument->longest_slice());
        return slice;
    }

    bool may_skip_sleep() const {
        return std::none_of(observers_.instruments.begin(), observers_.instruments.end(),
                            [](const Instrument* instrument) { return instrument->needs_slices(); });
    }

    /// After a stop signal, this shortens the CPU's last sleep so that it ends at `time`. A sleep can take
    /// the CPU far ahead, and the coprocessor and the instruments would need long to catch up.
    void cut_sleep_at(Picoseconds time) {
        const CoreCounters core = soc_.cpu().core().counters();
        const Cycles cycle = soc_.cpu().clock().cycle_at(time);
        if (core.cycles > cycle && core.cycles - cycle <= core.asleep)
            cut_sleep_cycles_ = core.cycles - cycle;
    }

    void on_output(const std::function<void(char)>& observer, char c) {
        if (observer) observer(c);
        if (c == '\n' || c == '\r') {
            line_ended_ = true;
            return;
        }
        if (std::exchange(line_ended_, false)) last_line_.clear();
        if (last_line_.size() < longest_console_line) last_line_ += c;
    }

    void note_misuse(const Misuse& misuse) {
        const bool gives_wrong_value = misuse.kind == "never_written" || misuse.kind == "not_reduced";
        if (gives_wrong_value && wrong_value_.empty()) wrong_value_ = misuse.message;
        for (const auto& listener : on_misuse) listener(misuse);
    }

    void on_hint(std::int32_t code, std::uint64_t value) {
        if (code != region_begin && code != region_end) return;
        const bool entered = code == region_begin;
        const std::string left = regions_.current_name();
        stop_reason_ = entered ? regions_.begin(text_at(value)) : regions_.end();
        if (!stop_reason_.empty()) return soc_.cpu().core().halt();
        const Picoseconds now = soc_.cpu().local_time();
        marks_.add_mark(now);
        const std::string name = entered ? regions_.current_name() : left;
        for (const auto& listener : on_region) listener(name, entered, now);
    }

    std::string text_at(std::uint64_t address) {
        std::string text;
        char c = 0;
        while (text.size() < longest_region_text && soc_.cpu().peek(address++, &c, 1) && c != 0) text += c;
        return text;
    }

    std::vector<Region> finish_regions(Picoseconds time) {
        while (regions_.any_open()) {
            regions_.end();
            marks_.add_last_mark(time);
        }
        marks_.flush(time);
        return regions_.all();
    }

    std::optional<double> changed_cpu_mhz() {
        const Clock& clock = soc_.cpu().clock();
        if (clock.period() == Clock(job_.soc.cpu_frequency_mhz).period()) return std::nullopt;
        return clock.frequency_mhz();
    }

    MemoryUse memory_use() const {
        if (!rom_) return {};
        const CoprocessorConfig& config = job_.soc.coprocessor;
        const unsigned scratch_slots = config.ram_slots - rom_->scratch_base;
        return {config.rom_words, static_cast<unsigned>(rom_->bytes.size() / rom_word_bytes),
                config.ram_slots, job_.firmware().slots + scratch_slots};
    }

    Report report(Picoseconds time) {
        CoreCounters core = soc_.cpu().core().counters();
        core.cycles -= cut_sleep_cycles_;
        core.asleep -= cut_sleep_cycles_;
        Report result;
        result.time = time;
        result.cpu_cycles = soc_.cpu().clock().cycle_at(time);
        result.cpu_stall_cycles = core.stalled + (result.cpu_cycles - core.cycles);
        result.cpu_sleep_cycles = core.asleep;
        result.changed_cpu_mhz = changed_cpu_mhz();
        result.instructions = core.instructions();
        for (std::size_t i = 0; i < instruction_class_count; ++i) {
            const double energy_j =
                instruction_energy_j(job_.soc.core, static_cast<InstructionClass>(i), job_.technology);
            result.instruction_classes.push_back({instruction_class_names[i], core.by_class[i],
                                                  energy_j * static_cast<double>(core.by_class[i])});
        }
        if (job_.soc.core.vector) result.vector = VectorUse{job_.soc.core.vector->lanes, core.vector};
        result.code_bytes = job_.firmware().code_bytes;
        result.stack_bytes = soc_.cpu().core().stack_bytes();
        result.communication = meter_.communication_time();
        result.coprocessor = meter_.coprocessor_counters(time);
        result.memories = memory_use();
        result.bottleneck =
            find_bottleneck(result.coprocessor, job_.soc.coprocessor.machine, *job_.multiplier);
        result.energy = meter_.energy(time);
        result.area = area_by_module(meter_.usage(time), job_.technology);
        result.rom = rom_;
        result.warnings = job_.warnings;
        if (rom_) result.warnings.insert(result.warnings.end(), rom_->warnings.begin(), rom_->warnings.end());
        result.warnings.insert(result.warnings.end(), soc_.warnings().begin(), soc_.warnings().end());
        result.regions = finish_regions(time);
        assess_design(result, job_);
        return result;
    }

    Bytes read(const std::string& name) {
        const Image::Variable& variable = job_.firmware().variables.at(name);
        std::uint64_t size = variable.initial.size();
        if (const Image::Variable* length = job_.firmware().length_of(name)) {
            std::uint64_t stated = 0;
            soc_.cpu().peek(length->run_address, &stated, std::min(length->initial.size(), sizeof stated));
            size = std::min(size, stated);
        }
        Bytes bytes(size);
        if (size != 0) soc_.cpu().peek(variable.run_address, bytes.data(), bytes.size());
        return bytes;
    }

    /// One that gave a wrong value, or an error after which the coprocessor has ignored all commands.
    std::string fatal_misuse() {
        const Fault error = rom_ ? coprocessor()->queue().fault() : Fault::none;
        if (!wrong_value_.empty() || error == Fault::none) return wrong_value_;
        return fmt::format(
            "the firmware exited with 0, but the coprocessor has stopped at an error: {}; if that is meant, "
            "reset it before the exit",
            fault_kinds[static_cast<unsigned>(error)].description);
    }

    void judge(Report& result) {
        if (result.rtl && result.rtl->failure) {
            result.status = status_of(*result.rtl->failure);
            result.message = result.rtl->failure->message;
            return;
        }
        const std::optional<unsigned> exit_code = soc_.exit_code();
        if (!exit_code) {
            const std::optional<CoreFault>& fault = soc_.cpu().core().fault();
            result.status = Status::stopped;
            result.message = fault ? fault->message : stop_reason_;
            return;
        }
        for (const std::string& name : job_.variables.outputs) {
            if (*exit_code == 0 || job_.firmware().manifest.verdicts.count(name) != 0)
                result.outputs.emplace_back(name, read(name));
        }
        if (*exit_code != 0) {
            result.status = Status::failed;
            result.firmware_exit_code = *exit_code;
            result.message = fmt::format("the firmware exited with {}{}{}", *exit_code,
                                         last_line_.empty() ? "" : ": ", printable(last_line_));
            return;
        }
        std::vector<std::string> differences;
        if (std::string misuse = fatal_misuse(); !misuse.empty()) differences.push_back(std::move(misuse));
        for (const auto& [name, expected] : job_.variables.expected) {
            const Bytes found = read(name);
            if (found.size() != expected.size()) {
                differences.push_back(
                    fmt::format("{} has {} bytes, not the expected {}", name, found.size(), expected.size()));
                continue;
            }
            const auto [mine, theirs] = std::mismatch(found.begin(), found.end(), expected.begin());
            if (mine == found.end()) continue;
            differences.push_back(
                fmt::format("{} differs from the expected value at byte {}: it is {:02x}, not {:02x}", name,
                            mine - found.begin(), *mine, *theirs));
        }
        result.status = differences.empty() ? Status::passed : Status::failed;
        result.message = joined(differences, "; ");
    }

    const Job& job_;
    Observers observers_;
    std::shared_ptr<const RomImage> rom_;
    RtlOutcome corner_cases_;  ///< they run in a worker, which must start before this process elaborates
    Soc soc_;
    Meter meter_;
    Regions regions_;
    MarkMeter marks_;
    std::string stop_reason_;
    std::string wrong_value_;  ///< the first misuse that gave one
    std::optional<EarlyEnd> early_end_;
    std::string last_line_;
    bool line_ended_ = false;
    Cycles cut_sleep_cycles_ = 0;  ///< what `cut_sleep_at` took from the CPU's last sleep
};

Simulation::Simulation(const Job& job, Observers observers)
    : run_(std::make_unique<Run>(job, std::move(observers))) {}

Simulation::~Simulation() {
    if (!run_->has_users_code()) return;
    expect_users_code();
    run_.reset();
    promise_orderly_stop();
}

Report Simulation::run() { return run_->run(); }

}  // namespace isovp
