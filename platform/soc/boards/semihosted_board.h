// What all boards share: semihosting, the firmware's exit code, and the coprocessor's place on the bus.
#pragma once

#include "platform/cpu/semihosting.h"
#include "platform/soc/boards/board.h"

namespace isovp {

class SemihostedBoard : public Board {
public:
    std::optional<unsigned> exit_code() override { return exit_code_; }

protected:
    SemihostedBoard(const BoardConfig& config, const BoardParts& parts, const MemoryMap& map)
        : cpu_(parts.cpu),
          semihosting_(cpu_.architecture().register_bits, config.arguments, host_services(parts, map)) {
        if (parts.coprocessor != nullptr) parts.bus.map(parts.coprocessor->socket(), map.coprocessor);
        cpu_.on_semihosting = [this](std::uint64_t call, std::uint64_t argument) {
            return semihosting_.call(call, argument, cpu_.local_time());
        };
    }

    /// The next byte of the console's input, whether or not it has arrived.
    virtual std::optional<char> take_input() = 0;

    void finish(unsigned code) {
        exit_code_ = code;
        cpu_.core().halt();
    }

    static InterruptLine line_of(Accelerator& coprocessor) {
        return [&coprocessor](Picoseconds now) { return coprocessor.interrupt_from(now); };
    }

    /// The host writes to memory and to the coprocessor's operands, but to no register, since that has
    /// effects.
    HostServices host_services(const BoardParts& parts, const MemoryMap& map) {
        return {[this](std::uint64_t address, void* data, unsigned size) {
                    return cpu_.peek(address, data, size);
                },
                [this, &map](std::uint64_t address, const void* data, unsigned size) {
                    const bool is_operand =
                        map.coprocessor.contains(address) && address >= map.slot_address(0);
                    return (cpu_.in_memory(address) || is_operand) && cpu_.poke(address, data, size);
                },
                parts.console,
                [this] { return take_input(); },
                [this](unsigned code) { finish(code); },
                [this](const std::string& reason) { cpu_.core().refuse(reason); }};
    }

    Cpu& cpu_;
    Semihosting semihosting_;

private:
    std::optional<unsigned> exit_code_;
};

}  // namespace isovp
