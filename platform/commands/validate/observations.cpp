#include "platform/validation/observations.h"

#include <sstream>

#include "ip/core/spelling.h"
#include "platform/host/child_process.h"
#include "platform/host/signals.h"
#include "platform/measure/falu_bench.h"
#include "platform/scenario/loader.h"
#include "platform/soc/simulation.h"

namespace isovp {
namespace {

using Figures = Observations::Figures;

Figures from_child(const std::function<Figures()>& work) {
    std::istringstream lines(in_child_process([&] {
        std::string text;
        for (const auto& [name, value] : work()) text += fmt::format("{} {}\n", name, value);
        return text;
    }));
    Figures figures;
    for (std::string name; lines >> name;) lines >> figures[name];
    return figures;
}

template <class Number>
double real(Number value) {
    return static_cast<double>(value);
}

Figures measure(const std::string& scenario) {
    const Job job = prepare_job(load_settings(scenario, {}), Purpose::inspect);
    const Measurement measurement = FaluBench(job.coprocessor, nullptr).measure();
    const ModuleArea area = area_by_module(measurement.usage).back();
    const unsigned ways = job.settings.has("multiplier.ways") ? job.settings.count("multiplier.ways") : 1;
    return {{"latency", real(measurement.multiply.latency)},
            {"interval", measurement.multiply.interval},
            {"dsp", real(area.dsp)},
            {"flip_flops", real(area.flip_flops)},
            {"luts", real(area.luts)},
            {"max_mhz", job.max_frequency_mhz},
            {"batch_latency", real(measurement.first_products.at(ways - 1).reservation.done)}};
}

Figures simulate(const std::string& scenario, const Texts& overrides) {
    const Job job = prepare_job(load_settings(scenario, overrides));
    const Report report = Simulation(job, {}).run();
    if (report.status != Status::passed && stop_signal() == nullptr)
        throw std::logic_error(scenario + ": " + report.message);
    Figures figures = {{"additions", real(report.coprocessor.count(FieldOperation::add) +
                                          report.coprocessor.count(FieldOperation::sub))}};
    figures["communication"] = share(report.communication, report.time);
    for (const Region& region : report.regions) {
        figures[region.name + ".cycles"] = real(region.totals.coprocessor_cycles);
        figures[region.name + ".time_s"] = to_seconds(region.totals.time);
        figures[region.name + ".products"] = real(region.totals.products);
    }
    return figures;
}

}  // namespace

const Figures& Observations::unit(const std::string& scenario) {
    Figures& figures = known_[scenario];
    if (figures.empty()) figures = from_child([&] { return measure(scenario); });
    return figures;
}

const Figures& Observations::run(const std::string& scenario, const std::vector<std::string>& overrides,
                                 unsigned seeds) {
    Figures& mean = known_[fmt::format("{} {} {}", scenario, joined(overrides), seeds)];
    if (!mean.empty()) return mean;
    for (unsigned seed = 1; seed <= seeds; ++seed) {
        Texts settings = overrides;
        settings.push_back(fmt::format("workload.seed={}", seed));
        for (const auto& [name, value] : from_child([&] { return simulate(scenario, settings); }))
            mean[name] += value / seeds;
    }
    return mean;
}

}  // namespace isovp
