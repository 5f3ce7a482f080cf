#include "ip/fsm/controller.h"

#include <cstring>

namespace isovp {
namespace {

bool submits(std::uint64_t address) {
    return address == register_map::command.offset || address == register_map::quick.offset;
}

/// Whether the register takes a command or one of its arguments.
bool takes_command(std::uint64_t address) {
    return submits(address) || address - register_map::argument.offset < sizeof(Arguments);
}

sc_core::sc_time delay_until(Picoseconds time) { return to_kernel_time(time - kernel_time()); }

}  // namespace

Controller::Controller(const sc_core::sc_module_name& name, const CoprocessorConfig& config,
                       const RomImage& rom, const Falu& falu)
    : StallingTarget(name, coprocessor_map::size),
      clock_(config.frequency_mhz),
      slots_(config.ram_slots),
      window_cycles_(window_access_cycles(config.machine)),
      field_bits_(bit_length(config.prime)),
      rom_(rom),
      sequencer_(clock_, config.machine, slots_, falu, rom.units),
      dispatcher_(sequencer_, rom, config.queue_depth),
      watch_(datapath(), rom, falu.multiplier().representation(), slots_) {
    declare_registers();
}

void Controller::declare_registers() {
    const auto status = [this] { return dispatcher_.status(cycle_); };
    const auto result = [this] { return static_cast<std::uint32_t>(sequencer_.result()); };
    const auto once_drained = [this](auto read) {
        return [this, read] {
            drain();
            return read();
        };
    };
    registers_.add(register_map::id, [] { return register_map::identity; });
    registers_.add(register_map::status, status);
    registers_.add(register_map::wait, once_drained(status), {}, status);
    registers_.add(register_map::result, once_drained(result), {}, result);
    registers_.add(register_map::error, [this] { return static_cast<std::uint32_t>(dispatcher_.fault()); });
    registers_.add(register_map::field_bits, [this] { return field_bits_; });
    registers_.add(register_map::slots, [this] { return dispatcher_.usable_slots(); });
    registers_.add(register_map::control, [this](std::uint32_t value) {
        if ((value & register_map::control_reset) != 0) dispatcher_.reset(cycle_);
    });
    // These two serve a debugger, whose commands take no time. `access` has the CPU's.
    for (const Register& target : {register_map::command, register_map::quick}) {
        registers_.add(target, [this, offset = target.offset](std::uint32_t value) {
            write_command(offset, value, /*takes_time=*/false);
        });
    }
    registers_.add(
        register_map::interrupt, [this] { return interrupt_enabled_ ? 1 : 0; },
        [this](std::uint32_t value) { interrupt_enabled_ = (value & 1) != 0; });
    registers_.add(
        register_map::mode, [this] { return stalls_when_full_ ? 0 : 1; },
        [this](std::uint32_t value) { stalls_when_full_ = (value & 1) == 0; });
    Register argument = register_map::argument;
    for (std::int32_t& value : arguments_) {
        registers_.add(
            argument, [&value] { return static_cast<std::uint32_t>(value); },
            [&value](std::uint32_t written) { value = static_cast<std::int32_t>(written); });
        argument.offset += sizeof value;
    }
}

void Controller::end_of_elaboration() { datapath().request_direct_access(rom_.bytes.size(), slots_); }

void Controller::start_of_simulation() { remember_timing(); }

void Controller::advance(Picoseconds time, bool may_lag) {
    const Cycles cycle = clock_.cycle_at(time);
    dispatcher_.advance({cycle, may_lag});
    if (!stalled_) cycle_ = std::max(cycle_, cycle);
}

Cycles Controller::end_of_slice() const {
    return std::min(cycle_ + dispatcher_.sample_point.longest_lead, last_cycle_);
}

/// Stalls the access until the cycle that `known` returns. The controller is advanced only until `known` can
/// name that cycle. Returns false if the slice ends first.
template <class Policy, class Known>
bool Controller::stall(Known known) {
    while (known() == never) {
        if (!dispatcher_.step<Policy>({end_of_slice(), /*may_lag=*/true})) return false;
    }
    cycle_ = std::max(cycle_, known());
    return true;
}

[[gnu::noinline]] void Controller::give_way() {
    const Cycles limit = end_of_slice();
    const Cycles reached = cycle_ = std::max(cycle_, limit);
    stalled_ = true;
    if (limit == last_cycle_) {
        dispatcher_.advance({limit});
        wait(no_event_);
    }
    wait(delay_until(clock_.time_of(reached)));
    stalled_ = false;
    cycle_ = reached;
}

[[gnu::noinline]] void Controller::drain() {
    while (!stall<GeneralPolicy>([this] { return dispatcher_.idle_at(); })) give_way();
    dispatcher_.advance({cycle_});
}

void Controller::write_command(std::uint64_t address, std::uint32_t value, bool takes_time) {
    const bool is_quick = address == register_map::quick.offset;
    const auto slot = [value](unsigned i) {
        const unsigned shift = register_map::quick_command_bits + i * register_map::quick_slot_bits;
        return static_cast<std::int32_t>(value >> shift & ((1U << register_map::quick_slot_bits) - 1));
    };
    const std::uint32_t number = is_quick ? value & ((1U << register_map::quick_command_bits) - 1) : value;
    if (takes_time) take(dispatcher_.check_cycles(number));
    submit(number, is_quick ? Arguments{slot(0), slot(1), slot(2)} : arguments_);
}

void Controller::submit(std::uint32_t number, const Arguments& arguments) {
    if (!dispatcher_.allows_fast_path() || !try_to_submit<FastPathPolicy>(number, arguments))
        submit_slowly(number, arguments);
}

[[gnu::noinline]] void Controller::submit_slowly(std::uint32_t number, Arguments arguments) {
    // An access that has begun before the run's last cycle may be in service after it.
    dispatcher_.advance({cycle_, /*may_lag=*/true});
    while (!try_to_submit<GeneralPolicy>(number, arguments)) give_way();
}

/// Returns false if the access must first give way to the kernel.
template <class Policy>
bool Controller::try_to_submit(std::uint32_t number, const Arguments& arguments) {
    if (stalls_when_full_ && !stall<Policy>([this] { return dispatcher_.room_at(); })) return false;
    dispatcher_.advance<Policy>({cycle_, /*may_lag=*/true});
    if (dispatcher_.fault() != Fault::none) return true;
    if (enabled_before_access_) idle_before_push_ = dispatcher_.idle_at();
    dispatcher_.push<Policy>(number, arguments, cycle_);
    if (dispatcher_.fault() == Fault::none) {
        watch_.command(number, arguments);
    } else {
        watch_.refusal(number, dispatcher_.fault());
    }
    return true;
}

// An access waits for the next edge of the coprocessor's clock.
void Controller::begin_access(Picoseconds request, Cycles cycles_on_the_way, bool is_part_of_command) {
    cycle_ = unstalled_cycle_ = clock_.cycle_at(request) + cycles_on_the_way;
    enabled_before_access_ = interrupt_enabled_;
    idle_before_push_.reset();
    // An argument does not depend on the controller's progress, and `submit` sees to that of a command.
    if (!is_part_of_command) dispatcher_.advance({cycle_, /*may_lag=*/true});
}

void Controller::take(Cycles cycles) {
    cycle_ += cycles;
    unstalled_cycle_ += cycles;
}

/// Returns the time at which it ends.
Picoseconds Controller::end_access(Picoseconds request) {
    ++transfers_.count;
    transfers_.handshakes += clock_.time_of(unstalled_cycle_ + 1) - request;
    return clock_.time_of(cycle_ + 1);
}

// In the partition `field`, every operation passes through here.
[[gnu::flatten, gnu::noinline]] Picoseconds Controller::write_quick(std::uint32_t value,
                                                                    Picoseconds request) {
    begin_access(request, bus_register_cycles, /*is_part_of_command=*/true);
    write_command(register_map::quick.offset, value, /*takes_time=*/true);
    take(bus_register_cycles);
    return end_access(request);
}

tlm::tlm_response_status Controller::access(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const Picoseconds request = kernel_time() + delay.value();
    const std::uint64_t address = payload.get_address();
    begin_access(request, bus_register_cycles, payload.is_write() && takes_command(address));
    tlm::tlm_response_status status = tlm::TLM_OK_RESPONSE;
    if (std::uint32_t value = 0;
        submits(address) && payload.is_write() && payload.get_data_length() == sizeof value) {
        std::memcpy(&value, payload.get_data_ptr(), sizeof value);
        write_command(address, value, /*takes_time=*/true);
    } else {
        status = address < coprocessor_map::window ? registers_.access(payload) : access_window(payload);
    }
    take(bus_register_cycles);
    delay = delay_until(end_access(request));
    return status;
}

// The link has no registers of its own. The core waits for a command's check and for room in the queue, and
// for an answer.
tlm::tlm_response_status Controller::execute(unsigned function, tlm::tlm_generic_payload& payload,
                                             sc_core::sc_time& delay) {
    namespace f = link_function;
    const Picoseconds request = kernel_time() + delay.value();
    if (payload.is_read() != (function >= f::status) || function > f::result)
        return tlm::TLM_COMMAND_ERROR_RESPONSE;
    begin_access(request, 0, payload.is_write());
    const Cycles edge = cycle_;
    if (function < f::arguments) take(dispatcher_.check_cycles(function));
    std::array<std::int32_t, 2> sources{};
    if (payload.is_write()) std::memcpy(sources.data(), payload.get_data_ptr(), sizeof sources);
    if (function < f::first_command) {
        submit(function, {sources[0], sources[1] & 0xffff, sources[1] >> 16 & 0xffff});
    } else if (function < f::status) {
        const unsigned pair = function < f::arguments ? 0 : function - f::arguments;
        std::copy(sources.begin(), sources.end(), arguments_.begin() + 2 * pair);
        if (function < f::arguments) submit(function, arguments_);
    } else {
        if (function != f::status) drain();
        const std::uint64_t value = function == f::result ? sequencer_.result() : dispatcher_.status(cycle_);
        std::memcpy(payload.get_data_ptr(), &value, sizeof value);
        delay = delay_until(end_access(request));
        return tlm::TLM_OK_RESPONSE;
    }
    ++transfers_.count;
    if (unstalled_cycle_ != edge) transfers_.handshakes += clock_.time_of(unstalled_cycle_) - request;
    delay = delay_until(cycle_ == edge ? request : clock_.time_of(cycle_));
    return tlm::TLM_OK_RESPONSE;
}

// The line comes from a register, a cycle after the last command's end.
Picoseconds Controller::interrupt_from(Picoseconds now) {
    if (!interrupt_enabled_) return never;
    const Cycles cycle = clock_.cycle_at(now);
    dispatcher_.advance({cycle});
    const Cycles idle = dispatcher_.idle_at();
    return clock_.time_of(
        1 + (idle != never ? idle : std::max({cycle + 1, scoreboard().now(), scoreboard().drained()})));
}

Picoseconds Controller::interrupt_during_access() {
    if (!enabled_before_access_) return never;
    dispatcher_.advance({cycle_});
    const Cycles idle = idle_before_push_.value_or(dispatcher_.idle_at());
    return idle == never ? never : clock_.time_of(idle + 1);
}

std::optional<Controller::WindowAddress> Controller::locate(const tlm::tlm_generic_payload& payload) const {
    const std::uint64_t address = payload.get_address() - coprocessor_map::window;
    const WindowAddress place{static_cast<unsigned>(address / coprocessor_map::slot_stride),
                              static_cast<unsigned>(address % coprocessor_map::slot_stride)};
    if (place.slot >= slots_ || place.offset + payload.get_data_length() > datapath().element_bytes()) {
        return std::nullopt;
    }
    return place;
}

[[gnu::noinline]] tlm::tlm_response_status Controller::access_window(tlm::tlm_generic_payload& payload) {
    const std::optional<WindowAddress> place = locate(payload);
    if (!place) return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    if (payload.is_read()) {
        watch_.window_read(place->slot);
    } else {
        watch_.window_write(place->slot);
    }
    drain();
    take(words_touched(payload, sizeof(Word)) * window_cycles_ - bus_access_cycles);
    datapath().access(payload, place->slot, place->offset, false);
    (payload.is_read() ? window_bytes_read_ : window_bytes_written_) += payload.get_data_length();
    if (payload.is_write()) {
        for (const auto& listener : on_window_write) listener(place->slot, cycle_);
    }
    return tlm::TLM_OK_RESPONSE;
}

bool Controller::debug_access(tlm::tlm_generic_payload& payload) {
    const std::uint64_t address = payload.get_address();
    // A debugger cannot wait for room in the queue.
    if (submits(address) && stalls_when_full_ && dispatcher_.room_at() > cycle_) return false;
    if (address < coprocessor_map::window) return registers_.debug_access(payload);
    const std::optional<WindowAddress> place = locate(payload);
    if (!place) return false;
    datapath().access(payload, place->slot, place->offset, true);
    if (payload.is_write()) watch_.window_write(place->slot);
    return true;
}

void Controller::connect(ProbeListener& listener) {
    sequencer_.scoreboard().connect(listener, clock_);
    dispatcher_.connect(listener, clock_);
    sequencer_.connect(listener, clock_);
}

}  // namespace isovp
