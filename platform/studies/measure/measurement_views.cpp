#include "platform/studies/measure/measurement_views.h"

#include <boost/json/value_from.hpp>

#include "platform/studies/measure/pipeline_diagram.h"
#include "platform/views/findings.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"
#include "platform/views/summary.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

namespace json = boost::json;

json::object unit_json(const UnitMeasurement& unit) {
    return {{"latency", unit.latency}, {"interval", unit.interval}, {"utilisation", unit.utilisation}};
}

json::array pipeline_json(const std::vector<TracedProduct>& products) {
    json::array result;
    for (const auto& [multiplier, reservation, phases] : products) {
        json::array stretches;
        for (const Phase& phase : phases)
            stretches.push_back({{"name", phase.name}, {"begin", phase.begin}, {"end", phase.end}});
        result.push_back({{"multiplier", multiplier},
                          {"start", reservation.start},
                          {"done", reservation.done},
                          {"phases", stretches}});
    }
    return result;
}

}  // namespace

std::string measurement_summary(const Job& job, const Measurement& measurement, const json::object& results,
                                const RtlOutcome& checked) {
    const double mhz = job.soc.coprocessor.frequency_mhz;
    TextTable units("lrrrr");
    units.add({"", "latency", "interval", "utilisation", "time each"});
    for (const auto& [name, unit] :
         {std::pair("multiply", measurement.multiply), std::pair("add", measurement.add)}) {
        units.add({name, with_commas(unit.latency), fmt::format("{:.5g}", unit.interval),
                   percent(unit.utilisation), with_prefix(unit.interval / (mhz * 1e6), "s")});
    }
    TextTable facts("ll");
    for (const ModuleArea& area : area_by_module(measurement.usage, job.technology))
        facts.add({area.module.type == ModuleType::falu ? "adders" : "multipliers", area_text(area)});
    facts.add(
        {"clock",
         fmt::format("{:.5g} MHz; in {}, an estimated {:.5g} MHz at most, or {:.5g} for a multiplier alone",
                     mhz, job.labels.technology, job.clock_limits.coprocessor_mhz,
                     job.clock_limits.multiplier_mhz)});
    if (job.soc.rtl.any()) facts.add({"RTL", rtl_text(checked)});
    for (const json::key_value_pair& result : results)
        facts.add({result.key(), result.value().get_string().c_str()});
    return fmt::format(
        "{} × {} on a prime of {} bits\n\n{}\n{}\n{}", job.soc.coprocessor.machine.falu.multipliers,
        job.soc.coprocessor.machine.falu.multiplier.kind, bit_length(job.soc.coprocessor.prime), units.text(),
        facts.text(), pipeline_diagram(measurement.first_products));
}

json::object measurement_json(const ScenarioJob& job, const Measurement& measurement,
                              const json::object& results, const RtlOutcome& checked) {
    json::object report = {{"schema", report_schema},
                           {"config", config_json(job.settings)},
                           {"multiply", unit_json(measurement.multiply)},
                           {"add", unit_json(measurement.add)},
                           {"area", area_json(area_by_module(measurement.usage, job.technology))},
                           {"max_frequency_mhz", job.clock_limits.coprocessor_mhz},
                           {"multiplier_max_frequency_mhz", job.clock_limits.multiplier_mhz},
                           {"pipeline", pipeline_json(measurement.first_products)},
                           {"notes", json::value_from(job.warnings)}};
    if (job.soc.rtl.any()) report["rtl"] = rtl_json(checked);
    if (!results.empty()) report["result"] = results;
    return report;
}

}  // namespace isovp
