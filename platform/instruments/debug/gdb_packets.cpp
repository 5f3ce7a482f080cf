#include "platform/instruments/debug/gdb_packets.h"

#include <fmt/format.h>

#include <utility>

#include "platform/host/bytes.h"

namespace isovp {
namespace {

constexpr char escape = '}';
constexpr char escape_flip = 0x20;
constexpr char ctrl_c = 3;

}  // namespace

std::optional<PacketReader::Event> PacketReader::feed(char byte) {
    using Kind = Event::Kind;
    if (byte == '$') {
        *this = {};
        state_ = State::inside;
    } else if (state_ == State::outside) {
        if (byte == ctrl_c) return Event{Kind::interrupt};
        if (byte == '-') return Event{Kind::resend};
    } else if (state_ == State::first_digit) {
        first_digit_ = byte;
        state_ = State::second_digit;
    } else if (state_ == State::second_digit) {
        state_ = State::outside;
        const bool whole = packet_.size() <= max_packet_bytes &&
                           bytes_of_hex(std::string{first_digit_, byte}) == Bytes{sum_};
        return whole ? Event{Kind::packet, std::exchange(packet_, {})} : Event{Kind::damaged};
    } else if (byte == '#') {
        state_ = State::first_digit;
    } else {
        sum_ += static_cast<unsigned char>(byte);
        const bool escaped = state_ == State::escaped;
        state_ = byte == escape && !escaped ? State::escaped : State::inside;
        if (state_ == State::inside && packet_.size() <= max_packet_bytes)
            packet_ += static_cast<char>(escaped ? byte ^ escape_flip : byte);
    }
    return std::nullopt;
}

std::string framed(std::string_view packet) {
    std::string body;
    for (const char byte : packet) {
        const bool special = byte == '$' || byte == '#' || byte == '*' || byte == escape;
        if (special) body += escape;
        body += static_cast<char>(special ? byte ^ escape_flip : byte);
    }
    unsigned char sum = 0;
    for (const char byte : body) sum += static_cast<unsigned char>(byte);
    return fmt::format("${}#{:02x}", body, sum);
}

}  // namespace isovp
