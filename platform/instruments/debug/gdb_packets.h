// The framing of GDB's remote protocol.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace isovp {

constexpr std::size_t max_packet_bytes = 0x4000;

class PacketReader {
public:
    struct Event {
        enum class Kind { packet, damaged, interrupt, resend } kind;
        std::string packet = {};  ///< with its escapes undone
    };

    /// Takes any bytes. A packet that is too long is dropped as it comes, and counts as damaged.
    std::optional<Event> feed(char byte);

private:
    enum class State { outside, inside, escaped, first_digit, second_digit };

    State state_ = State::outside;
    std::string packet_;
    unsigned char sum_ = 0;
    char first_digit_ = 0;
};

std::string framed(std::string_view packet);

}  // namespace isovp
