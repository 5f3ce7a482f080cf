// A user's multiplier in Verilog: its settings, and the timing that was measured on it.
#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "ip/core/clock.h"
#include "ip/core/element.h"
#include "platform/rtl/rtl_outcome.h"
#include "platform/rtl/verilator.h"

namespace isovp {

enum class Handshake { start_done, valid_ready, reset_start, fixed };

constexpr std::array<std::string_view, 4> handshake_names = {"start-done", "valid-ready", "reset-start",
                                                             "fixed"};

/// What a port is for. `multiplier.ports.ROLE` gives its name.
struct PortRole {
    std::string_view role;
    std::string_view default_name;
    std::string_view meaning;
};

constexpr std::array<PortRole, 13> port_roles = {{
    {"clock", "clk", "The clock; the module works on its rising edge"},
    {"reset", "rst", "The reset; only reset-start must have one"},
    {"a", "a", "The first operand"},
    {"b", "b", "The second operand"},
    {"result", "y", "The product, fully reduced"},
    {"start", "start", "start-done, and fixed if it has one: high for a cycle"},
    {"done", "done", "start-done and reset-start: the result is there"},
    {"in_valid", "in_valid", "valid-ready: the operands are there"},
    {"in_ready", "in_ready", "valid-ready: the module takes them"},
    {"out_valid", "out_valid", "valid-ready: the result is there"},
    {"out_ready", "out_ready", "valid-ready, if it has one: the result is taken"},
    {"p", "p", "If it has one: the prime"},
    {"p_inv", "p_inv", "If it has one: -1/p mod R"},
}};

/// The field ALU needs each result in a cycle that it knows at the start. This is the timing of the module
/// together with `isovp_handshake`, which sees to that.
struct AdaptedTiming {
    bool pads;  ///< a result may come early, and then waits
    Cycles latency;
    Cycles interval;
};

struct MultiplierRtl {
    RtlSources sources;
    Handshake handshake = Handshake::start_done;
    NamedTexts ports;  ///< by role; those that were left out have their default names
    bool reset_active_high = true;
    BigInt prime;
    unsigned r_bits = 0;  ///< a product is a·b / 2^r_bits, so 0 is the plain form
    std::uint64_t products_to_check = never;
    Cycles timeout = 0;
    Cycles max_latency = 0;  ///< as the user states it, if the latency depends on the data
    std::uint64_t seed = 0;  ///< of the registers' values before the reset, and of the stress

    // Settings for `fixed`, and otherwise measured.
    Cycles latency = 1;  ///< the longest that was seen
    Cycles interval = 1;
    bool overlaps = false;                 ///< a product can start before the one before it is done
    Cycles recovery = 0;                   ///< without overlap: from a result to the next start
    std::optional<AdaptedTiming> adapted;  ///< if the microcode is scheduled for that

    /// If the measurement could not be completed. A run is likely to meet the same mistake, where a waveform
    /// can show it, and otherwise ends with this.
    std::optional<RtlFailure> failure;

    /// Where its $readmemh looks.
    std::string data_folder() const { return std::filesystem::path(sources.files.front()).parent_path(); }

    /// -1/p modulo R. For the plain form, R is that of the prime's words.
    BigInt negative_inverse() const {
        const BigInt r = BigInt(1) << (r_bits != 0 ? r_bits : word_length(prime) * word_bits);
        return r - inverse_modulo(prime, r);
    }
};

/// Needs one of the roles above.
std::string port_name(const MultiplierRtl& design, std::string_view role);

/// Builds the module, and fills in its timing. Throws InputError if it does not compile, or lacks a port.
void measure_timing(MultiplierRtl& design);

}  // namespace isovp
