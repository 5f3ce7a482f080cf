#include "platform/views/rom/listing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <map>

#include "platform/compiler/rom_images.h"
#include "platform/views/rom/microword.h"

namespace isovp {
namespace {

std::size_t words_in(const RomImage& rom) { return rom.bytes.size() / rom_word_bytes; }

std::string digits_of(const MicroOp& op) { return hex_digits(words_of(op).data(), 2); }

std::string code_listing(const CommandEntry& command, const CommandSchedule& schedule,
                         const SourceLines& sources) {
    std::string text = fmt::format("\ncommand {}: {}, {} cycles{}\n", schedule.number, signature(command),
                                   schedule.cycles, schedule.has_jumps ? " with no jump taken" : "");
    std::size_t unit_width = 12;
    for (const ScheduledWord& word : schedule.words) unit_width = std::max(unit_width, word.unit.size());
    for (const ScheduledWord& word : schedule.words) {
        const std::string operands = operands_text(word.op);
        const std::optional<SourceLines::Line> line = sources.of_word(word.address);
        text += fmt::format("{:06x}  {}  {:>6} {:>6}  {:<{}} {:<12} {}\n", word.address, digits_of(word.op),
                            word.issue, word.end, word.unit, unit_width, name_of(word.op.opcode),
                            line ? fmt::format("{:<28} # {}", operands, line->quoted()) : operands);
    }
    return text;
}

/// The constant or the table that a word reads.
std::string data_listing(const RomImage& rom, const MicroOp& op, const Representation& form) {
    const unsigned char* bytes = &rom.bytes[std::size_t{rom_word_bytes} * op.immediate];
    if (op.opcode == Opcode::constant) {
        Element value{};
        std::memcpy(value.data(), bytes, form.words() * sizeof(Word));
        return fmt::format("constant {}, stored as {}", to_hex(form.leave(value.data())),
                           hex_digits(value.data(), form.words()));
    }
    std::vector<std::int32_t> entries(op.b);
    std::memcpy(entries.data(), bytes, entries.size() * sizeof(std::int32_t));
    return fmt::format("table {}", fmt::join(entries, " "));
}

}  // namespace

std::string rom_listing(const RomImage& rom, const std::vector<CommandSchedule>& schedules,
                        const Representation& form, const SourceLines& sources) {
    std::string text = fmt::format(
        "# {} words of 128 bits. Routines keep their own values from slot {} up.\n# Values: {}\n"
        "# address, word, cycle of issue, cycle from which the result can be used, unit, operation, source\n",
        words_in(rom), rom.scratch_base, form.description());
    std::map<std::int32_t, MicroOp> readers;
    for (const CommandSchedule& schedule : schedules) {
        text += code_listing(rom.commands[schedule.number], schedule, sources);
        for (const ScheduledWord& word : schedule.words) {
            if (word.op.opcode == Opcode::constant || word.op.opcode == Opcode::load)
                readers[word.op.immediate] = word.op;
        }
    }
    if (!readers.empty()) text += "\ndata\n";
    for (const auto& [address, op] : readers)
        text += fmt::format("{:06x}  {}\n", address, data_listing(rom, op, form));
    return text;
}

boost::json::object rom_json(const RomImage& rom, const std::vector<CommandSchedule>& schedules,
                             const SourceLines& sources) {
    boost::json::array commands;
    for (const CommandSchedule& schedule : schedules) {
        boost::json::array code;
        for (const ScheduledWord& word : schedule.words) {
            boost::json::object entry({{"address", word.address},
                                       {"word", digits_of(word.op)},
                                       {"operation", name_of(word.op.opcode)},
                                       {"operands", operands_text(word.op)},
                                       {"unit", word.unit},
                                       {"issue", word.issue},
                                       {"end", word.end}});
            if (const std::optional<SourceLines::Line> line = sources.of_word(word.address))
                entry["source"] = {{"file", line->file}, {"line", line->number}};
            code.push_back(std::move(entry));
        }
        commands.push_back({{"number", schedule.number},
                            {"name", schedule.name},
                            {"cycles", schedule.cycles},
                            {"has_jumps", schedule.has_jumps},
                            {"code", code}});
    }
    return {{"words", words_in(rom)}, {"scratch_base", rom.scratch_base}, {"commands", commands}};
}

}  // namespace isovp
