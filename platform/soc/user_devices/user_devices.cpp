#include "platform/soc/user_devices/user_devices.h"

#include "ip/core/error.h"
#include "platform/host/text/text.h"
#include "platform/soc/user_devices/user_device.h"

namespace isovp {
namespace {

void check_place(const DeviceConfig& config, const AddressRange& own,
                 const std::vector<AddressRange>& taken) {
    for (const AddressRange& other : taken) {
        if (other.name == own.name)
            throw InputError("{}: the SoC has a {} already; choose another name",
                             config.origins.at("library"), own.name);
        if (!other.overlaps(own)) continue;
        throw InputError("{}: {:#x}-{:#x} overlaps {} at {:#x}-{:#x}; choose a free address",
                         config.origins.at("address"), own.start, own.last(), other.name, other.start,
                         other.last());
    }
}

void take_interrupt_line(const DeviceConfig& config, unsigned line, InterruptLines& lines) {
    const std::string& where = config.origins.at("interrupt");
    if (line < lines.first || line > lines.last)
        throw InputError("{} must be from {} to {} on this board, but is {}", where, lines.first, lines.last,
                         line);
    for (const auto& [name, number] : lines.taken) {
        if (number == line)
            throw InputError("{}: interrupt {} is taken by {}; choose a free one from {} to {}", where, line,
                             name, lines.first, lines.last);
    }
    lines.taken.emplace_back(config.name, line);
}

}  // namespace

UserDevices::UserDevices(const std::vector<DeviceConfig>& configs, const MemoryMap& map,
                         const BoardParts& parts, Board& board)
    : cpu_(parts.cpu), arbiter_("arbiter", map), dma_(arbiter_, map, parts.cpu.core(), parts.coprocessor) {
    // Once a time has been made, SystemC refuses a device that wants another resolution.
    [[maybe_unused]] const sc_core::sc_time resolution(1, sc_core::SC_PS);
    sc_core::sc_report_handler::set_actions(sc_core::SC_FATAL, sc_core::SC_THROW);
    cpu_.stop_at_kernel_events();
    arbiter_.bus.bind(parts.bus.socket);
    InterruptLines lines = board.interrupt_lines();
    for (const DeviceConfig& config : configs) {
        const AddressRange range{config.name, config.address, config.size};
        check_place(config, range, parts.bus.ranges());
        check_place(config, range, board.core_ranges());
        if (config.interrupt) take_interrupt_line(config, *config.interrupt, lines);
        UserDevice& device = *devices_.emplace_back(
            std::make_unique<UserDevice>(("device_" + config.name).c_str(), config, dma_,
                                         [this](const std::string& reason) { stop(reason); }));
        parts.bus.map(device.socket, range);
        arbiter_.add_user_device(range);
        // It can change only at an event, before which the CPU stops anyway.
        if (config.interrupt)
            board.attach_interrupt(*config.interrupt,
                                   [&device](Picoseconds now) { return device.interrupts() ? now : never; });
    }
}

UserDevices::~UserDevices() = default;

void UserDevices::stop(const std::string& reason) {
    if (!cpu_.core().fault()) cpu_.core().refuse(reason);
}

void UserDevices::run_kernel(Picoseconds duration) {
    try {
        sc_core::sc_start(to_kernel_time(duration));
    } catch (const sc_core::sc_report& report) {
        const char* process = report.get_process_name();
        for (const auto& device : devices_) {
            if (process != nullptr && starts_with(process, std::string(device->name()) + "."))
                return stop(device->thrown(current_exception_text()));
        }
        if (sc_core::sc_start_of_simulation_invoked()) throw;
        throw InputError("a device does not elaborate: {}", current_exception_text());
    } catch (...) {
        if (sc_core::sc_start_of_simulation_invoked()) throw;
        throw InputError("a device does not elaborate: {}", current_exception_text());
    }
    if (sc_core::sc_get_status() == sc_core::SC_STOPPED) return stop("a device called sc_stop");
    if (arbiter_.serving_cpu() != nullptr && !sc_core::sc_pending_activity()) {
        stop(fmt::format(
            "the device {} never answers: its b_transport waits for an event that nothing can notify",
            arbiter_.serving_cpu()->name));
    }
}

std::vector<Usage> UserDevices::usage(Picoseconds time) const {
    std::vector<Usage> all;
    all.reserve(devices_.size());
    for (const auto& device : devices_) all.push_back(device->usage(time));
    return all;
}

std::vector<std::string> UserDevices::interrupting() const {
    std::vector<std::string> names;
    for (const auto& device : devices_) {
        if (device->config().interrupt && device->interrupts()) names.push_back(device->config().name);
    }
    return names;
}

void UserDevices::reset() {
    for (const auto& device : devices_) device->reset();
    cpu_.expect_kernel_events();
}

void UserDevices::connect(ProbeListener& listener) {
    for (const auto& device : devices_) device->connect(listener);
}

}  // namespace isovp
