// isovp's coprocessor as one SystemC module, for a platform of your own.
//
// The socket obeys TLM-2.0's base protocol, and sees addresses from 0. <isovp/registers.h> lists its
// registers. An access can wait, so call b_transport from a thread. Initiators may run ahead of the kernel,
// but their accesses must come in the order of their times. A burst counts as one access for each 32-bit word
// that it touches. Byte enables must all be set. transport_dbg sees the state at the kernel's time, or at the
// last access if that is later; it can write operands, but no register.
//
// There are two limits:
// - The kernel's time resolution must be its default of 1 ps. With any other, the constructor throws.
// - SystemC must have been built as C++17. To compile your own code as C++20 or later, define
//   SC_CPLUSPLUS=201703L, or SystemC fails to link. The CMake target isovp::coprocessor defines it for you.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <systemc>
#include <tlm>

namespace isovp {

/// Each has the meaning and the range of the scenario's setting of that name.
struct CoprocessorOptions {
    std::string routines;  ///< the text of the routine files
    std::string prime;     ///< an expression; needed only if the routines define no `p`
    std::string partition = "controller";
    double frequency_mhz = 200;
    bool overlap = true;
    unsigned queue_depth = 8;
    unsigned rom_words = 65536;
    unsigned ram_count = 2;
    unsigned ram_slots = 1024;
    unsigned ram_latency = 1;
    unsigned multipliers = 1;
    unsigned adders = 1;
    unsigned add_latency = 2;
    std::string multiplier = "montgomery";
    std::map<std::string, unsigned> multiplier_settings;

    /// If it is set, it gives a TLM-2.0 target of your own for each multiplier, which then computes the
    /// products. docs/reference/devices.md has the target's registers.
    std::function<tlm::tlm_target_socket<>&(unsigned number)> own_multiplier;

    std::string ram_ports = "1r1w";
};

class CoprocessorModule : public sc_core::sc_module {
public:
    /// The bytes of address space that it takes.
    static constexpr std::uint64_t size = 0x400000;

    tlm::tlm_target_socket<> socket{"socket"};
    sc_core::sc_out<bool> interrupt{"interrupt"};

    /// Throws std::runtime_error for a bad option, or a mistake in the routines. Misuse by a driver is
    /// reported as an SC_WARNING of the type "isovp".
    CoprocessorModule(const sc_core::sc_module_name& name, const CoprocessorOptions& options);
    ~CoprocessorModule() override;

    /// The number for the COMMAND register. Throws std::out_of_range if the ROM has no such command.
    std::uint32_t command(const std::string& name) const;

    /// Both count up to the kernel's time, or the last access if that is later.
    std::uint64_t busy_cycles();
    std::uint64_t products();

private:
    class Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace isovp
