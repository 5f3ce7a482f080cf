#include "platform/studies/kat/checker.h"

#include <boost/json.hpp>

#include <algorithm>

#include "platform/host/signals.h"
#include "platform/host/worker.h"
#include "platform/instruments/debug/diagnosis.h"
#include "platform/scenario/scenario_job.h"
#include "platform/scenario/variables.h"

namespace isovp {
namespace {

namespace json = boost::json;

/// The exit code by which the firmware refuses an input, as opposed to failing.
constexpr unsigned refusal = 1;

void judge(Report& report, const KnownRun& run) {
    if (report.status == Status::stopped) return;
    if (run.refused && (report.status == Status::passed || report.firmware_exit_code == refusal)) {
        report.message = report.status == Status::passed ? "the firmware accepted an invalid input" : "";
        report.status = report.message.empty() ? Status::passed : Status::failed;
    }
    for (const auto& wrong : run.wrong_outputs) {
        if (report.status != Status::passed) return;
        const auto found = std::find_if(report.outputs.begin(), report.outputs.end(),
                                        [&](const auto& output) { return output.first == wrong.first; });
        if (found != report.outputs.end() && found->second != wrong.second) continue;
        report.status = Status::failed;
        report.message =
            wrong.first + (found == report.outputs.end() ? " is no output of this operation"
                                                         : " equals the value that the file lists as wrong");
    }
}

std::string simulate(const KnownRun& run, const Settings& settings, KnownRun::Values inputs) {
    inputs.insert(run.inputs.begin(), run.inputs.end());
    ScenarioJob job = prepare_job(with_operation(settings, run.operation, inputs, run.outputs, "kat"));
    if (!run.passed_to_next.empty()) job.variables.outputs.push_back(run.passed_to_next);
    Report report = run_diagnosed(job);
    judge(report, run);
    const bool passed_to_next = !run.passed_to_next.empty() && report.status == Status::passed;
    return json::serialize(json::array{static_cast<int>(report.status), report.message, report.time,
                                       passed_to_next ? hex_of(report.outputs.back().second) : ""});
}

Verdict check_known_answer(const KnownAnswer& answer, Settings settings) {
    if (!answer.algorithm.empty()) settings.assign("workload.algorithm", answer.algorithm, "kat");
    KnownRun::Values from_last_run;
    Verdict verdict{answer.name};
    for (const KnownRun& run : answer.runs) {
        const json::value result =
            json::parse(in_worker([&] { return simulate(run, settings, from_last_run); }));
        verdict.status = static_cast<Status>(result.at(0).to_number<int>());
        verdict.time_s += to_seconds(result.at(2).to_number<Picoseconds>());
        if (verdict.status != Status::passed) {
            verdict.message = run.operation + ": " + std::string(result.at(1).as_string());
            break;
        }
        from_last_run.clear();
        if (!run.passed_to_next.empty())
            from_last_run[run.passed_to_next] = bytes_of_hex(result.at(3).as_string()).value_or(Bytes());
    }
    return verdict;
}

}  // namespace

KatResults check_known_answers(const std::vector<KnownAnswer>& answers, const Settings& settings,
                               const std::function<void(const Verdict&)>& report) {
    KatResults results;
    const auto take = [&](const Verdict& verdict) {
        results.passed += verdict.status == Status::passed ? 1 : 0;
        results.failed += verdict.status == Status::failed ? 1 : 0;
        results.cases.push_back({{"name", verdict.name},
                                 {"status", name_of(verdict.status)},
                                 {"message", verdict.message},
                                 {"time_s", verdict.time_s}});
        report(verdict);
    };
    try {
        in_workers(
            "Checking known answers", answers.size(),
            [&](std::size_t number) {
                const Verdict verdict = check_known_answer(answers[number], settings);
                return json::serialize(
                    json::array{static_cast<int>(verdict.status), verdict.message, verdict.time_s});
            },
            [&](std::size_t number, const std::string& answer) {
                const json::value verdict = json::parse(answer);
                take({answers[number].name, static_cast<Status>(verdict.at(0).to_number<int>()),
                      std::string(verdict.at(1).as_string()), verdict.at(2).to_number<double>()});
            });
    } catch (const Interrupted& interruption) {
        take({answers[results.cases.size()].name, Status::stopped, interruption.what()});
    }
    if (results.passed != answers.size())
        results.status = results.failed != 0 ? Status::failed : Status::stopped;
    return results;
}

}  // namespace isovp
