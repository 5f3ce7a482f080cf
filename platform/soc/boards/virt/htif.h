// Spike's host-target interface (HTIF). Firmware stores a 64-bit request to its variable `tohost`. The host
// clears that variable, and may answer in `fromhost`.
#pragma once

#include "ip/core/clock.h"
#include "platform/cpu/host_services.h"

namespace isovp {

class Htif {
public:
    Htif(unsigned xlen, std::uint64_t tohost, std::optional<std::uint64_t> fromhost, HostServices services)
        : xlen_(xlen), tohost_(tohost), fromhost_(fromhost), services_(std::move(services)) {}

    /// Call it after each store to `tohost`.
    void stored(bool upper_half, Cycles now);

    /// RV32 stores a request in two halves, the lower one first. A small odd number there may be a character
    /// whose upper half is yet to come, or an exit by firmware that never stores the upper half. This ends
    /// the run if such a number has waited for long at `now`. With `never`, the core can store nothing more.
    void finish_lone_exit(Cycles now);

    void reset() { lower_half_at_.reset(); }

private:
    std::uint64_t request() const;
    void serve(std::uint64_t request);
    void system_call(std::uint64_t block);
    std::uint64_t read_console(std::uint64_t address, std::uint64_t size) const;
    void acknowledge(std::optional<std::uint64_t> answer) const;

    unsigned xlen_;
    std::uint64_t tohost_;
    std::optional<std::uint64_t> fromhost_;
    HostServices services_;
    std::optional<Cycles> lower_half_at_;  ///< since when a request has waited for its upper half
};

}  // namespace isovp
