// The CPU as a SystemC module: a core on a TLM socket, which runs ahead of the kernel by up to a quantum.
// Beside users' devices, it also stops at the kernel's next pending event.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <deque>
#include <map>

#include "ip/core/address_range.h"
#include "ip/core/direct_write.h"
#include "ip/core/interrupt_line.h"
#include "ip/core/probe.h"
#include "ip/core/sample_point.h"
#include "ip/core/target.h"
#include "platform/cpu/bus_probes.h"
#include "platform/cpu/engine/architecture.h"
#include "platform/cpu/kernel_events.h"

namespace isovp {

struct CpuConfig {
    const Architecture* architecture = nullptr;
    CoreProfile profile;
    Engine engine = Engine::automatic;
    double frequency_mhz = 200;
    std::vector<AddressRange> other_memories = {};  ///< beside main memory
};

/// An access to a device, or a custom instruction, which has 8 times its function's number for an address.
struct Transaction {
    Cycles begin;
    Cycles end;
    bool on_link;
    bool write;
    std::uint64_t address;
    unsigned size;
    std::uint64_t data;
    bool succeeded;
};

class Cpu final : public sc_core::sc_module, private Environment {
public:
    tlm_utils::simple_initiator_socket<Cpu> socket{"socket"};
    tlm_utils::simple_initiator_socket_optional<Cpu> link{"link"};  ///< for custom instructions

    std::map<unsigned, InterruptLine> interrupts;  ///< by the architecture's numbers
    std::function<std::uint64_t(Picoseconds)> read_timer;
    WaitStates* slow_memory = nullptr;
    std::function<bool(unsigned number, std::uint64_t& value, bool write, Picoseconds now)>
        on_system_register;

    /// Gets the hints of <isovp.h>.
    std::function<void(std::int32_t code, std::uint64_t value)> on_hint;
    std::vector<std::function<void(const Transaction&)>> on_transaction;
    std::function<std::uint64_t(std::uint64_t call, std::uint64_t argument)> on_semihosting;
    /// The host has read or written memory for the firmware. Text for the console is left out.
    std::function<void(std::uint64_t address, std::uint64_t size, bool write)> on_host_access;
    std::function<bool(std::uint64_t address)> may_execute;
    std::function<void()> on_system_reset;
    /// See `set_alarm`.
    std::function<void(Cycles now)> on_alarm;

    /// Whatever the firmware does to the host's files is such an act, which gives its outcome as bytes. To
    /// replay a run, record those, and return them again without the act.
    using HostAct = std::function<std::string()>;
    std::function<std::string(const HostAct& act)> ask_host = [](const HostAct& act) { return act(); };

    /// A sample is taken at the end of the block that reaches the sample's cycle, or during an access that
    /// stalls beyond that cycle.
    SamplePoint sample_point;

    /// Code runs from memories only. The CPU pauses the kernel when its core halts.
    Cpu(const sc_core::sc_module_name& name, const CpuConfig& config, AddressRange main_memory,
        std::uint64_t entry);

    const Architecture& architecture() const { return architecture_; }
    Core& core() const { return *core_; }
    const Clock& clock() const { return clock_; }
    Picoseconds local_time() const { return clock_.time_of(core_->cycles()); }
    std::uint64_t device_accesses() const { return device_accesses_; }
    const AddressRange& main_memory() const { return main_memory_; }
    bool in_memory(std::uint64_t address) const {
        return main_memory_.contains(address) ||
               (!other_memories_.empty() && any_contains(other_memories_, address));
    }

    /// Before the start: stores of 32 bits to that address go this way, unless something watches the bus.
    void write_directly(std::uint64_t address, DirectWrite direct) {
        if (direct.write != nullptr) direct_address_ = address, direct_ = direct;
    }

    /// Before the start, if there are users' devices.
    void stop_at_kernel_events() { stops_at_events_ = true; }
    /// After anything that may have scheduled an event in such a device.
    void expect_kernel_events();

    /// For a device of the board that acts by itself: `on_alarm` is called once, at the first point from that
    /// cycle on at which the core could take an interrupt. It replaces the previous alarm.
    void set_alarm(Cycles cycle);

    /// The observer gets the last `ending_cycles` before the end time. They start at a block that does not
    /// depend on the quantum.
    void observe_ending(InstructionObserver& observer) { ending_observer_ = &observer; }
    static constexpr Cycles ending_cycles = 1 << 16;
    /// The run is to end early, so those cycles start as soon as they can.
    void begin_ending() { ending_from_ = 0; }

    /// From the present cycle on.
    void set_frequency(double frequency_mhz);

    /// It starts no block at or after this time.
    void end_at(Picoseconds time);

    /// Before the start: `stored` is called after each store to these 8 bytes of main memory. It is told
    /// whether the store reached the last of them.
    void watch_stores(std::uint64_t address, std::function<void(bool to_the_end)> stored);

    /// Read and write as a debugger does. They return whether all of it could be done.
    bool peek(std::uint64_t address, void* data, unsigned size);
    bool poke(std::uint64_t address, const void* data, unsigned size);
    void connect(ProbeListener& listener);

private:
    using SC_CURRENT_USER_MODULE = Cpu;  // for SC_THREAD before SystemC 3.0

    void run();
    void place_barrier();
    void request_direct_range();
    void invalidate(sc_dt::uint64 first, sc_dt::uint64 last);
    Cycles access_on_bus(std::uint64_t address, void* data, unsigned size, bool write, Cycles now);
    Cycles transport(bool on_link, Cycles now);
    void tell_listeners(Cycles begin, Cycles end, bool on_link, std::uint64_t address) const;

    std::optional<std::uint16_t> fetch(std::uint64_t address) override;
    bool is_executable(std::uint64_t address) override { return !may_execute || may_execute(address); }
    void reset_system() override { on_system_reset(); }
    Cycles access(std::uint64_t address, void* data, unsigned size, bool write, Cycles now) override;
    Cycles command(unsigned function, std::uint64_t& data, bool write, Cycles now) override;
    Cycles pending_from(unsigned line, Cycles now) override;
    void reach_barrier(Cycles now) override;
    std::uint64_t timer(Cycles now) override { return read_timer(clock_.time_of(now)); }
    WaitStates* wait_states() override { return slow_memory; }
    bool system_register(unsigned number, std::uint64_t& value, bool write, Cycles now) override {
        return on_system_register && on_system_register(number, value, write, clock_.time_of(now));
    }
    void hint(std::int32_t code, std::uint64_t value) override;
    std::optional<std::uint64_t> semihost(std::uint64_t call, std::uint64_t argument) override {
        return on_semihosting(call, argument);
    }

    const Architecture& architecture_;
    Clock clock_;
    std::deque<Clock> past_clocks_;
    AddressRange main_memory_;
    std::vector<AddressRange> other_memories_;
    std::unique_ptr<Core> core_;
    tlm::tlm_generic_payload payload_;
    Picoseconds end_time_ = never;
    Cycles last_cycle_ = never;
    AddressRange watched_{"", 0, 0};
    std::function<void(bool)> on_watched_store_;
    std::uint64_t direct_address_ = never;
    DirectWrite direct_;
    std::uint64_t device_accesses_ = 0;
    Probe waiting_;
    BusProbes bus_probes_;
    bool stops_at_events_ = false;
    Cycles alarm_ = never;
    InstructionObserver* ending_observer_ = nullptr;  ///< until the core has it
    Cycles ending_from_ = never;
};

}  // namespace isovp
