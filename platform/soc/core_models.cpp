#include "platform/soc/core_models.h"

#include <algorithm>

#include "platform/soc/boards/virt/virt_board.h"
#include "platform/soc/cpu/riscv/architecture.h"
#include "platform/soc/cpu/riscv/profiles.h"

namespace isovp {

const std::vector<CoreModel>& core_models() {
    static const std::vector<CoreModel> models = {
        {riscv::core_profile("rocket"), riscv::architecture(64), virt::memory_map(), virt::make_board},
        {riscv::core_profile("ibex"), riscv::architecture(32), virt::memory_map(), virt::make_board},
    };
    return models;
}

const CoreModel& core_model(const std::string& name) {
    return *std::find_if(core_models().begin(), core_models().end(),
                         [&](const CoreModel& model) { return model.profile.name == name; });
}

}  // namespace isovp
