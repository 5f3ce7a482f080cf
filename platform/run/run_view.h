// A run as an instrument sees it. It gives no way to the bus, the devices or the coprocessor's parts.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ip/fsm/coprocessor_monitor.h"
#include "platform/run/job.h"
#include "platform/run/meter.h"

namespace isovp {

/// What has ended a run whose firmware was still going.
enum class EarlyEnd { time_limit, signal };

class RunView {
public:
    /// Called with the CPU's time when the firmware enters or leaves a region.
    std::vector<std::function<void(const std::string& name, bool entered, Picoseconds time)>> on_region;
    /// Called when the driver does something that the coprocessor is not meant for.
    std::vector<std::function<void(const Misuse&)>> on_misuse;

    virtual ~RunView() = default;

    virtual const Job& job() const = 0;
    virtual Cpu& cpu() = 0;
    /// Null in the partitions that have none.
    virtual CoprocessorMonitor* coprocessor() = 0;
    virtual Meter& meter() = 0;
    /// Offers it every module's signals.
    virtual void connect(ProbeListener& listener) = 0;

    /// The furthest that any module has got.
    virtual Picoseconds time() const = 0;
    /// Brings the devices up to `time`. That changes no figure.
    virtual void advance(Picoseconds time) = 0;
    virtual bool firmware_has_exited() = 0;
    virtual std::optional<EarlyEnd> early_end() const = 0;

    /// The address ranges of all that is on the bus.
    virtual const std::vector<AddressRange>& mapped() const = 0;
    /// Of the coprocessor and the users' devices, those whose interrupt is high.
    virtual std::vector<std::string> interrupting_devices() = 0;
    /// Called after a user's device has written to the bus. There is at most one listener.
    virtual void on_dma_write(std::function<void(std::uint64_t address, unsigned size)> listener) = 0;

    /// For a debugger, while the CPU is stopped before an instruction: resets the SoC, and loads the image
    /// again. Time and energy go on counting.
    virtual void reset() = 0;

    const MemoryMap& memory_map() const { return job().soc.memory_map(); }
};

}  // namespace isovp
