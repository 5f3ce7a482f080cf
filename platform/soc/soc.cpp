#include "platform/soc/soc.h"

#include "platform/report/cpu_usage.h"
#include "platform/soc/memory_map.h"

namespace isovp {
namespace {

/// A load or store is priced as one access to a first-level memory of this size, not to all of main memory.
constexpr double near_memory_bits = 8 * 32 * 1024;

/// The address and data registers that an access to a device passes.
constexpr double bus_bits = 32 + 64;

constexpr AddressRange operand_window{"operands", coprocessor_map::base + coprocessor_map::window,
                                      coprocessor_map::size - coprocessor_map::window};

/// Without `__stack_size`, the stack may grow down to the data.
StackRange stack_of(const Image& image) {
    const std::optional<std::uint64_t> top = image.symbol("__stack");
    const std::optional<std::uint64_t> size = image.symbol("__stack_size");
    if (!top) return {};
    const std::uint64_t limit = size ? *top - *size : image.symbol("__heap_start").value_or(0);
    return {limit < *top ? limit : 0, *top};
}

}  // namespace

Soc::Soc(const sc_core::sc_module_name& name, const Job& job, const std::function<void(char)>& console)
    : sc_module(name),
      job_(job),
      gated_(job.settings.get<bool>("power.clock_gating")),
      cpu_("cpu", {job.core, job.engine, job.settings.get<double>("cpu.frequency_mhz")},
           memory_map::main_memory, job.firmware().entry),
      memory_("memory", memory_map::main_memory.size, Memory::Kind::ram, job.coprocessor.allow_dmi),
      uart_("uart", console, {job.console_input, job.settings.count("uart.baud")}),
      finisher_(
          "finisher", [this](unsigned code) { finish(code); },
          [this] {
              cpu_.core().refuse(
                  "the firmware asks the finisher for a reset (0x7777), which isovp does not do; "
                  "end the run with 0x5555, or jump to the entry point");
          }),
      semihosting_(job.core.xlen, job.settings.text("workload.arguments"), host_services(console)) {
    cpu_.socket.bind(bus_.socket);
    if (routines::has_coprocessor(job.coprocessor.target.partition)) add_coprocessor();
    bus_.map(memory_.socket, memory_map::main_memory);
    bus_.map(uart_.socket, memory_map::uart);
    bus_.map(clint_.socket, memory_map::clint);
    bus_.map(plic_.socket, memory_map::plic);
    bus_.map(finisher_.socket, memory_map::finisher);

    plic_.attach(memory_map::uart_interrupt, [this](Picoseconds now) { return uart_.interrupt_from(now); });
    cpu_.interrupts = {{Interrupt::software, [this](Picoseconds now) { return clint_.software_from(now); }},
                       {Interrupt::timer, [this](Picoseconds now) { return clint_.timer_from(now); }},
                       {Interrupt::external, [this](Picoseconds now) { return plic_.external_from(now); }}};
    cpu_.mtime = [this](Picoseconds now) { return clint_.mtime(now); };
    cpu_.on_semihosting = [this](std::uint64_t call, std::uint64_t argument) {
        return semihosting_.call(call, argument, cpu_.local_time());
    };

    const Image& image = job.firmware();
    load(image);
    cpu_.core().watch_stack(stack_of(image));
    if (const auto tohost = image.symbol("tohost"); tohost && memory_map::main_memory.contains(*tohost, 8)) {
        Htif& htif = htif_.emplace(job.core.xlen, *tohost, image.symbol("fromhost"), host_services(console));
        cpu_.watch_stores(*tohost,
                          [this, &htif](bool upper_half) { htif.stored(upper_half, cpu_.core().cycles()); });
    }
}

// The host writes to main memory and to the coprocessor's operands, but to no register, since that has
// effects.
HostServices Soc::host_services(const std::function<void(char)>& console) {
    return {
        [this](std::uint64_t address, void* data, unsigned size) { return cpu_.peek(address, data, size); },
        [this](std::uint64_t address, const void* data, unsigned size) {
            const bool plain = memory_map::main_memory.contains(address) || operand_window.contains(address);
            return plain && cpu_.poke(address, data, size);
        },
        console,
        [this] { return uart_.take_input(); },
        [this](unsigned code) { finish(code); },
        [this](const std::string& reason) { cpu_.core().refuse(reason); }};
}

void Soc::add_coprocessor() {
    coprocessor_ = std::make_unique<Coprocessor>("coprocessor", job_.coprocessor, job_.routines);
    Controller& controller = coprocessor_->controller();
    bus_.map(controller.socket, memory_map::coprocessor);
    plic_.attach(coprocessor_map::interrupt,
                 [&controller](Picoseconds now) { return controller.interrupt_from(now); });
    if (!job_.core.command_link) return;
    link_ = std::make_unique<CommandLink>("link", controller);
    cpu_.link.bind(link_->socket);
}

void Soc::load(const Image& image) {
    const auto place = [this](std::uint64_t address, const Bytes& bytes) {
        memory_.load(address - memory_map::main_memory.start, bytes.data(), bytes.size());
    };
    for (const Image::Segment& segment : image.segments) place(segment.load_address, segment.bytes);
    // Start-up code may or may not copy a variable from where it is loaded to where it is used.
    for (const auto& [name, bytes] : job_.variables.writes) {
        place(image.variables.at(name).load_address, bytes);
        place(image.variables.at(name).run_address, bytes);
    }
}

void Soc::finish(unsigned exit_code) {
    exit_code_ = exit_code;
    cpu_.core().halt();
}

std::optional<unsigned> Soc::exit_code() {
    if (htif_ && cpu_.core().fault()) htif_->finish_lone_exit(never);
    return exit_code_;
}

void Soc::reset() {
    if (on_reset) on_reset();
    advance(time());
    uart_.reset();
    clint_.reset();
    plic_.reset();
    semihosting_.reset();
    if (htif_) htif_->reset();
    if (coprocessor_) reset_coprocessor();
    const Image& image = job_.firmware();
    for (const Image::Segment& segment : image.segments)
        cpu_.poke(segment.load_address, Bytes(segment.size).data(), segment.size);
    load(image);
    cpu_.core().reset(image.entry);
}

void Soc::reset_coprocessor() {
    const auto write = [this](std::uint32_t offset, std::uint32_t value) {
        cpu_.poke(coprocessor_map::base + offset, &value, sizeof value);
    };
    write(registers::control.offset, registers::control_reset);
    write(registers::interrupt.offset, 0);
    write(registers::mode.offset, 0);
    for (unsigned i = 0; i < max_arguments; ++i) write(registers::argument.offset + 4 * i, 0);
}

Picoseconds Soc::time() {
    return std::max(cpu_.local_time(), coprocessor_ ? coprocessor_->controller().stalled_until() : 0);
}

void Soc::end_at(Picoseconds time) {
    cpu_.end_at(time);
    if (coprocessor_) coprocessor_->controller().end_at(time);
}

bool Soc::advance(Picoseconds time) {
    uart_.observe(time);
    clint_.observe(time);
    plic_.observe(time);
    if (htif_) htif_->finish_lone_exit(cpu_.core().cycles());
    if (!coprocessor_) return true;
    coprocessor_->controller().advance(time);
    return coprocessor_->controller().dispatcher().idle_at() != never;
}

CoprocessorCounters Soc::coprocessor_counters(Picoseconds time) {
    return coprocessor_ ? coprocessor_->counters(time) : CoprocessorCounters();
}

Picoseconds Soc::communication_time() const {
    if (!coprocessor_) return 0;
    const Transfers& transfers = coprocessor_->controller().transfers();
    const Cycles commands = cpu_.core().counters().count(InstructionClass::command);
    const Cycles accesses = transfers.count - std::min(commands, transfers.count);
    return transfers.handshakes +
           cpu_.clock().time_of(commands + accesses * job_.core.cost(InstructionClass::store).issue);
}

std::vector<Usage> Soc::usage(Picoseconds time) {
    return joint_usage(cpu_side_usage(cpu_.core().counters()),
                       coprocessor_ ? coprocessor_->usage(time) : std::vector<Usage>(), time);
}

std::vector<Usage> Soc::cpu_side_usage(const CoreCounters& core) const {
    std::uint64_t accesses = 0;
    for (std::size_t i = 0; i < instruction_class_count; ++i)
        accesses += core.by_class[i] * memory_accesses(static_cast<InstructionClass>(i));

    Usage bus{"bus"};
    bus.structure.flip_flops = bus_bits;
    bus.activity.clocked_bits = bus_bits * static_cast<double>(cpu_.device_accesses());
    Usage memory{"memory"};
    memory.structure.array_bits = near_memory_bits;
    memory.activity.accessed_bits =
        job_.core.xlen * static_cast<double>(accesses - std::min(accesses, cpu_.device_accesses()));

    return {cpu_usage(job_.core, core), bus, memory};
}

std::vector<Usage> Soc::joint_usage(std::vector<Usage> cpu_side, std::vector<Usage> coprocessor,
                                    Picoseconds time) const {
    const auto run_clock = [time](std::vector<Usage>& modules, const Clock& clock) {
        for (Usage& module : modules)
            module.activity.clocked_bits =
                module.structure.flip_flops * static_cast<double>(clock.cycle_at(time));
    };
    if (!gated_) {
        run_clock(cpu_side, cpu_.clock());
        run_clock(coprocessor, Clock(job_.coprocessor.frequency_mhz));
    }
    std::move(coprocessor.begin(), coprocessor.end(), std::back_inserter(cpu_side));
    return cpu_side;
}

void Soc::connect(ProbeListener& listener) {
    cpu_.connect(listener);
    if (coprocessor_) coprocessor_->connect(listener);
}

}  // namespace isovp
