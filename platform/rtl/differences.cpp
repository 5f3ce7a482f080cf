#include "platform/rtl/differences.h"

#include "platform/host/text/printable.h"

namespace isovp {

std::string rom_place(const RomImage& rom, std::uint32_t address) {
    if (address < rom.lines.size() && rom.lines[address].line != 0) {
        return fmt::format("at {}:{}, in ROM word {:#x}", printable(rom.files[rom.lines[address].file]),
                           rom.lines[address].line, address);
    }
    const CommandEntry* owner = &rom.commands.front();
    for (const CommandEntry& command : rom.commands) {
        if (!command.name.empty() && command.address <= address) owner = &command;
    }
    return fmt::format("in the command {}, in ROM word {:#x}", owner->name, address);
}

std::string write_difference(const RomImage& rom, const ExpectedWrite& expected,
                             const CoprocessorOutputs& rtl) {
    if (rtl.slot == expected.slot && rtl.result == expected.value) return "";
    const auto hex = [](const std::vector<Word>& value) {
        return to_hex(from_words(value.data(), value.size()));
    };
    return fmt::format("writes {} to slot {}, but the model {} to slot {}, {}", hex(rtl.result), rtl.slot,
                       hex(expected.value), expected.slot, rom_place(rom, expected.address));
}

std::string answer_difference(const BusAccess& expected, const CoprocessorOutputs& rtl) {
    if (rtl.refuses != expected.refused) {
        return fmt::format("{} {}, which the model {}", rtl.refuses ? "refuses" : "accepts",
                           expected.description(), rtl.refuses ? "accepts" : "refuses");
    }
    if (expected.writes || expected.refused || rtl.data == expected.data) return "";
    return fmt::format("answers {} with {:#x}, but the model with {:#x}", expected.description(),
                       rtl.data >> expected.shift(), expected.data >> expected.shift());
}

}  // namespace isovp
