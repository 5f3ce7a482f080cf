// The controller as a SystemC module: the CPU's registers and operand window, in front of the command queue.
//
// No process clocks it. `advance` brings it up to a time, and so does each access that depends on its state.
#pragma once

#include <optional>

#include "ip/core/register_bank.h"
#include "ip/core/stalling_target.h"
#include "ip/fsm/access_timing.h"
#include "ip/fsm/coprocessor_config.h"
#include "ip/fsm/dispatcher.h"
#include "ip/fsm/misuse_watch.h"

namespace isovp {

class Controller final : public StallingTarget {
public:
    /// Called after the CPU has written part of a slot.
    std::vector<std::function<void(unsigned slot, Cycles cycle)>> on_window_write;

    /// `rom` must outlive the controller.
    Controller(const sc_core::sc_module_name& name, const CoprocessorConfig& config, const RomImage& rom,
               const Falu& falu);

    /// See WorkLimit for `may_lag`.
    void advance(Picoseconds time, bool may_lag = false);

    /// How far an access that is still stalled has brought it.
    Picoseconds stalled_until() const { return stalled_ ? clock_.time_of(cycle_) : 0; }

    /// A stalled access does not work past this time, at which the simulation is to end.
    void end_at(Picoseconds time) { last_cycle_ = clock_.cycle_at(time); }

    const Clock& clock() const { return clock_; }
    Datapath& datapath() { return sequencer_.datapath(); }
    const Datapath& datapath() const { return sequencer_.datapath(); }
    const Scoreboard& scoreboard() const { return sequencer_.scoreboard(); }
    const Sequencer& sequencer() const { return sequencer_; }
    const Dispatcher& dispatcher() const { return dispatcher_; }
    void add_observer(IssueObserver& observer) { sequencer_.add_observer(observer); }
    void remove_observer(IssueObserver& observer) { sequencer_.remove_observer(observer); }
    void on_issued(std::function<void(const Dispatcher::Command&)> listener) {
        dispatcher_.on_issued(std::move(listener));
    }
    void on_dispatched(std::function<void(std::uint32_t number, Cycles cycle)> listener) {
        dispatcher_.on_dispatched(std::move(listener));
    }
    void on_misuse(std::function<void(const Misuse&)> listener) { watch_.on_misuse = std::move(listener); }
    SamplePoint& sample_point() { return dispatcher_.sample_point; }
    const Transfers& transfers() const { return transfers_; }
    std::uint64_t window_bytes_read() const { return window_bytes_read_; }
    std::uint64_t window_bytes_written() const { return window_bytes_written_; }
    void connect(ProbeListener& listener);
    void remember_timing() { sequencer_.remember_timing(rom_); }

    /// A write to QUICK without a payload. Returns the time at which it ends.
    Picoseconds write_quick(std::uint32_t value, Picoseconds request);

    /// A custom instruction, with the 8 bytes of its two operands, or of its result.
    tlm::tlm_response_status execute(unsigned function, tlm::tlm_generic_payload& payload,
                                     sc_core::sc_time& delay);

    /// Its InterruptLine.
    Picoseconds interrupt_from(Picoseconds now);

    /// An access changes the line only after its last cycle. This tells when the line rose until then.
    Picoseconds interrupt_during_access();

private:
    struct WindowAddress {
        unsigned slot;
        unsigned offset;
    };

    void declare_registers();
    void begin_access(Picoseconds request, Cycles cycles_on_the_way, bool is_part_of_command);
    void take(Cycles cycles);
    Picoseconds end_access(Picoseconds request);
    void end_of_elaboration() override;
    void start_of_simulation() override;
    tlm::tlm_response_status access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) override;
    bool debug_access(tlm::tlm_generic_payload& payload) override;
    std::optional<WindowAddress> locate(const tlm::tlm_generic_payload& payload) const;
    tlm::tlm_response_status access_window(tlm::tlm_generic_payload& payload);
    void write_command(std::uint64_t address, std::uint32_t value, bool takes_time);
    void submit(std::uint32_t number, const Arguments& arguments);
    void submit_slowly(std::uint32_t number, Arguments arguments);
    template <class Policy>
    bool try_to_submit(std::uint32_t number, const Arguments& arguments);
    void drain();

    Cycles end_of_slice() const;
    template <class Policy, class Known>
    bool stall(Known known);
    void give_way();

    Clock clock_;
    unsigned slots_;
    Cycles window_cycles_;
    unsigned field_bits_;
    const RomImage& rom_;
    Sequencer sequencer_;
    Dispatcher dispatcher_;
    MisuseWatch watch_;
    RegisterBank registers_{sizeof(std::uint32_t)};
    Arguments arguments_{};
    bool interrupt_enabled_ = false;
    bool enabled_before_access_ = false;
    std::optional<Cycles> idle_before_push_;  ///< if the last access has queued a command
    bool stalls_when_full_ = true;
    Transfers transfers_;
    Cycles cycle_ = 0;            ///< of the access in progress
    Cycles unstalled_cycle_ = 0;  ///< that it would be in, if it had not waited for commands
    Cycles last_cycle_ = never;
    sc_core::sc_event no_event_;  ///< never notified: an access that gets to the last cycle waits for it
    bool stalled_ = false;
    std::uint64_t window_bytes_read_ = 0;
    std::uint64_t window_bytes_written_ = 0;
};

}  // namespace isovp
