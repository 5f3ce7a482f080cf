#include "platform/soc/core_models.h"

#include <algorithm>

#include "platform/cpu/aarch64/architecture.h"
#include "platform/cpu/armv7m/architecture.h"
#include "platform/cpu/riscv/architecture.h"
#include "platform/cpu/riscv/profiles.h"
#include "platform/soc/boards/arm_virt/arm_virt_board.h"
#include "platform/soc/boards/stm32f407/stm32f407_board.h"
#include "platform/soc/boards/virt/virt_board.h"

namespace isovp {

double CoreModel::default_mhz(const Image* firmware) const {
    const bool is_foreign = firmware != nullptr && !built_with_sdk(*firmware);
    return is_foreign ? reset_frequency_mhz.value_or(default_frequency_mhz) : default_frequency_mhz;
}

const std::vector<CoreModel>& core_models() {
    static const std::vector<CoreModel> models = {
        {cpu::riscv::core_profile("rocket"), cpu::riscv::architecture(64), virt::memory_map(),
         virt::make_board,
         /*cycle_error=*/0.09},
        {cpu::riscv::core_profile("ibex"), cpu::riscv::architecture(32), virt::memory_map(), virt::make_board,
         /*cycle_error=*/0.01},
        {cpu::armv7m::cortex_m4_profile(), cpu::armv7m::architecture(), stm32f407::memory_map(),
         stm32f407::make_board,
         /*cycle_error=*/0.08, 24, /*is_riscv=*/false, /*max_wait_states=*/7,
         stm32f407::internal_oscillator_mhz, /*rated_mhz=*/168, stm32f407::wait_states_at},
        {cpu::aarch64::cortex_a72_profile(), cpu::aarch64::architecture(), arm_virt::memory_map(),
         arm_virt::make_board,
         /*cycle_error=*/0.08, 1992, /*is_riscv=*/false, /*max_wait_states=*/0,
         /*reset_frequency_mhz=*/std::nullopt,
         /*rated_mhz=*/2500},
    };
    return models;
}

const CoreModel& core_model(const std::string& name) {
    return *std::find_if(core_models().begin(), core_models().end(),
                         [&](const CoreModel& model) { return model.profile.name == name; });
}

}  // namespace isovp
