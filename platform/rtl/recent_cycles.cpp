#include "platform/rtl/recent_cycles.h"

namespace isovp {
namespace {

/// Most cycles have no result, and copying none saves much of the check's time.
void copy_outputs(CoprocessorOutputs& to, const CoprocessorOutputs& from) {
    to.answers = from.answers;
    to.refuses = from.refuses;
    to.data = from.data;
    to.interrupt = from.interrupt;
    to.writes = from.writes;
    to.slot = from.slot;
    if (from.writes) to.result = from.result;
}

}  // namespace

void RecentCycles::record(Cycles cycle, Cycles model_cycle, const BusAccess* access,
                          const CoprocessorOutputs& model, const CoprocessorOutputs& rtl) {
    Sample& sample = samples_[count_++ % kept_cycles];
    sample.cycle = cycle;
    sample.access = access != nullptr ? std::optional(*access) : std::nullopt;
    copy_outputs(sample.model, model);
    copy_outputs(sample.rtl, rtl);
    model_cycle_ = model_cycle;
    while (operations_.size() > kept_operations && operations_[kept_operations].cycle <= model_cycle)
        operations_.pop_front();
}

void RecentCycles::explain(RtlOutcome& outcome) const {
    for (const IssuedOperation& operation : operations_) {
        if (operation.cycle <= model_cycle_) outcome.last_operations.push_back(operation);
    }

    std::vector<RtlTrace>& traces = outcome.waveform;
    std::size_t result_words = 1;
    for (const Sample& sample : samples_)
        result_words = std::max({result_words, sample.model.result.size(), sample.rtl.result.size()});
    for (std::uint64_t i = count_ - std::min<std::uint64_t>(count_, kept_cycles); i < count_; ++i) {
        const Sample& sample = samples_[i % kept_cycles];
        std::size_t next = 0;
        const auto add = [&](const char* scope, const char* name, unsigned width, std::vector<Word> value) {
            if (next == traces.size())
                traces.push_back({{scope, name, width, Detail::overview, Signal::Form::bits}, {}});
            value.resize(divide_up(width, word_bits));
            traces[next++].values.emplace_back(sample.cycle, std::move(value));
        };
        const auto flag = [&](const char* scope, const char* name, bool value) {
            add(scope, name, 1, {value ? Word{1} : Word{0}});
        };
        const std::optional<BusAccess>& access = sample.access;
        add("bus", "cycle", word_bits, {sample.cycle});
        flag("bus", "request", access.has_value());
        flag("bus", "write", access && access->writes);
        add("bus", "address", 22, {access ? access->address : 0});
        add("bus", "write_data", word_bits, {access && access->writes ? access->data : 0});
        for (const auto& [scope, side] : {std::pair("model", &sample.model), std::pair("rtl", &sample.rtl)}) {
            flag(scope, "answer", side->answers);
            flag(scope, "error", side->refuses);
            add(scope, "read_data", word_bits, {side->data});
            flag(scope, "interrupt", side->interrupt);
            flag(scope, "ram_write", side->writes);
            add(scope, "ram_slot", 12, {side->writes ? side->slot : 0});
            add(scope, "ram_data", result_words * word_bits,
                side->writes ? side->result : std::vector<Word>());
        }
    }
}

}  // namespace isovp
