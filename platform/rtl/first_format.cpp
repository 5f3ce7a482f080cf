#include "platform/rtl/first_format.h"

#include "ip/core/error.h"
#include "platform/host/resources.h"
#include "platform/host/text/text.h"

namespace isovp {
namespace {

/// The parameters of that release's multipliers. Today's have them too, with the same meaning for values.
const std::map<std::string, std::string_view> first_format_parameters = {
    {"montgomery", "Width WordBits Rows Stages Prime NegativeInverse"},
    {"systolic", "Width DigitBits Digits Ways Multiple"},
    {"ffm2",
     "Width Bits Ways Stages Parts PostCycles PieceBits Shift OddBits ReciprocalBits Prime Odd Reciprocal"},
};

std::string first_format_multiplier(const std::string& kind, const Multiplier& multiplier) {
    const std::vector<RtlParameter> all = multiplier.rtl_parameters();
    std::vector<RtlParameter> parameters;
    for (const std::string_view name : split(first_format_parameters.at(kind), " ")) {
        const auto found = std::find_if(all.begin(), all.end(),
                                        [&](const RtlParameter& known) { return known.name == name; });
        if (found == all.end()) throw std::logic_error(fmt::format("{} has lost its {}", kind, name));
        parameters.push_back(*found);
    }
    return multiplier_macro(kind, parameters);
}

std::string first_format_header(const CoprocessorConfig& config, const RomImage& rom) {
    const Machine& machine = config.machine;
    const FaluConfig& falu = machine.falu;
    const std::unique_ptr<Multiplier> multiplier = create_multiplier(falu.multiplier, config.prime);
    const Representation& form = multiplier->representation();
    const MultiplierLoad load(*multiplier);
    const BigInt bound = form.bound();
    // Today the setting is a lower limit. With its default of 1, those modules would multiply in a single
    // cycle.
    const Cycles scale_latency = falu.scale_latency > 1 ? falu.scale_latency : 8;
    const unsigned quotient_bits = bit_length((bound - 1) / config.prime);

    std::string text =
        "// The design's settings, as `isovp rtl` wrote them for the modules of release 0.1.\n";
    text += fmt::format("localparam logic Overlap = 1'b{:d};\n", machine.overlap);
    for (const auto& [name, value] : std::initializer_list<std::pair<const char*, std::uint64_t>>{
             {"QueueDepth", config.queue_depth},
             {"RomWords", config.rom_words},
             {"RamCount", machine.ram_count},
             {"RamSlots", config.ram_slots},
             {"RamLatency", machine.ram_latency},
             {"Multipliers", falu.multipliers},
             {"Adders", falu.adders},
             {"AddLatency", falu.add_latency},
             {"SubtractExtra", falu.subtract_extra},
             {"CorrectionExtra", falu.correction_extra},
             {"ScaleLatency", scale_latency},
             {"Commands", command_table_size(rom)},
             {"ProductsInFlight", load.in_flight},
             {"LongestLatency", std::max({load.longest_latency, scale_latency,
                                          falu.add_latency + falu.subtract_extra + falu.correction_extra})},
             {"PrimeBits", bit_length(config.prime)},
             {"ElementBits", form.stored_bits()},
             {"QuotientBits", quotient_bits},
             {"BoundBits", bit_length(bound)}})
        text += fmt::format("localparam int {} = {};\n", name, value);

    const auto wide = [&](const std::string& name, const BigInt& value, unsigned bits) {
        text += fmt::format("localparam logic [{}:0] {} = {};\n", bits - 1, name,
                            verilog_literal({name, value, bits}));
    };
    const auto reciprocal = [&](const std::string& name, const BigInt& value, unsigned bits) {
        wide(name, (BigInt(1) << (bit_length(value) + bits)) / value, bits + 2);
    };
    reciprocal("BoundReciprocal", bound, 40);
    reciprocal("PrimeReciprocal", config.prime, quotient_bits + 1);
    wide("Prime", config.prime, form.stored_bits());
    wide("Bound", bound, form.stored_bits());
    wide("EnterFactor", form.enter_factor(), form.stored_bits());
    return text + first_format_multiplier(falu.multiplier.kind, *multiplier);
}

}  // namespace

std::string first_format_refusal(std::string_view lack) {
    return fmt::format(
        "the folder's modules are those of release 0.1, which {}; write a new folder with 'isovp rtl', and "
        "carry your changes over",
        lack);
}

NamedTexts first_format_data(const CoprocessorConfig& config, const RomImage& rom) {
    const std::string& kind = config.machine.falu.multiplier.kind;
    if (first_format_parameters.count(kind) == 0)
        throw InputError("{}", first_format_refusal("have no multiplier of the kind " + kind));
    if (config.machine.single_port)
        throw InputError("{}", first_format_refusal("have no RAM with a single port"));
    NamedTexts data = reference_data(config, rom);
    data["isovp_settings.svh"] = first_format_header(config, rom);
    return data;
}

NamedTexts first_format_digests() {
    const std::vector<std::string_view> words = split(resource_content("rtl", "release-0.1.sha256"), " \n");
    NamedTexts digests;
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) digests.emplace(words[i + 1], words[i]);
    return digests;
}

}  // namespace isovp
