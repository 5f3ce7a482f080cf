// The system-on-chip: its modules, bound to the bus and loaded with a job's firmware.
#pragma once

#include "ip/fsm/command_link.h"
#include "ip/fsm/coprocessor.h"
#include "platform/bus/bus.h"
#include "platform/cpu/cpu.h"
#include "platform/cpu/htif.h"
#include "platform/cpu/semihosting.h"
#include "platform/devices/clint.h"
#include "platform/devices/finisher.h"
#include "platform/devices/plic.h"
#include "platform/devices/uart.h"
#include "platform/scenario/job.h"

namespace isovp {

class Soc final : public sc_core::sc_module {
public:
    /// `job` must outlive it.
    Soc(const sc_core::sc_module_name& name, const Job& job, const std::function<void(char)>& console);

    /// Called with the CPU's time when the firmware enters or leaves a region.
    std::vector<std::function<void(const std::string& name, bool entered, Picoseconds time)>> on_region;

    /// Called before a reset.
    std::function<void()> on_reset;

    const Job& job() const { return job_; }
    Cpu& cpu() { return cpu_; }

    /// Null in the partitions that have none.
    Coprocessor* coprocessor() { return coprocessor_.get(); }

    /// The firmware's, once it has ended.
    std::optional<unsigned> exit_code();

    /// For a debugger, while the CPU is stopped before an instruction: resets the CPU and all devices, and
    /// loads the image again. Time and energy go on counting.
    void reset();

    /// The furthest that any module has got.
    Picoseconds time();
    void end_at(Picoseconds time);

    /// Brings the devices up to `time`. Returns whether the coprocessor has nothing more to do.
    bool advance(Picoseconds time);

    /// Every module's structure, and its activity up to `time`.
    std::vector<Usage> usage(Picoseconds time);

    /// The two halves of that: of the CPU, its bus and its memory so far; and their union with the
    /// coprocessor's, with the clocks that have run up to `time` if they are not gated.
    std::vector<Usage> cpu_side_usage(const CoreCounters& core) const;
    std::vector<Usage> joint_usage(std::vector<Usage> cpu_side, std::vector<Usage> coprocessor,
                                   Picoseconds time) const;

    CoprocessorCounters coprocessor_counters(Picoseconds time);

    /// For which the CPU has handed over commands and operands, or asked for results. Waiting is not part of
    /// it.
    Picoseconds communication_time() const;
    void connect(ProbeListener& listener);

private:
    void add_coprocessor();
    void reset_coprocessor();
    HostServices host_services(const std::function<void(char)>& console);
    void load(const Image& image);
    void finish(unsigned exit_code);

    const Job& job_;
    bool gated_;
    Cpu cpu_;
    Bus bus_{"bus"};
    Memory memory_;
    Uart uart_;
    Clint clint_{"clint"};
    Plic plic_{"plic"};
    Finisher finisher_;
    Semihosting semihosting_;
    std::optional<Htif> htif_;
    std::unique_ptr<Coprocessor> coprocessor_;
    std::unique_ptr<CommandLink> link_;
    std::optional<unsigned> exit_code_;
};

}  // namespace isovp
