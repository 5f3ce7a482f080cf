#include "platform/soc/soc.h"

#include <algorithm>

#include "ip/fsm/coprocessor.h"

namespace isovp {
namespace {

/// Without `__stack_size`, the stack may grow down to the data.
StackRange stack_of(const Image& image) {
    const std::optional<std::uint64_t> top = image.symbol("__stack");
    const std::optional<std::uint64_t> size = image.symbol("__stack_size");
    if (!top) return {};
    const std::uint64_t limit = size ? *top - *size : image.symbol("__heap_start").value_or(0);
    return {limit < *top ? limit : 0, *top};
}

}  // namespace

Soc::Soc(const sc_core::sc_module_name& name, const SocConfig& config, const Image& image,
         const NamedBytes& variables, const RomImage* rom, const std::function<void(char)>& console,
         const std::function<void(char)>& errors)
    : sc_module(name),
      image_(image),
      variables_(variables),
      cpu_("cpu",
           {&config.model->architecture, config.core, config.engine, config.cpu_frequency_mhz,
            config.memory_map().other_memories},
           config.memory_map().main_memory, image.entry) {
    if (rom != nullptr) {
        if (config.rtl.any()) rtl_ = std::make_unique<RtlBlocks>(config.rtl, [this] { cpu_.core().halt(); });
        coprocessor_ = rtl_ ? rtl_->make_coprocessor(config.coprocessor, *rom)
                            : std::make_unique<Coprocessor>("coprocessor", config.coprocessor, *rom);
    }
    const BoardParts parts{cpu_, bus_, coprocessor_.get(), image, console, errors};
    BoardConfig board = config.board;
    for (const DeviceConfig& device : config.devices)
        board.users_ranges.push_back({device.name, device.address, device.size});
    board_ = config.model->make_board(board, parts);
    cpu_.on_system_reset = [this] {
        advance(time());
        board_->reset_system();
        reset_added_devices();
    };
    if (config.keccak) {
        keccak_ = std::make_unique<Keccak>("keccak", Clock(config.coprocessor.frequency_mhz), *config.keccak);
        bus_.map(keccak_->socket, config.memory_map().keccak());
    }
    if (coprocessor_ && config.devices.empty()) {
        cpu_.write_directly(config.memory_map().coprocessor.start + register_map::quick.offset,
                            coprocessor_->direct_quick());
    }
    load_firmware();
    cpu_.core().watch_stack(stack_of(image));
    const bool has_link = coprocessor_ && config.core.command_link;
    if (config.devices.empty()) {
        cpu_.socket.bind(bus_.socket);
        if (has_link) cpu_.link.bind(coprocessor_->link_socket());
        return;
    }
    // Users' devices come last, so that they are checked against all else on the bus.
    user_devices_ = std::make_unique<UserDevices>(config.devices, config.memory_map(), parts, *board_);
    Arbiter& arbiter = user_devices_->arbiter();
    cpu_.socket.bind(arbiter.cpu);
    if (!has_link) return;
    cpu_.link.bind(arbiter.cpu_link);
    arbiter.link.bind(coprocessor_->link_socket());
}

void Soc::run_kernel(Picoseconds duration) {
    if (user_devices_) return user_devices_->run_kernel(duration);
    sc_core::sc_start(to_kernel_time(duration));
}

void Soc::load_firmware() {
    for (const Image::Segment& segment : image_.segments) board_->load(segment.load_address, segment.bytes);
    // Start-up code may or may not copy a variable from where it is loaded to where it is used.
    for (const auto& [name, bytes] : variables_) {
        board_->load(image_.variables.at(name).load_address, bytes);
        board_->load(image_.variables.at(name).run_address, bytes);
    }
}

void Soc::reset() {
    advance(time());
    board_->reset();
    for (const Image::Segment& segment : image_.segments)
        board_->load(segment.load_address, Bytes(segment.size));
    load_firmware();
    cpu_.core().reset(image_.entry);
    reset_added_devices();
}

void Soc::reset_added_devices() {
    if (coprocessor_) coprocessor_->reset();
    if (keccak_) keccak_->reset();
    if (user_devices_) user_devices_->reset();
}

void Soc::on_dma_write(const std::function<void(std::uint64_t address, unsigned size)>& listener) {
    if (user_devices_) user_devices_->dma().on_write = listener;
    board_->on_dma_transfer = [listener](std::uint64_t /*from*/, std::uint64_t to, unsigned size) {
        listener(to, size);
    };
}

Picoseconds Soc::time() const {
    // Beside users' devices, the kernel goes on while the CPU waits in an access.
    return std::max({cpu_.local_time(), coprocessor_ ? coprocessor_->stalled_until() : 0,
                     user_devices_ && !cpu_.core().halted() ? kernel_time() : 0});
}

void Soc::end_at(Picoseconds time) {
    cpu_.end_at(time);
    if (coprocessor_) coprocessor_->end_at(time);
}

bool Soc::advance(Picoseconds time, bool may_lag) {
    board_->advance(time);
    const bool idle = !coprocessor_ || (may_lag ? coprocessor_->keep_up(time) : coprocessor_->advance(time));
    if (rtl_) rtl_->advance(time);
    return idle;
}

void Soc::connect(ProbeListener& listener) {
    cpu_.connect(listener);
    if (coprocessor_) coprocessor_->connect(listener);
    if (keccak_) keccak_->connect(listener);
    if (rtl_) rtl_->connect(listener);
    if (user_devices_) user_devices_->connect(listener);
}

}  // namespace isovp
