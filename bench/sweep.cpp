// Times whole sweeps: how two jobs scale, what the driver itself costs, and how collecting grows with the
// points. Each figure is the median of its rounds, and what is compared runs in turns.
#include <boost/json/parse.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace isovp::testing {
namespace {

constexpr int rounds = 3;
constexpr int timed_points = 16;
constexpr double point_s = 0.5;

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

Outcome sweep(const Scratch& folder, Words arguments, int exit_code = 0) {
    arguments.insert(arguments.begin(), {"sweep", "--quiet", "--out", folder.path()});
    Outcome outcome = isovp(arguments);
    if (outcome.exit_code != exit_code) throw std::runtime_error("a sweep went wrong: " + outcome.err);
    return outcome;
}

/// The bound on the exponents with which a CSIDH-512 key generation takes half a second on this host.
std::string calibrated_bounds() {
    long bound = 5;
    for (int step = 0; step < 3; ++step) {
        const double wall_s =
            run_scenario("csidh512", {"workload.operation=keygen", fmt::format("workload.bounds={}", bound)})
                .wall_s;
        bound = std::clamp(std::lround(static_cast<double>(bound) * point_s / wall_s), 1L, 127L);
    }
    return fmt::format("workload.bounds={}", bound);
}

/// What the points' own reports say that they took.
double simulation_s(const Scratch& folder) {
    double sum = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder.path("points")))
        sum += boost::json::parse(content_of(file.path())).at_pointer("/host/wall_s").as_double();
    return sum;
}

void scaling() {
    const std::string bounds = calibrated_bounds();
    const auto arguments = [&](const char* jobs) -> Words {
        return {"csidh512",
                "--set",
                "workload.operation=keygen",
                "--set",
                bounds,
                "--vary",
                fmt::format("workload.seed=1..{}", timed_points),
                "--jobs",
                jobs};
    };
    std::vector<double> each_s;
    std::vector<double> speed_ups;
    std::vector<double> own_shares;
    for (int round = 0; round < rounds; ++round) {
        const Scratch alone;
        const double one_job_s = sweep(alone, arguments("1")).wall_s;
        each_s.push_back(simulation_s(alone) / timed_points);
        own_shares.push_back(1 - simulation_s(alone) / one_job_s);
        speed_ups.push_back(one_job_s / sweep(Scratch(), arguments("2")).wall_s);
    }
    fmt::print(
        "{} points of {:.2f} s: two jobs are {:.2f} times as fast as one; the driver takes {:.1f}% of one "
        "job's time\n",
        timed_points, median(each_s), median(speed_ups), 100 * median(own_shares));
}

/// The points are runs of firmware that returns at once. A sweep that finds them all only collects.
void collecting() {
    const Scratch folder;
    const auto arguments = [](int points) -> Words {
        return {ISOVP_EMPTY_FIRMWARE, "--vary", "falu.multipliers=1..10", "--vary",
                fmt::format("cpu.frequency_mhz=1..{}", points / 10)};
    };
    sweep(folder, arguments(10'000));
    for (const int points : {10, 2'500, 5'000, 10'000}) {
        std::vector<double> times_s;
        std::vector<double> peaks_mb;
        for (int round = 0; round < rounds; ++round) {
            const Outcome outcome = sweep(folder, arguments(points));
            times_s.push_back(outcome.wall_s);
            peaks_mb.push_back(1024e-6 * static_cast<double>(outcome.peak_kib));
        }
        fmt::print("collecting {:6} points: {:.2f} s, {:.0f} MB at the peak\n", points, median(times_s),
                   median(peaks_mb));
    }
}

void refusing() {
    const Outcome outcome =
        sweep(Scratch(), {"sike-toy", "--vary", "workload.seed=1..1000", "--vary", "ram.slots=1..1001"}, 2);
    fmt::print("refusing 1,001,000 points: {:.0f} ms\n", 1000 * outcome.wall_s);
}

}  // namespace
}  // namespace isovp::testing

int main() try {
    using namespace isovp::testing;
    scaling();
    collecting();
    refusing();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
