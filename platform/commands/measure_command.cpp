#include "platform/commands/commands.h"
#include "platform/commands/rtl_reproduction.h"
#include "platform/commands/trace_output.h"
#include "platform/compiler/prime.h"
#include "platform/host/output_file.h"
#include "platform/host/outputs.h"
#include "platform/host/progress.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/rtl/bus_bench.h"
#include "platform/rtl/test_vectors.h"
#include "platform/scenario/loader.h"
#include "platform/scenario/scenario_job.h"
#include "platform/studies/measure/measurement_views.h"
#include "platform/views/findings.h"
#include "platform/views/json_report.h"
#include "platform/views/json_text.h"

namespace isovp {
namespace {

namespace json = boost::json;

constexpr unsigned default_vector_count = 256;

ScenarioJob measured_job(const MeasureOptions& options) {
    const Settings settings = load_settings(options.scenario, options.overrides);
    // A coprocessor's RTL holds the ROM of the scenario's own firmware, for which no other image can stand
    // in.
    ScenarioJob job = prepare_job(
        settings, settings.has("coprocessor.rtl") ? Purpose::inspect_image : purpose_for_figures(settings));
    if ((options.vector_count || options.vector_seed) && !options.vectors && !job.soc.rtl.any()) {
        throw InputError("{} is for --vectors, or for a scenario with RTL; add one of those",
                         options.vector_count ? "--count" : "--seed");
    }
    if (options.vector_seed) job.seed = *options.vector_seed;
    if (job.soc.rtl.multiplier) job.soc.rtl.multiplier->seed = job.seed;
    if (job.soc.rtl.coprocessor) job.soc.rtl.coprocessor->seed = job.seed;
    if (options.vcd) expose_rtl_signals(job, Detail::full);
    return job;
}

/// The same operands, so that a failure comes in the same cycle.
std::vector<std::string> same_measurement(const MeasureOptions& options) {
    std::vector<std::string> words = scenario_command("measure", options);
    if (options.operands) words.insert(words.end(), {"--operands", *options.operands});
    if (options.vector_count) words.insert(words.end(), {"--count", std::to_string(*options.vector_count)});
    if (options.vector_seed) words.insert(words.end(), {"--seed", std::to_string(*options.vector_seed)});
    return words;
}

std::vector<BigInt> parse_operands(const std::string& text, const BigInt& prime) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos) {
        throw InputError("--operands {}: write two numbers with a comma between them, as in 3,0x10",
                         in_quotes(text));
    }
    std::vector<BigInt> operands;
    for (const std::string& part : {text.substr(0, comma), text.substr(comma + 1)}) {
        const BigInt& value = operands.emplace_back(routines::evaluate_integer({"--operands", part}));
        if (value < 0 || value >= prime)
            throw InputError("--operands: {} must be from 0 to p - 1", in_quotes(part));
    }
    return operands;
}

}  // namespace

int measure_command(const MeasureOptions& options) {
    const ScenarioJob job = measured_job(options);
    const VectorPlan plan{options.vector_count.value_or(default_vector_count), job.seed};
    const Clock clock(job.soc.coprocessor.frequency_mhz);
    const std::vector<BigInt> operands = options.operands
                                             ? parse_operands(*options.operands, job.soc.coprocessor.prime)
                                             : std::vector<BigInt>();
    Outputs outputs(job.settings.files);
    OutputFile* json_file = outputs.open("--json", options.json);
    OutputFile* vectors = outputs.open("--vectors", options.vectors);
    const auto trace =
        options.vcd ? open_trace(*options.vcd, outputs, job, job.trace.limits, Detail::full) : nullptr;

    RtlBlocks rtl(job.soc.rtl, {});
    const auto rom = job.soc.rtl.coprocessor ? job.build_rom() : nullptr;
    std::optional<BusBench> bus;
    if (rom) bus.emplace(rtl, job.soc.coprocessor, *rom, job.seed);
    FaluBench bench(rtl.with_multipliers(job.soc.coprocessor), trace ? &trace->writer() : nullptr);
    if (trace) rtl.connect(trace->writer());
    if (trace) trace->writer().choice().check();
    const Measurement measurement = bench.measure();
    json::object results;
    if (!operands.empty()) {
        const RawResults raw = bench.compute(operands[0], operands[1]);
        const auto plain = [&](const Element& element) {
            return to_hex(bench.representation().leave(element.data()));
        };
        results = {
            {"product", plain(raw.product)}, {"sum", plain(raw.sum)}, {"difference", plain(raw.difference)}};
    }
    const OperandStream stream =
        job.soc.rtl.any() ? test_operands(bench.multiplier(), plan) : OperandStream();
    Progress progress("Checking the RTL", stream.count);
    const auto next_operands = [&](Cycles now) {
        progress.advance();
        if (trace) trace->writer().flush(clock.time_of(now));
        return stream.next(now);
    };
    const OperandStream traced{stream.count, next_operands};
    RtlOutcome checked = bus ? bus->run(traced, bench.time()) : rtl.finish(traced);
    if (trace) {
        trace->writer().finish(std::max(bench.time(), clock.time_of(checked.end + 1)));
        if (trace->writer().cut_at())
            tell("Warning: The trace reached trace.max_mb; raise that, or set trace.signals.\n");
    }
    if (checked.failure) {
        const Status status = status_of(*checked.failure);
        checked.failure->message +=
            how_to_reproduce(same_measurement(options), checked.failure->stretch, clock);
        tell(fmt::format("isovp: {}: {}\n", name_of(status), checked.failure->message));
        if (json_file != nullptr) {
            json_file->write(json_text(json::object{{"schema", json_schema},
                                                    {"status", name_of(status)},
                                                    {"message", checked.failure->message},
                                                    {"config", config_json(job.settings)},
                                                    {"rtl", rtl_json(checked)}}));
        }
        outputs.commit();
        return static_cast<int>(status);
    }
    if (vectors != nullptr) {
        const Texts missed = write_test_vectors(*vectors, bench.multiplier(),
                                                job.soc.coprocessor.machine.falu.multiplier.kind, plan);
        if (!missed.empty() && !options.quiet)
            tell(fmt::format("Note: no directed vector needs the {}; this prime may never need that.\n",
                             joined(missed, ", or the ")));
    }
    if (!options.quiet) outputs.print(measurement_summary(job, measurement, results, checked));
    if (json_file != nullptr)
        json_file->write(json_text(measurement_json(job, measurement, results, checked)));
    outputs.commit();
    return 0;
}

}  // namespace isovp
