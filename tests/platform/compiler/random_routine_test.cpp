// Random routines must compute what a direct reading of their text does, however they were renamed, scheduled
// and allocated.
#include <random>

#include "tests/support/coprocessor_bench.h"
#include "tests/support/routine_author.h"

namespace isovp::testing {
namespace {

using namespace random_routines;

class RandomRoutines : public ::testing::TestWithParam<unsigned> {};

TEST_P(RandomRoutines, ComputeWhatTheirTextSays) {
    const unsigned seed = GetParam();
    Author author(seed);
    std::string source;
    std::vector<Fragment<void>> bodies;
    for (unsigned n = 0; n < 100; ++n) source += task_text(n, bodies.emplace_back(author.block(12, n % 3)));
    source += library;

    CoprocessorConfig config = bench_config();
    config.machine.falu.multipliers = 1 + seed;
    config.machine.ram_count = 1 + seed % 2;
    config.allow_dmi = seed != 3;
    CoprocessorBench bench(config, source);
    bench.run([&] {
        std::mt19937_64 random(seed);
        for (unsigned n = 0; n < bodies.size(); ++n) {
            State state{{}, static_cast<unsigned>(random() % width)};
            for (unsigned slot = 0; slot < 2 * width; ++slot)
                bench.set(slot, state.arrays[slot / width][slot % width] = random() % prime);
            bench.command(first_routine_command + n, {0, width, state.i});
            bodies[n].meaning(state);
            for (unsigned k = 0; k < width; ++k)
                ASSERT_EQ(bench.get(k), state.arrays[0][k]) << bodies[n].text;
        }
    });
}

INSTANTIATE_TEST_SUITE_P(Compiler, RandomRoutines, ::testing::Range(0U, 4U));

}  // namespace
}  // namespace isovp::testing
