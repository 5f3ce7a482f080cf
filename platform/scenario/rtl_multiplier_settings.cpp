#include "platform/scenario/rtl_multiplier_settings.h"

#include <algorithm>
#include <filesystem>

#include "ip/core/error.h"
#include "platform/host/files.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/scan.h"
#include "platform/rtl/own_multiplier.h"
#include "platform/scenario/setting_rows.h"

namespace isovp {
namespace {

constexpr std::size_t max_module_bytes = std::size_t{1} << 30;

void require_setting(const Settings& settings, const std::string& key, const std::string& needed_by,
                     std::string_view example) {
    if (settings.has(key)) return;
    throw InputError("{} is {}, which needs {}; set it, as in {} = {}", settings.where(needed_by),
                     settings.text(needed_by), key, split_key(key).second, example);
}

NamedTexts rtl_table(const Settings& settings, const std::string& prefix) {
    NamedTexts table;
    for (const std::string& key : settings.keys()) {
        if (!starts_with(key, prefix)) continue;
        const std::string name = key.substr(prefix.size());
        if (!is_identifier(name))
            throw InputError("{}: {} is not a name in Verilog; correct it", settings.where(key),
                             in_quotes(name));
        table[name] = settings.text(key);
    }
    return table;
}

/// Verilator cuts a number without a size to 32 bits.
std::string parameter_literal(const std::string& text, const MultiplierRtl& design) {
    BigInt value;
    const bool is_hex = starts_with(text, "0x");
    if (text == "p" || text == "p_inv") {
        value = text == "p" ? design.prime : design.negative_inverse();
    } else if (text.empty() || std::isdigit(static_cast<unsigned char>(text[0])) == 0 ||
               value.set_str(text.substr(is_hex ? 2 : 0), is_hex ? 16 : 10) != 0) {
        return text;
    } else if (value.fits_sint_p()) {
        return value.get_str();
    }
    return fmt::format("{}'h{}", word_length(value) * word_bits, value.get_str(16));
}

RtlSources multiplier_sources(const Settings& settings, const MultiplierRtl& design) {
    require_setting(settings, "multiplier.sources", multiplier_kind_key, "[\"mont.sv\"]");
    require_setting(settings, "multiplier.top", multiplier_kind_key, "\"mont\"");
    RtlSources sources{settings.where("multiplier.sources"), settings.text("multiplier.top")};
    if (!is_identifier(sources.top)) {
        throw InputError("{}: {} is not a name in Verilog; give the module's name",
                         settings.where("multiplier.top"), in_quotes(sources.top));
    }
    sources.files = settings.get<Texts>("multiplier.sources");
    if (sources.files.empty()) throw InputError("{} is empty; name the module's files", sources.origin);
    for (const std::string& file : sources.files) {
        if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
            throw InputError("{}: {} is not a file; name each of the module's files", sources.origin,
                             in_quotes(file));
        // Verilator would only say that it finds no module.
        if (read_file(file, max_module_bytes).find('\0') != std::string::npos)
            throw InputError("{}: Verilator cannot read {}; save it as text in UTF-8", sources.origin,
                             in_quotes(file));
    }
    if (settings.has("multiplier.include_dirs"))
        sources.include_folders = settings.get<Texts>("multiplier.include_dirs");
    for (const auto& [name, text] : rtl_table(settings, "multiplier.parameters."))
        sources.parameters[name] = parameter_literal(text, design);
    sources.defines = rtl_table(settings, "multiplier.defines.");
    return sources;
}

unsigned chosen_r_bits(const Settings& settings, const BigInt& prime) {
    const std::string key = "multiplier.r_bits";
    if (settings.text("multiplier.form") == "plain") {
        if (settings.given(key))
            throw InputError("{} is only for the form montgomery; remove it", settings.where(key));
        return 0;
    }
    return settings.has(key) ? settings.count(key) : word_length(prime) * word_bits;
}

void choose_handshake(const Settings& settings, MultiplierRtl& design) {
    const std::string key = "multiplier.handshake";
    design.handshake =
        static_cast<Handshake>(std::find(handshake_names.begin(), handshake_names.end(), settings.text(key)) -
                               handshake_names.begin());
    if (design.handshake == Handshake::fixed) {
        require_setting(settings, "multiplier.latency", key, "4");
        if (settings.has("multiplier.max_latency")) {
            throw InputError("{} is not for the handshake fixed, whose latency cannot vary; remove it",
                             settings.where("multiplier.max_latency"));
        }
        design.latency = settings.count("multiplier.latency");
        design.interval =
            settings.has("multiplier.interval") ? settings.count("multiplier.interval") : design.latency;
        return;
    }
    for (const char* timing : {"multiplier.latency", "multiplier.interval"}) {
        if (settings.has(timing)) {
            throw InputError("{} is only for the handshake fixed, since the others are measured; remove it",
                             settings.where(timing));
        }
    }
}

}  // namespace

std::vector<Setting> rtl_multiplier_settings() {
    using namespace rows;
    std::vector<Setting> table = {
        {"multiplier.sources",
         Type::paths,
         {},
         "The module's files, in the order in which they are compiled"},
        {"multiplier.top", Type::text, {}, "The module's name"},
        {"multiplier.include_dirs", Type::paths, {}, "Folders with included files, and with more modules"},
        choice("multiplier.handshake", "start-done", Texts(handshake_names.begin(), handshake_names.end()),
               "How a product starts and ends"),
        integer("multiplier.latency", {}, 1, 100'000,
                "Only for fixed: cycles from the operands to the result"),
        integer("multiplier.interval", {}, 1, 100'000,
                "Only for fixed: cycles between two starts; by default the latency"),
        integer(
            "multiplier.max_latency", {}, 1, 100'000,
            "If the latency depends on the data, its bound: the microcode is scheduled for it, and an export "
            "needs it"),
        choice("multiplier.form", "montgomery", {"montgomery", "plain"},
               "A product is a*b/R mod p, or a*b mod p"),
        integer("multiplier.r_bits", {}, 1, 2 * max_prime_bits,
                "R is 2 to this power; by default the prime's length rounded up to 64"),
        choice("multiplier.reset_active", "high", {"high", "low"}, "The level that resets the module"),
        word_or("all",
                integer("multiplier.check", {}, 0, 1e15,
                        "After this many products the model goes on alone, with the mean latency so far")),
        integer("multiplier.timeout_cycles", 100'000, 1, 10'000'000, "For one product"),
    };
    for (const PortRole& port : port_roles) {
        table.push_back({fmt::format("multiplier.ports.{}", port.role), Type::text,
                         std::string(port.default_name), std::string(port.meaning)});
    }
    return table;
}

bool is_rtl_table_entry(const std::string& key) {
    static const Texts tables = {"multiplier.parameters.", "multiplier.defines."};
    return starts_with_any(key, tables);
}

MultiplierRtl multiplier_rtl(const Settings& settings, const BigInt& prime) {
    MultiplierRtl design;
    design.prime = prime;
    design.r_bits = chosen_r_bits(settings, prime);
    design.sources = multiplier_sources(settings, design);
    choose_handshake(settings, design);
    for (const PortRole& port : port_roles) {
        const std::string key = fmt::format("multiplier.ports.{}", port.role);
        if (settings.text(key) != port.default_name)
            design.ports[std::string(port.role)] = settings.text(key);
    }
    design.reset_active_high = settings.text("multiplier.reset_active") == "high";
    if (const auto* count = std::get_if<std::int64_t>(&settings.value("multiplier.check")))
        design.products_to_check = *count;
    if (settings.has("multiplier.max_latency")) design.max_latency = settings.count("multiplier.max_latency");
    design.timeout = settings.count("multiplier.timeout_cycles");
    design.seed = settings.get<std::int64_t>(seed_key);
    return design;
}

void configure_multiplier_rtl(Job& job, const Settings& settings) {
    MultiplierConfig& multiplier = job.soc.coprocessor.machine.falu.multiplier;
    if (multiplier.kind != rtl_kind_name) return;
    MultiplierRtl& design =
        job.soc.rtl.multiplier.emplace(multiplier_rtl(settings, job.soc.coprocessor.prime));
    measure_timing(design);
    if (settings.has("coprocessor.rtl") || design.max_latency != 0) design.adapted = adapted_timing(design);
    multiplier.parameters = {{"latency", design.adapted ? design.adapted->latency : design.latency},
                             {"interval", design.adapted ? design.adapted->interval : design.interval},
                             {"r_bits", design.r_bits}};
}

}  // namespace isovp
