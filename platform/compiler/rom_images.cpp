#include "platform/compiler/rom_images.h"

#include <fmt/format.h>

#include <cstring>

#include "platform/host/text/text.h"

namespace isovp {

std::string signature(const CommandEntry& command) {
    std::vector<std::string> arguments;
    for (const auto& [slots, written, read] : command.arguments) {
        const std::string kind = slots == 0 ? "integer"
                                            : fmt::format("{} slot{} {}", slots, slots == 1 ? "" : "s",
                                                          !written ? "in"
                                                          : read   ? "inout"
                                                                   : "out");
        arguments.push_back(fmt::format("r{}: {}", arguments.size() + 1, kind));
    }
    return fmt::format("{}({})", command.name, joined(arguments));
}

std::string rom_hex(const RomImage& rom) {
    std::string text;
    for (std::size_t at = 0; at < rom.bytes.size(); at += rom_word_bytes) {
        std::array<Word, 2> halves{};
        std::memcpy(halves.data(), &rom.bytes[at], rom_word_bytes);
        text += fmt::format("{:016x}{:016x}\n", halves[1], halves[0]);
    }
    return text;
}

std::string commands_hex(const RomImage& rom) {
    std::string text;
    for (const CommandEntry& command : rom.commands) {
        text += command.name.empty() ? "ffffffff // not in use\n"
                                     : fmt::format("{:08x} // {}\n", command.address, signature(command));
    }
    return text;
}

}  // namespace isovp
