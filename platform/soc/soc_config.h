// The SoC's settings.
#pragma once

#include <optional>
#include <string>

#include "ip/fsm/coprocessor_config.h"
#include "ip/keccak/keccak_circuit.h"
#include "platform/rtl/rtl_blocks.h"
#include "platform/soc/core_models.h"
#include "platform/soc/user_devices/device_config.h"

namespace isovp {

struct SocConfig {
    const CoreModel* model = &core_models().front();
    CoreProfile core;  ///< the model's, as the settings have changed it
    Engine engine = Engine::automatic;
    double cpu_frequency_mhz = 200;
    BoardConfig board;
    CoprocessorConfig coprocessor;
    RtlConfig rtl;
    std::optional<KeccakCircuit> keccak;   ///< on the coprocessor's clock
    std::optional<MemoryMap> resized_map;  ///< the model's, with another size of main memory
    std::vector<DeviceConfig> devices;

    const MemoryMap& memory_map() const { return resized_map ? *resized_map : model->memory_map; }
};

}  // namespace isovp
