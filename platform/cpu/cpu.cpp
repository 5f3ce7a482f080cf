#include "platform/cpu/cpu.h"

namespace isovp {

Cpu::Cpu(const sc_core::sc_module_name& name, const CpuConfig& config, AddressRange main_memory,
         std::uint64_t entry)
    : sc_module(name),
      architecture_(*config.architecture),
      clock_(config.frequency_mhz),
      main_memory_(main_memory),
      other_memories_(config.other_memories),
      core_(architecture_.make_core(config.profile, config.engine, *this, entry)) {
    socket.register_invalidate_direct_mem_ptr(this, &Cpu::invalidate);
    SC_THREAD(run);
    set_stack_size(std::size_t{4} << 20);  // the coprocessor works on this stack while the CPU waits for it
}

void Cpu::run() {
    request_direct_range();
    for (;;) {
        if (stops_at_events_) reach_barrier(core_->cycles());
        if (ending_observer_ != nullptr && core_->cycles() >= ending_from_)
            core_->add_observer(*std::exchange(ending_observer_, nullptr));
        const Cycles stop = std::min(sample_point.next, ending_observer_ != nullptr ? ending_from_ : never);
        const Picoseconds quantum_end =
            kernel_time() + tlm::tlm_global_quantum::instance().compute_local_quantum().value();
        const Cycles next = core_->cycles() + 1;
        core_->run(std::max(stop, next), std::max(clock_.cycle_at(quantum_end), next));
        sample_point.reach(core_->cycles());
        if (core_->halted()) sc_core::sc_pause();
        if (core_->halted() || core_->cycles() >= last_cycle_) return;
        wait(to_kernel_time(local_time() - kernel_time()));
    }
}

void Cpu::reach_barrier(Cycles now) {
    if (stops_at_events_) run_kernel_to(clock_.time_of(now));
    if (now >= alarm_) {
        alarm_ = never;
        on_alarm(now);
    }
    place_barrier();
}

void Cpu::set_alarm(Cycles cycle) {
    if (std::exchange(alarm_, cycle) != cycle) place_barrier();
}

[[gnu::noinline]] void Cpu::expect_kernel_events() {
    if (stops_at_events_) place_barrier();
}

void Cpu::place_barrier() {
    const Picoseconds event = stops_at_events_ ? next_kernel_event() : never;
    constexpr Picoseconds latest = never / 2;  // beyond every time limit, and safe from overflow in the clock
    core_->set_barrier(std::min(alarm_, event == never ? never : clock_.cycle_at(std::min(event, latest))));
}

void Cpu::set_frequency(double frequency_mhz) {
    if (Clock(frequency_mhz).period() == clock_.period()) return;
    const Cycles now = core_->cycles();
    const bool sample_is_ahead = sample_point.next != never && sample_point.next > now;
    const Picoseconds sample_time = sample_is_ahead ? clock_.time_of(sample_point.next) : 0;
    clock_.change_at(now, frequency_mhz, past_clocks_.emplace_back(frequency_mhz));
    if (sample_is_ahead) sample_point.next = clock_.cycle_at(sample_time);
    if (end_time_ != never) end_at(end_time_);
}

void Cpu::end_at(Picoseconds time) {
    end_time_ = time;
    last_cycle_ = clock_.cycle_at(time);
    core_->end_at(last_cycle_);
    if (ending_from_ != 0) ending_from_ = last_cycle_ - std::min(last_cycle_, ending_cycles);
}

void Cpu::watch_stores(std::uint64_t address, std::function<void(bool to_the_end)> stored) {
    watched_ = {"", address, sizeof(std::uint64_t)};
    on_watched_store_ = std::move(stored);
}

// Direct stores begin above the watched bytes, which tend to lie before a program's data and stack.
[[gnu::noinline]] void Cpu::request_direct_range() {
    tlm::tlm_generic_payload request;
    tlm::tlm_dmi dmi;
    prepare(request, tlm::TLM_READ_COMMAND, main_memory_.start, nullptr, 0);
    if (!socket->get_direct_mem_ptr(request, dmi) || !dmi.is_read_write_allowed()) return;
    const DirectRange all{dmi.get_dmi_ptr(), dmi.get_start_address(),
                          dmi.get_end_address() - dmi.get_start_address() + 1};
    const std::uint64_t skipped =
        watched_.size == 0 ? 0 : std::min(watched_.last() + 1 - all.start, all.size);
    core_->set_direct_ranges(all, {all.bytes + skipped, all.start + skipped, all.size - skipped});
    for (const AddressRange& memory : other_memories_) {
        prepare(request, tlm::TLM_READ_COMMAND, memory.start, nullptr, 0);
        if (socket->get_direct_mem_ptr(request, dmi) && dmi.is_read_allowed())
            core_->add_direct_range({dmi.get_dmi_ptr(), memory.start, memory.size}, dmi.is_write_allowed());
    }
}

void Cpu::invalidate(sc_dt::uint64 first, sc_dt::uint64 last) {
    const auto is_hit = [=](const AddressRange& memory) {
        return first <= memory.last() && last >= memory.start;
    };
    if (is_hit(main_memory_) || std::any_of(other_memories_.begin(), other_memories_.end(), is_hit))
        core_->set_direct_ranges({}, {});
}

bool Cpu::peek(std::uint64_t address, void* data, unsigned size) {
    tlm::tlm_generic_payload payload;
    prepare(payload, tlm::TLM_READ_COMMAND, address, data, size);
    return socket->transport_dbg(payload) == size || core_->debug_access(address, data, size, false);
}

bool Cpu::poke(std::uint64_t address, const void* data, unsigned size) {
    tlm::tlm_generic_payload payload;
    prepare(payload, tlm::TLM_WRITE_COMMAND, address, const_cast<void*>(data), size);
    const bool done = socket->transport_dbg(payload) == size ||
                      core_->debug_access(address, const_cast<void*>(data), size, true);
    expect_kernel_events();
    return done;
}

std::optional<std::uint16_t> Cpu::fetch(std::uint64_t address) {
    std::uint16_t half = 0;
    if (!in_memory(address) || !peek(address, &half, sizeof half)) return std::nullopt;
    return half;
}

Cycles Cpu::transport(bool on_link, Cycles now) {
    const std::uint64_t address = payload_.get_address();
    sc_core::sc_time delay = to_kernel_time(clock_.time_of(now) - kernel_time());
    const bool probed = bus_probes_.connected() && !in_memory(address);
    if (probed) bus_probes_.request(now, payload_, on_link);
    waiting_.add(now, 1);
    on_link ? link->b_transport(payload_, delay) : socket->b_transport(payload_, delay);
    if (stops_at_events_ && (on_link || !in_memory(address))) expect_kernel_events();
    const Cycles end = clock_.cycle_at(kernel_time() + delay.value());
    waiting_.add(end, -1);
    if (probed) bus_probes_.respond(end, payload_);
    if (end > now) sample_point.reach(end - 1);
    if (!on_transaction.empty()) tell_listeners(now, end, on_link, address);
    return payload_.is_response_ok() ? end - now : never;
}

[[gnu::noinline]] void Cpu::tell_listeners(Cycles begin, Cycles end, bool on_link,
                                           std::uint64_t address) const {
    if (in_memory(address)) return;
    Transaction done{begin,   end,
                     on_link, payload_.is_write(),
                     address, payload_.get_data_length(),
                     0,       payload_.is_response_ok()};
    if (done.write || done.succeeded) std::memcpy(&done.data, payload_.get_data_ptr(), done.size);
    for (const auto& listener : on_transaction) listener(done);
}

[[gnu::flatten]] Cycles Cpu::access(std::uint64_t address, void* data, unsigned size, bool write,
                                    Cycles now) {
    std::uint32_t value = 0;
    if (address != direct_address_ || size != sizeof value || !write || waiting_.connected() ||
        bus_probes_.connected() || !on_transaction.empty())
        return access_on_bus(address, data, size, write, now);
    std::memcpy(&value, data, sizeof value);
    const Cycles end = clock_.cycle_at(direct_.write(direct_.target, value, clock_.time_of(now)));
    sample_point.reach(end - 1);
    ++device_accesses_;
    return end - now;
}

[[gnu::flatten, gnu::noinline]] Cycles Cpu::access_on_bus(std::uint64_t address, void* data, unsigned size,
                                                          bool write, Cycles now) {
    prepare(payload_, write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, address, data, size);
    const Cycles stall = transport(false, now);
    if (stall == never) return stall;
    if (!in_memory(address)) {
        ++device_accesses_;
    } else if (write && watched_.size != 0 && address <= watched_.last()) {
        if (address + size > watched_.start) on_watched_store_(address + size > watched_.last());
    } else if (payload_.is_dmi_allowed()) {
        request_direct_range();
    }
    return stall;
}

[[gnu::flatten]] Cycles Cpu::command(unsigned function, std::uint64_t& data, bool write, Cycles now) {
    prepare(payload_, write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND, function * sizeof data, &data,
            sizeof data);
    return transport(true, now);
}

Cycles Cpu::pending_from(unsigned line, Cycles now) {
    const auto source = interrupts.find(line);
    if (source == interrupts.end()) return never;
    const Picoseconds time = source->second(clock_.time_of(now));
    return time == never ? never : clock_.cycle_at(time);
}

void Cpu::hint(std::int32_t code, std::uint64_t value) {
    if (on_hint) on_hint(code, value);
}

void Cpu::connect(ProbeListener& listener) {
    waiting_.connect(listener, clock_, {"cpu", "waiting", 1, Detail::commands});
    bus_probes_.connect(listener, clock_);
}

}  // namespace isovp
