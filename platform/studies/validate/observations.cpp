#include "platform/studies/validate/observations.h"

#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>

#include <memory>
#include <set>

#include "platform/host/signals.h"
#include "platform/host/text/text.h"
#include "platform/host/worker.h"
#include "platform/run/simulation.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "platform/studies/measure/falu_bench.h"
#include "platform/views/json_input.h"

namespace isovp {
namespace {

using Figures = std::map<std::string, double>;

std::string as_text(const Figures& figures) {
    return boost::json::serialize(boost::json::value_from(figures));
}
Figures figures_in(const std::string& text) { return boost::json::value_to<Figures>(json_or_null(text)); }

template <class Number>
double real(Number value) {
    return static_cast<double>(value);
}

Figures measure(const Job& job) {
    const Measurement measurement = FaluBench(job.soc.coprocessor, nullptr).measure();
    const ModuleArea area = area_by_module(measurement.usage, job.technology).back();
    const Parameters& parameters = job.soc.coprocessor.machine.falu.multiplier.parameters;
    const unsigned ways = parameters.count("ways") != 0 ? parameters.at("ways") : 1;
    return {{"latency", real(measurement.multiply.latency)},
            {"interval", measurement.multiply.interval},
            {"dsp", real(area.dsp)},
            {"flip_flops", real(area.flip_flops)},
            {"luts", real(area.luts)},
            {"max_mhz", job.clock_limits.multiplier_mhz},
            {"batch_latency", real(measurement.first_products.at(ways - 1).reservation.done)}};
}

Figures simulate(const Job& job) {
    const Report report = Simulation(job, {}).run();
    if (report.status != Status::passed && stop_signal() == nullptr)
        throw std::logic_error(job.labels.workload + ": " + report.message);
    Figures figures = {{"additions", real(report.coprocessor.count(FieldOperation::add) +
                                          report.coprocessor.count(FieldOperation::sub))}};
    figures["communication"] = share(report.communication, report.time);
    using M = ModuleType;
    const std::set accelerators = {M::controller, M::rom, M::ram, M::falu, M::multiplier, M::keccak};
    ModuleArea area;
    for (const ModuleArea& part : report.area) {
        if (accelerators.count(part.module.type) != 0) area.add(part);
    }
    figures.insert({{"luts", real(area.luts)},
                    {"flip_flops", real(area.flip_flops)},
                    {"dsp", real(area.dsp)},
                    {"bram36", area.bram36},
                    {"max_mhz", report.max_frequency_mhz}});
    for (const Region& region : report.regions) {
        figures[region.name + ".cycles"] = real(region.totals.coprocessor_cycles);
        figures[region.name + ".time_s"] = to_seconds(region.totals.time);
        figures[region.name + ".elapsed"] =
            to_seconds(region.totals.time) * 1e6 * job.soc.coprocessor.frequency_mhz;
        figures[region.name + ".cpu_cycles"] = real(region.totals.cpu_cycles);
        figures[region.name + ".energy_j"] = region.totals.energy_j;
        figures[region.name + ".products"] = real(region.totals.products);
    }
    return figures;
}

}  // namespace

const Observations::Figures& Observations::unit(const std::string& scenario) {
    const auto [entry, is_new] = known_.try_emplace(scenario);
    const auto work = [scenario] {
        return as_text(measure(prepare_job(load_settings(scenario, {}), Purpose::inspect)));
    };
    if (is_new) runs_.push_back({work, &entry->second, 1});
    return entry->second;
}

const Observations::Figures& Observations::run(const std::string& scenario,
                                               const std::vector<std::string>& overrides, unsigned seeds) {
    const std::string key = fmt::format("{} {} {}", scenario, joined(overrides), seeds);
    if (known_.count(key) != 0) return known_[key];
    const auto job_for = [scenario, overrides](unsigned seed) {
        Texts settings = overrides;
        settings.push_back(fmt::format("workload.seed={}", seed));
        return prepare_job(load_settings(scenario, settings));
    };
    // The first is prepared here, so that no worker builds firmware.
    const auto first = std::make_shared<const ScenarioJob>(job_for(1));
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        runs_.push_back({[=] { return as_text(seed == 1 ? simulate(*first) : simulate(job_for(seed))); },
                         &known_[key], seeds});
    }
    return known_[key];
}

void Observations::observe_all() {
    in_workers(
        "Running the published designs", runs_.size(),
        [&](std::size_t number) { return runs_[number].work(); },
        [&](std::size_t number, const std::string& answer) {
            const Run& run = runs_[number];
            for (const auto& [name, value] : figures_in(answer)) run.mean->values[name] += value / run.seeds;
        });
    runs_.clear();
}

}  // namespace isovp
