// What the platform does for firmware that calls its host, by semihosting or through `tohost`.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace isovp {

struct HostServices {
    /// The firmware's memory. Both return whether all of it could be done.
    std::function<bool(std::uint64_t address, void* data, unsigned size)> read;
    std::function<bool(std::uint64_t address, const void* data, unsigned size)> write;

    /// The console. Its input was read before the run, so `get` never waits.
    std::function<void(char)> put;
    std::function<std::optional<char>()> get;

    std::function<void(unsigned code)> exit;

    /// Stops the run at a request that the host cannot serve.
    std::function<void(const std::string& reason)> refuse;

    /// Copies bytes from memory to the console, until the memory ends or a stop signal comes. Returns how
    /// many.
    std::uint64_t print(std::uint64_t address, std::uint64_t size, bool up_to_zero = false) const;
};

}  // namespace isovp
