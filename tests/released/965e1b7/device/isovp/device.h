// All that a shared library needs to add a device to isovp's SoC. It defines one function, which builds
// ordinary SystemC modules and tells isovp of their sockets and signals:
//
//     ISOVP_DEVICE(device) {
//         auto& timer = device.add<Timer>("timer", device.integer("period_ns", 100));
//         device.target(timer.socket);
//         device.interrupt(timer.irq);
//     }
//
// The library links with SystemC alone: g++ -std=c++17 -shared -fPIC timer.cpp -lsystemc -o timer.so
#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <systemc>
#include <tlm>
#include <utility>

namespace isovp {

/// A table [device.NAME] of the scenario, and its place in the SoC. Use it only within ISOVP_DEVICE.
class Device {
public:
    /// In a cell library, reports take `mm2`. On an FPGA, they take the others.
    struct Area {
        double mm2 = 0;
        double luts = 0;
        double flip_flops = 0;
        double dsp = 0;
        double bram36 = 0;
    };

    virtual ~Device() = default;

    virtual std::string name() const = 0;
    /// Of its address range, in bytes.
    virtual std::uint64_t size() const = 0;

    // The table's further keys. A value of another type or out of range is an error that names its line, and
    // so is a key that the device never asks for.
    virtual bool flag(const std::string& key, bool fallback) = 0;
    virtual std::int64_t integer(const std::string& key, std::int64_t fallback, std::int64_t minimum,
                                 std::int64_t maximum) = 0;
    std::int64_t integer(const std::string& key, std::int64_t fallback) {
        return integer(key, fallback, INT64_MIN, INT64_MAX);
    }
    virtual double number(const std::string& key, double fallback) = 0;
    virtual std::string text(const std::string& key, const std::string& fallback) = 0;

    /// Constructs a module, a clock or anything else that is to live as long as the SoC.
    template <class Part, class... Arguments>
    Part& add(Arguments&&... arguments) {
        const auto part = std::make_shared<Part>(std::forward<Arguments>(arguments)...);
        keep(part);
        return *part;
    }

    /// Every device has one. It gets the accesses to the device's range, with addresses from 0.
    template <unsigned bits>
    void target(tlm::tlm_base_target_socket_b<bits>& socket) {
        auto& own = add<tlm_utils::simple_initiator_socket<Device, bits>>("from_bus");
        own.bind(socket);
        set_target(own.get_base_port());
    }

    /// For DMA. It reaches all that is on the bus, at the CPU's addresses.
    template <unsigned bits>
    void initiator(tlm::tlm_base_initiator_socket_b<bits>& socket) {
        auto& own = add<tlm_utils::simple_target_socket<Device, bits>>(sc_core::sc_gen_unique_name("to_bus"));
        own.register_b_transport(this, &Device::dma_transport);
        own.register_transport_dbg(this, &Device::dma_debug);
        own.bind(socket);
    }

    /// Level-sensitive, and active high. It goes to the line that the key `interrupt` names, if there is one.
    virtual void interrupt(sc_core::sc_out<bool>& port) = 0;

    /// `joules` gives the energy that the device has taken from the start up to that time. Go by the
    /// argument, since the kernel's time may be earlier.
    virtual void energy(std::function<double(const sc_core::sc_time& now)> joules) = 0;
    virtual void area(const Area& area) = 0;

    /// Shows a signal or a port of up to 64 bits in waveforms, as NAME.`name`.
    template <class Signal>
    void probe(const std::string& name, const Signal& signal, unsigned bits = 1) {
        add_probe(
            name, bits, [&signal] { return static_cast<std::uint64_t>(signal.read()); },
            [&signal] { return &signal.value_changed_event(); });
    }

    /// Called when the debugger resets the SoC. It must not wait.
    virtual void on_reset(std::function<void()> reset) = 0;

private:
    virtual void keep(std::shared_ptr<void> part) = 0;
    virtual void set_target(sc_core::sc_port_b<tlm::tlm_fw_transport_if<>>& port) = 0;
    virtual void dma_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) = 0;
    virtual unsigned dma_debug(tlm::tlm_generic_payload& payload) = 0;
    virtual void add_probe(const std::string& name, unsigned bits, std::function<std::uint64_t()> read,
                           std::function<const sc_core::sc_event*()> changed) = 0;
};

/// What a library exports. Later releases append functions to `Device`, raise `interface_version`, and go on
/// loading the libraries of earlier ones.
struct DeviceEntry {
    static constexpr unsigned this_interface = 1;
    static constexpr unsigned this_systemc =
        SC_VERSION_MAJOR * 10000 + SC_VERSION_MINOR * 100 + SC_VERSION_PATCH;

    unsigned interface_version;
    unsigned systemc_version;
    void (*build)(Device& device);
};

}  // namespace isovp

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a parameter's name
/// Once in a library, outside any namespace, before the function's body. The function runs for each table
/// that names the library.
#define ISOVP_DEVICE(device)                                                                          \
    static void isovp_build_device(isovp::Device& device);                                            \
    extern "C" __attribute__((visibility("default"))) const isovp::DeviceEntry isovp_device_entry = { \
        isovp::DeviceEntry::this_interface, isovp::DeviceEntry::this_systemc, isovp_build_device};    \
    static void isovp_build_device(isovp::Device& device)
// NOLINTEND(bugprone-macro-parentheses)
