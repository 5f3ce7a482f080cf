#include "platform/rtl/multiplier_rtl.h"

#include <algorithm>

#include "platform/rtl/multiplier_driver.h"

namespace isovp {
namespace {

constexpr unsigned sample_count = 8;

/// It compares the module only with itself, since the run then finds a wrong result and can say where.
class TimingMeasurement {
public:
    explicit TimingMeasurement(MultiplierRtl& design) : design_(design) {}

    void run() {
        sample();
        design_.recovery = shortest_recovery();
        design_.interval = design_.latency + design_.recovery;
        const bool steady = std::all_of(samples_.begin(), samples_.end(), [&](const RtlProduct& sample) {
            return sample.done - sample.start == design_.latency;
        });
        if (!steady || design_.handshake == Handshake::reset_start) return;
        const Cycles interval =
            design_.handshake == Handshake::valid_ready ? streamed(1).value_or(never) : shortest_interval();
        design_.overlaps = interval < design_.latency;
        if (design_.overlaps) design_.interval = interval;
    }

private:
    void sample() {
        gmp_randclass random(gmp_randinit_mt);
        MultiplierDriver driver(design_, /*silent=*/true);
        for (RtlProduct& sample : samples_) {
            sample.a = to_element(random.get_z_range(design_.prime));
            sample.b = to_element(random.get_z_range(design_.prime));
            driver.run_alone(sample, driver.now() + MultiplierDriver::longest_idle);
            design_.latency = std::max(design_.latency, sample.done - sample.start);
        }
    }

    /// With that many cycles from each result to the next offer, the longest wait until the module starts.
    /// Nothing if it then goes wrong.
    std::optional<Cycles> in_turn(Cycles pause) const {
        try {
            MultiplierDriver driver(design_, /*silent=*/true);
            Cycles longest = pause;
            for (const RtlProduct& sample : samples_) {
                RtlProduct product = sample;
                const Cycles before = driver.now();
                driver.run_alone(product, before + pause);
                if (product.result != sample.result ||
                    product.done - product.start != sample.done - sample.start)
                    return std::nullopt;
                if (&sample != samples_.data()) longest = std::max(longest, product.start - before);
            }
            return longest;
        } catch (const RtlMistake&) {
            return std::nullopt;
        }
    }

    Cycles shortest_recovery() const {
        for (Cycles pause = 0; pause < MultiplierDriver::longest_idle; ++pause) {
            if (const std::optional<Cycles> recovery = in_turn(pause)) return *recovery;
        }
        return MultiplierDriver::longest_idle;
    }

    /// With an offer that many cycles after each start, the mean distance between starts once the pipeline is
    /// full. Nothing if a result is wrong, or takes longer than alone.
    std::optional<Cycles> streamed(Cycles interval) const {
        try {
            MultiplierDriver driver(design_, /*silent=*/true);
            Cycles last_start = 0;
            for (std::size_t i = 0; last_start < 2 * design_.latency; ++i)
                last_start = driver.run_overlapped(samples_[i % sample_count], last_start + interval);
            const Cycles full = last_start;
            for (const RtlProduct& sample : samples_)
                last_start = driver.run_overlapped(sample, last_start + interval);
            driver.drain();
            return divide_up<Cycles>(last_start - full, sample_count);
        } catch (const RtlMistake&) {
            return std::nullopt;
        }
    }

    /// By bisection: a module that works at one interval is taken to work at longer ones, as the run checks.
    Cycles shortest_interval() const {
        Cycles fails = 0;
        Cycles works = design_.latency;
        if (design_.recovery != 0) return never;
        while (works - fails > 1) {
            const Cycles middle = (fails + works) / 2;
            if (streamed(middle)) {
                works = middle;
            } else {
                fails = middle;
            }
        }
        return works;
    }

    MultiplierRtl& design_;
    std::array<RtlProduct, sample_count> samples_;
};

}  // namespace

std::string port_name(const MultiplierRtl& design, std::string_view role) {
    if (const auto given = design.ports.find(std::string(role)); given != design.ports.end())
        return given->second;
    const auto* known = std::find_if(port_roles.begin(), port_roles.end(),
                                     [&](const PortRole& port) { return port.role == role; });
    return std::string(known->default_name);
}

void measure_timing(MultiplierRtl& design) {
    try {
        if (design.handshake != Handshake::fixed) return TimingMeasurement(design).run();
        const MultiplierDriver checks_the_ports(design, /*silent=*/true);
        design.overlaps = design.interval < design.latency;
        design.recovery = design.overlaps ? 0 : design.interval - design.latency;
    } catch (const RtlMistake& mistake) {
        design.failure = {mistake.kind, fmt::format("while its timing was measured, the multiplier's RTL {}",
                                                    mistake.what())};
    }
}

}  // namespace isovp
