// The users' devices of a SoC: their places on the bus and at the interrupt controller, and their failures.
#pragma once

#include <memory>

#include "platform/soc/user_devices/device_config.h"
#include "platform/soc/user_devices/dma_port.h"

namespace isovp {

class UserDevice;

class UserDevices {
public:
    /// Once all else is on the bus. Throws InputError if one does not fit in, or cannot be built.
    UserDevices(const std::vector<DeviceConfig>& configs, const MemoryMap& map, const BoardParts& parts,
                Board& board);
    ~UserDevices();

    /// `sc_start`. A device that throws, stops the kernel or never answers the CPU halts the CPU with a
    /// fault. Throws InputError if the devices do not elaborate.
    void run_kernel(Picoseconds duration);

    Arbiter& arbiter() { return arbiter_; }
    DmaPort& dma() { return dma_; }
    std::vector<Usage> usage(Picoseconds time) const;
    /// The names of those whose interrupt is high.
    std::vector<std::string> interrupting() const;
    void reset();
    void connect(ProbeListener& listener);

private:
    void stop(const std::string& reason);

    Cpu& cpu_;
    Arbiter arbiter_;
    DmaPort dma_;
    std::vector<std::unique_ptr<UserDevice>> devices_;
};

}  // namespace isovp
