#include "platform/synthesis/operand_sample.h"

#include <random>

#include "platform/host/signals.h"
#include "platform/run/simulation.h"

namespace isovp {
namespace {

/// Reservoir sampling.
class ProductSampler final : public Instrument, private IssueObserver {
public:
    ProductSampler(std::size_t count, std::uint64_t seed) : count_(count), random_(seed) {}

    void attach(RunView& run) override { run.coprocessor()->add_observer(*this); }

    std::vector<OperandPair> pairs;

private:
    void issued(const Issue& issue) override {
        if (issue.op.opcode != Opcode::mul) return;
        const std::uint64_t place = seen_ < count_ ? seen_ : random_() % (seen_ + 1);
        ++seen_;
        if (place >= count_) return;
        OperandPair& pair = place == pairs.size() ? pairs.emplace_back() : pairs[place];
        std::copy_n(issue.a_value, issue.words, pair.first.begin());
        std::copy_n(issue.b_value, issue.words, pair.second.begin());
    }

    std::size_t count_;
    std::mt19937_64 random_;
    std::uint64_t seen_ = 0;
};

}  // namespace

std::vector<OperandPair> sample_operands(Job& job, std::size_t count) {
    job.soc.rtl = {};
    ProductSampler sampler(count, job.seed);
    Simulation(job, {{}, {}, {}, {&sampler}}).run();
    if (stop_signal() != nullptr) throw Interrupted();
    std::vector<OperandPair> pairs;
    for (std::size_t i = 0; i < count && !sampler.pairs.empty(); ++i)
        pairs.push_back(sampler.pairs[i % sampler.pairs.size()]);
    return pairs;
}

std::vector<OperandPair> random_operands(const Representation& form, std::size_t count, std::uint64_t seed) {
    gmp_randclass random(gmp_randinit_mt);
    random.seed(seed);
    std::vector<OperandPair> pairs(count);
    for (auto& [a, b] : pairs) {
        form.enter(a.data(), random.get_z_range(form.prime()));
        form.enter(b.data(), random.get_z_range(form.prime()));
    }
    return pairs;
}

}  // namespace isovp
