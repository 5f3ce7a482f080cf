#include "platform/rtl/reference_files.h"

#include <fmt/format.h>

#include "ip/falu/falu_sizes.h"
#include "ip/multiplier/digits.h"
#include "platform/compiler/rom_images.h"
#include "platform/host/resources.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

std::string sized_literal(const BigInt& value, unsigned bits) {
    return fmt::format("{}'h{}", bits, value.get_str(16));
}

/// A line has a bit for a number that is in use, and then 16 for each argument, the first lowest: whether the
/// command writes it, and its number of slots. An integer has the flag alone, and 0 is no argument.
std::string arguments_hex(const RomImage& rom) {
    constexpr unsigned written_flag = 0x8000;
    std::vector<CommandEntry> commands = rom.commands;
    commands.resize(command_table_size(rom));
    std::string text;
    for (CommandEntry& command : commands) {
        text += command.name.empty() ? '0' : '1';
        for (Argument& argument : command.arguments) argument.written |= argument.slots == 0;
        command.arguments.resize(max_arguments);
        for (auto argument = command.arguments.rbegin(); argument != command.arguments.rend(); ++argument) {
            const unsigned slots = std::min(argument->slots, written_flag - 1);
            text += fmt::format("{:04x}", slots | (argument->written ? written_flag : 0));
        }
        text += '\n';
    }
    return text;
}

std::string settings_header(const CoprocessorConfig& config, const RomImage& rom) {
    const Machine& machine = config.machine;
    const FaluConfig& falu = machine.falu;
    const std::unique_ptr<Multiplier> multiplier = create_multiplier(falu.multiplier, config.prime);
    const Representation& form = multiplier->representation();
    const MultiplierLoad load(*multiplier);
    const BigInt bound = form.bound();

    std::string text =
        "// The design's settings, as `isovp rtl` wrote them. The ROM is scheduled for them.\n";
    const auto integer = [&](std::string_view name, std::uint64_t value, std::string_view meaning) {
        text += fmt::format("localparam int {} = {};  // {}\n", name, value, meaning);
    };
    const auto element = [&](std::string_view name, const BigInt& value, std::string_view meaning) {
        text += fmt::format("// {}\nlocalparam logic [ElementBits-1:0] {} = {};\n", meaning, name,
                            sized_literal(value, form.stored_bits()));
    };
    text += fmt::format("localparam logic Overlap = 1'b{:d};  // coprocessor.overlap\n", machine.overlap);
    text += fmt::format("localparam logic SinglePort = 1'b{:d};  // ram.ports\n", machine.single_port);
    integer("QueueDepth", config.queue_depth, "coprocessor.queue_depth");
    integer("RomWords", config.rom_words, "rom.words");
    integer("RamCount", machine.ram_count, "ram.count");
    integer("RamSlots", config.ram_slots, "ram.slots");
    integer("RamLatency", machine.ram_latency, "ram.latency");
    integer("Multipliers", falu.multipliers, "falu.multipliers");
    integer("Adders", falu.adders, "falu.adders");
    integer("AddLatency", falu.add_latency, "falu.add_latency");
    integer("SubtractExtra", falu.subtract_extra, "falu.subtract_extra");
    integer("CorrectionExtra", falu.correction_extra, "falu.correction_extra");
    integer("ScaleLatency", falu.scale_latency, "falu.scale_latency");
    integer("CarryCompaction", falu.carry_compaction, "falu.carry_compaction");
    integer("Commands", command_table_size(rom), "the lines of arguments.hex");
    integer("Registers", rom.registers, "the sequencer's, as many as the ROM needs");
    integer("ProductsInFlight", load.in_flight, "in one multiplier, at most");
    integer("ProductLatency", multiplier->timing().latency, "of an idle multiplier");
    integer("LongestLatency", FaluSizes(falu, *multiplier).longest_latency, "of any unit");
    integer("PrimeBits", bit_length(config.prime), "FIELD_BITS");
    integer("ElementBits", form.stored_bits(), "of a slot");
    integer("QuotientBits", reduction_passes(form), "of an element divided by p");
    element("Prime", config.prime, "field.prime");
    element("Bound", bound, "Elements are below this multiple of p.");
    element("EnterFactor", form.enter_factor(), "The product with this converts a plain residue.");
    element("LeaveFactor", form.leave_factor(), "The product with this converts an element.");
    const auto* digits = dynamic_cast<const Digits*>(&form);
    const Radix radix = digits != nullptr ? digits->radix() : Radix{0, 0, 1};
    integer("Digits", radix.digits,
            "of an element; 1 for a binary number, which needs none of the following");
    integer("DigitBits", bit_length(radix.radix), "the length of Radix");
    integer("PlaceBits", digits != nullptr ? digits->place_bits() : 0, "from one digit to the next");
    element("Radix", radix.radix, "The base of each digit but the top one.");
    element("TopBase", radix.top, "p + 1 is this times a power of Radix.");
    if (config.clock_gates) text += "// power.clock_gating\n`define ISOVP_CLOCK_GATES\n";
    return text + multiplier_macro(falu.multiplier.kind, multiplier->rtl_parameters());
}

}  // namespace

std::string verilog_literal(const RtlParameter& parameter) {
    return parameter.bits == 0 ? parameter.value.get_str() : sized_literal(parameter.value, parameter.bits);
}

std::string multiplier_macro(const std::string& kind, const std::vector<RtlParameter>& parameters) {
    std::vector<std::string> lines;
    lines.reserve(parameters.size());
    for (const RtlParameter& parameter : parameters)
        lines.push_back(fmt::format("    .{}({})", parameter.name, verilog_literal(parameter)));
    const std::string list = lines.empty() ? "" : " #( \\\n" + joined(lines, ", \\\n") + ")";
    return fmt::format("`define ISOVP_MULTIPLIER isovp_{}{}\n", kind, list);
}

std::size_t command_table_size(const RomImage& rom) {
    return divide_up<std::size_t>(rom.commands.size(), 128) * 128;
}

NamedTexts reference_modules() {
    NamedTexts files;
    for (const std::string& name : resource_names("reference"))
        files[name] = resource_content("reference", name);
    return files;
}

NamedTexts reference_data(const CoprocessorConfig& config, const RomImage& rom) {
    return {{"isovp_settings.svh", settings_header(config, rom)},
            {"rom.hex", rom_hex(rom)},
            {"commands.hex", commands_hex(rom)},
            {"arguments.hex", arguments_hex(rom)},
            {"slots.hex", fmt::format("{:04x}\n", rom.scratch_base)}};
}

}  // namespace isovp
