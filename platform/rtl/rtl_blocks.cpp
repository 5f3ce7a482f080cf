#include "platform/rtl/rtl_blocks.h"

#include "platform/rtl/cycle_checker.h"
#include "platform/rtl/rtl_multipliers.h"
#include "platform/rtl/self_timed_rtl.h"

namespace isovp {

RtlBlocks::RtlBlocks(const RtlConfig& config, std::function<void()> halt)
    : config_(config), check_{{}, std::move(halt)} {}

RtlBlocks::~RtlBlocks() = default;

CoprocessorConfig RtlBlocks::with_multipliers(CoprocessorConfig config) {
    if (!config_.multiplier) return config;
    multipliers_ = std::make_unique<RtlMultipliers>(*config_.multiplier, config.machine.falu.multiplier,
                                                    Clock(config.frequency_mhz), check_);
    config.machine.falu.foreign_multipliers = multipliers_.get();
    return config;
}

std::unique_ptr<Accelerator> RtlBlocks::make_coprocessor(const CoprocessorConfig& config,
                                                         const RomImage& rom) {
    if (config_.multiplier) {
        auto model = std::make_unique<Coprocessor>("coprocessor", with_multipliers(config), rom);
        multipliers_->issuing_address = [model = model.get()] { return model->issuing_address(); };
        multipliers_->place_of = [&rom](std::uint32_t address) { return rom_place(rom, address); };
        return model;
    }
    if (!config_.coprocessor) return std::make_unique<FollowedModel>(config, rom, *config_.recorder, check_);
    clock_.emplace(config.frequency_mhz);
    if (!config_.coprocessor->checks_cycles) {
        auto self_timed = std::make_unique<SelfTimedRtl>(*config_.coprocessor, config, rom, check_);
        driver_ = &self_timed->driver();
        return self_timed;
    }
    auto checker = std::make_unique<CycleChecker>(*config_.coprocessor, config, rom, check_);
    driver_ = &checker->driver();
    checker_ = std::move(checker);
    return std::make_unique<FollowedModel>(config, rom, *checker_, check_);
}

void RtlBlocks::connect(ProbeListener& listener) {
    if (multipliers_) multipliers_->connect(listener);
    if (driver_ != nullptr) driver_->connect(listener, *clock_);
}

void RtlBlocks::advance(Picoseconds time) {
    if (multipliers_) multipliers_->advance(time);
}

RtlOutcome RtlBlocks::finish(const OperandStream& more) {
    if (multipliers_) multipliers_->finish(more);
    if (std::optional<RtlFailure>& failure = check_.outcome.failure;
        failure && !check_.outcome.waveform.empty()) {
        const auto& recent = check_.outcome.waveform.front().values;
        failure->stretch = {recent.front().first, recent.back().first};
    }
    return check_.outcome;
}

}  // namespace isovp
