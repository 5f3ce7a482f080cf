#include "platform/instruments/leak/tvla.h"

#include <boost/json.hpp>

#include <random>

#include "platform/host/signals.h"
#include "platform/host/text/names.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/host/worker.h"
#include "platform/instruments/leak/power_recorder.h"
#include "platform/instruments/leak/welch.h"
#include "platform/run/simulation.h"

namespace isovp {
namespace {

namespace json = boost::json;
/// A run ended before its window did, so the assessment has not seen what it was asked to.
struct CutOff : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What one run tells of the firmware.
struct Survey {
    std::vector<Secret> secrets;
    std::vector<std::uint64_t> sources;
    std::vector<std::string> command_names;
};

class Assessment {
public:
    Assessment(Job& job, const TvlaPlan& plan)
        : job_(job),
          plan_(plan),
          symbols_(job_.firmware()),
          window_{opening(), plan.cycles},
          seed_(job_.seed) {
        if (job_.soc.rtl.coprocessor) job_.soc.rtl.coprocessor->gets_corner_cases = false;
    }

    TvlaResult run() {
        std::array halves = {WelchTest(2 * plan_.cycles), WelchTest(2 * plan_.cycles)};
        TvlaResult result;
        Survey fixed;
        try {
            fixed = survey();
            withdraw_given_secrets(fixed.secrets);
            reseed(1);
            const std::array<SecretChoice, 2> classes = choose_secrets(fixed.secrets, survey().secrets);
            const auto trace = [&](std::size_t number) {
                reseed(2 + number);
                SecretChoice choice = classes[plan_.fixed_only ? 0 : number % 2];
                choice.seed = seed_ + number;
                return record(choice, samples_as_text);
            };
            in_workers("Recording traces", plan_.traces, trace,
                       [&](std::size_t number, const std::string& answer) {
                           halves[number / 2 % 2].add(number % 2, samples_of(if_whole(answer)));
                           ++result.traces;
                       });
        } catch (const CutOff& reason) {
            result.cut_off = reason.what();
        } catch (const Interrupted& reason) {
            result.cut_off = reason.what();
        }
        constexpr unsigned fewest = 8;
        if (result.traces >= fewest) judge(halves, fixed, result);
        return result;
    }

private:
    std::optional<std::uint64_t> opening() const {
        if (!plan_.from) return std::nullopt;
        std::vector<std::string> names;
        for (const Symbols::Function& function : symbols_.functions()) {
            // A C++ function may be named by its symbol, or with or without its parameters.
            if (function.name == demangled(*plan_.from) || starts_with(function.name, *plan_.from + "("))
                return function.start;
            names.push_back(function.name);
        }
        throw InputError("--from: the firmware has no function {}; {}", in_quotes(*plan_.from),
                         names.empty() ? "do not strip it" : suggestion(*plan_.from, names));
    }

    /// The secrets of the fixed class, and those of the random class. A secret that changes with the seed is
    /// already random, so the random class leaves it as the firmware makes it.
    static std::array<SecretChoice, 2> choose_secrets(const std::vector<Secret>& fixed,
                                                      const std::vector<Secret>& reseeded) {
        std::array<SecretChoice, 2> classes;
        for (std::size_t i = 0; i < fixed.size(); ++i) {
            classes[0].values[i] = fixed[i].bytes;
            if (i < reseeded.size() && reseeded[i] == fixed[i]) classes[1].values[i] = std::nullopt;
        }
        return classes;
    }

    static constexpr char whole = '+';
    static constexpr char cut_off = '-';

    /// For a worker: runs the firmware, and answers with what `describe` makes of the recording.
    std::string record(const SecretChoice& choice, std::string (*describe)(const PowerRecorder&)) const {
        PowerRecorder recorder(window_, choice);
        Simulation::Observers observers;
        observers.instruments = {&recorder};
        const Report report = Simulation(job_, observers).run();
        if (!recorder.unchecked.empty()) throw InputError("{}", recorder.unchecked);
        // An expected output may well differ, since the secrets do.
        const bool ended_well = report.status != Status::stopped && report.firmware_exit_code == 0 &&
                                !(report.rtl && report.rtl->failure);
        if (!recorder.is_complete() && !ended_well) return cut_off + report.message;
        if (window_.from && !recorder.opened)
            throw InputError("the function of --from was never called; choose another");
        if (recorder.secrets.empty())
            throw InputError("no secret was marked by the window's end; mark one with ISOVP_SECRET");
        return whole + describe(recorder);
    }

    static std::string if_whole(const std::string& answer) {
        if (answer[0] == cut_off) throw CutOff("a run ended before its window did: " + answer.substr(1));
        return answer.substr(1);
    }

    static std::string survey_as_text(const PowerRecorder& recorder) {
        json::array secrets;
        for (const auto& [address, bytes] : recorder.secrets)
            secrets.push_back(json::array{address, hex_of(bytes)});
        return json::serialize(json::array{secrets, json::value_from(recorder.sources),
                                           json::value_from(recorder.command_names)});
    }

    Survey survey() const {
        const json::value answer =
            json::parse(if_whole(in_worker([this] { return record({}, survey_as_text); })));
        Survey result{{},
                      json::value_to<std::vector<std::uint64_t>>(answer.at(1)),
                      json::value_to<std::vector<std::string>>(answer.at(2))};
        for (const json::value& secret : answer.at(0).as_array())
            result.secrets.push_back({secret.at(0).to_number<std::uint64_t>(),
                                      bytes_of_hex(secret.at(1).as_string()).value_or(Bytes())});
        return result;
    }

    static std::string samples_as_text(const PowerRecorder& recorder) {
        return {reinterpret_cast<const char*>(recorder.samples.data()), 2 * recorder.samples.size()};
    }

    static std::vector<std::uint16_t> samples_of(const std::string& bytes) {
        std::vector<std::uint16_t> samples(bytes.size() / 2);
        std::memcpy(samples.data(), bytes.data(), 2 * samples.size());
        return samples;
    }

    /// A secret that the scenario gives as an input is the fixed class's value. For the random class, the
    /// firmware must draw that secret itself, so it is told that the input was not given.
    void withdraw_given_secrets(const std::vector<Secret>& secrets) {
        for (const auto& [name, variable] : job_.firmware().variables) {
            const AddressRange range{"", variable.run_address, variable.initial.size()};
            if (std::any_of(secrets.begin(), secrets.end(),
                            [&](const Secret& secret) { return range.contains(secret.address); }))
                set(name + "_given", 0);
        }
    }

    void reseed(std::uint64_t step) { set("isovp_seed", seed_ + step); }

    void set(const std::string& variable, std::uint64_t value) {
        for (auto& [name, bytes] : job_.variables.writes) {
            if (name == variable) std::memcpy(bytes.data(), &value, std::min(bytes.size(), sizeof value));
        }
    }

    void judge(const std::array<WelchTest, 2>& halves, const Survey& fixed, TvlaResult& result) const {
        std::map<std::pair<bool, std::uint64_t>, double> by_source;
        for (std::size_t i = 0; i < 2 * plan_.cycles; ++i) {
            const double first = halves[0].t(i);
            const double second = halves[1].t(i);
            const double t = first * second > 0 ? std::min(std::abs(first), std::abs(second)) : 0;
            result.t[i / plan_.cycles].push_back(t);
            double& greatest = by_source[{i >= plan_.cycles, fixed.sources[i]}];
            greatest = std::max(greatest, t);
        }
        std::map<std::pair<bool, std::string>, TvlaResult::Place> places;
        for (const auto& [source, t] : by_source) {
            const auto& [on_coprocessor, number] = source;
            if (number == never && t <= t_threshold) continue;
            const StackFrame frame = number == never  ? StackFrame{0, "(idle with the fixed secret)"}
                                     : on_coprocessor ? StackFrame{0, fixed.command_names[number]}
                                                      : symbols_.frames_at(number).back();
            TvlaResult::Place& place = places[{on_coprocessor, frame.function}];
            if (t >= place.t) place = {frame.function, frame.location, on_coprocessor, t};
        }
        for (const auto& [name, place] : places) result.places.push_back(place);
        std::stable_sort(result.places.begin(), result.places.end(),
                         [](const auto& a, const auto& b) { return a.t > b.t; });
    }

    Job& job_;
    const TvlaPlan& plan_;
    Symbols symbols_;
    PowerWindow window_;
    std::uint64_t seed_;
};

}  // namespace

TvlaResult run_tvla(Job& job, const TvlaPlan& plan) { return Assessment(job, plan).run(); }

}  // namespace isovp
