// The system-on-chip: a CPU on its board, a bus, and the coprocessor if the partition has one.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "ip/fsm/accelerator.h"
#include "ip/keccak/keccak.h"
#include "platform/soc/core_models.h"
#include "platform/soc/soc_config.h"
#include "platform/soc/user_devices/user_devices.h"

namespace isovp {

class Soc final : public sc_core::sc_module {
public:
    /// The firmware is `image` with `variables` filled in. All arguments must outlive the SoC. With no ROM,
    /// there is no coprocessor.
    Soc(const sc_core::sc_module_name& name, const SocConfig& config, const Image& image,
        const NamedBytes& variables, const RomImage* rom, const std::function<void(char)>& console,
        const std::function<void(char)>& errors);

    Cpu& cpu() { return cpu_; }
    /// Null if there is none.
    Accelerator* coprocessor() { return coprocessor_.get(); }
    /// Null if there is none.
    const Keccak* keccak() const { return keccak_.get(); }
    /// Null if no RTL takes part.
    RtlBlocks* rtl() { return rtl_.get(); }
    /// Null if there are none.
    UserDevices* user_devices() { return user_devices_.get(); }

    /// All that is on the bus.
    const std::vector<AddressRange>& mapped() const { return bus_.ranges(); }
    InterruptLines interrupt_lines() const { return board_->interrupt_lines(); }

    const std::vector<std::string>& warnings() const { return board_->warnings(); }

    /// The listener is told of each write by DMA, be it the board's or that of a user's device.
    void on_dma_write(const std::function<void(std::uint64_t address, unsigned size)>& listener);

    /// Lets the kernel simulate for that long, or until the CPU halts.
    void run_kernel(Picoseconds duration);

    /// The firmware's, once it has ended.
    std::optional<unsigned> exit_code() { return board_->exit_code(); }

    /// While the CPU is stopped before an instruction: resets the CPU and all devices, and loads the image
    /// again. Time and energy go on counting.
    void reset();

    /// The furthest that any module has got.
    Picoseconds time() const;
    void end_at(Picoseconds time);

    /// Brings the devices up to `time`. Returns whether the coprocessor has nothing more to do. It may lag if
    /// nobody is about to look at it.
    bool advance(Picoseconds time, bool may_lag = false);

    void connect(ProbeListener& listener);

private:
    void load_firmware();
    void reset_added_devices();

    const Image& image_;
    const NamedBytes& variables_;
    Bus bus_{"bus"};
    Cpu cpu_;
    std::unique_ptr<RtlBlocks> rtl_;
    std::unique_ptr<Accelerator> coprocessor_;
    std::unique_ptr<Keccak> keccak_;
    std::unique_ptr<Board> board_;
    std::unique_ptr<UserDevices> user_devices_;
};

}  // namespace isovp
