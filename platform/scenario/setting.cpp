#include "platform/scenario/setting.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "ip/fsm/microcode.h"
#include "ip/keccak/permutation.h"
#include "ip/multiplier/multiplier.h"
#include "ip/vector/vector_config.h"
#include "platform/compiler/partition.h"
#include "platform/compiler/rom_backend.h"
#include "platform/firmware/on_demand/protocol_image.h"
#include "platform/host/resources.h"
#include "platform/scenario/physical_settings.h"
#include "platform/scenario/rtl_multiplier_settings.h"
#include "platform/scenario/setting_rows.h"
#include "platform/soc/core_models.h"

namespace isovp {
namespace {

constexpr auto largest_integer = static_cast<double>(std::numeric_limits<std::int64_t>::max());

Setting memory_size(std::string key, double minimum, double maximum, std::string help) {
    return rows::word_or(automatic_size,
                         rows::integer(std::move(key), {}, minimum, maximum, std::move(help)));
}

Texts core_names() {
    Texts names;
    for (const CoreModel& model : core_models()) names.push_back(model.profile.name);
    return names;
}

Texts kind_names() {
    Texts names;
    for (const MultiplierKind& kind : multiplier_kinds()) names.push_back(kind.name);
    names.push_back(rtl_kind_name);
    return names;
}

std::string toml_string(const std::string& text) {
    std::string result = "\"";
    for (const char c : text) {
        if (std::iscntrl(static_cast<unsigned char>(c)) != 0) {
            result += fmt::format("\\u{:04x}", c);
            continue;
        }
        if (c == '"' || c == '\\') result += '\\';
        result += c;
    }
    return result + '"';
}

}  // namespace

std::vector<Setting> setting_table(const std::string& multiplier) {
    using namespace std::string_literals;
    using namespace rows;
    constexpr double longest_s = 1e6;
    std::vector<Setting> table = {
        {"description", Type::text, ""s, "Free text"},

        choice("workload.protocol", {}, protocol_names(),
               "The built-in firmware, with its prime; sike takes field.prime, and csidh workload.degrees"),
        {"workload.degrees",
         Type::integers,
         {},
         "For the protocol csidh: odd primes, with the cofactor times their product minus 1 a prime",
         2,
         65535},
        {"workload.cofactor",
         Type::expression,
         {},
         "For the protocol csidh: a multiple of 4, as a number or an expression; by default 4"},
        {"workload.operation",
         Type::text,
         {},
         "One that the firmware offers; by default exchange, or else its first"},
        choice("workload.partition", "controller", routines::partition_names(),
               "What the CPU hands to the coprocessor"),
        choice("workload.arithmetic", "montgomery-asm",
               {"montgomery-c", "montgomery-asm", "radix-c", "radix-asm"},
               "The field arithmetic of partition software; radix is for SIKE"),
        choice("workload.driver", "stall", {"stall", "poll", "sleep"},
               "How the driver waits: in a read that stalls, polling STATUS, or in wfi"),
        choice("workload.hash", "cpu", {"cpu", "keccak"},
               "Where SHAKE256 runs; keccak adds that unit to the bus"),
        integer("workload.seed", 1, 0, largest_integer,
                "Supplies every random input that [input] leaves out"),
        integer("workload.batch", 1, 1, VectorConfig::max_lanes,
                "Plain SIKE in the partition vector: operations side by side, with the seeds from seed up"),
        {"workload.algorithm",
         Type::text,
         {},
         "CSIDH and dCTIDH only. In CSIDH it brings its tuned bounds, unless bounds is set with it"},
        {"workload.bounds",
         Type::bounds,
         {},
         "CSIDH only: the largest exponent, for all primes or for each",
         0,
         127,
         {"tuned"}},
        {"workload.randomise", Type::flag, false,
         "CSIDH and dCTIDH only: randomise projective coordinates, against power analysis"},
        {"workload.elf", Type::path, {}, "Your own firmware, in place of the protocol's"},
        {"workload.routines",
         Type::paths,
         {},
         "More routine files for the ROM; each replaces the image's file of its name"},
        {"workload.arguments", Type::text, ""s, "The firmware's command line, for argv and for semihosting"},

        {"field.prime",
         Type::expression,
         {},
         "A number or an expression; every protocol but sike brings its own"},

        choice("cpu.core", "rocket", core_names(),
               "The core, with its board; an ELF file's machine and class pick it"),
        integer("cpu.multiply_cycles", {}, 1, 128,
                "The latency of mul; by default 10 on rocket and 3 on ibex"),
        number("cpu.frequency_mhz", 200, 0.001, 10000,
               "The CPU's clock; by default no more than its estimate, and an Arm core has its own"),
        choice("cpu.engine", "auto", {"auto", "interpreter", "translator"},
               "How the host runs the firmware; it changes no figure"),

        integer(
            "memory.wait_states", 0, 0, 1000,
            "More cycles for each load and store, and each fetch after a jump; on cortex-m4, the flash's"),
        integer("memory.size_mb", {}, 1, 3072,
                "The size of main memory in MiB; by default 128, and on cortex-m4 128 KiB"),

        {"uart.input", Type::text, ""s, "Text that the firmware receives"},
        {"uart.input_file",
         Type::path,
         {},
         "A file of up to 16 MiB that it receives after that; /dev/stdin works"},
        integer("uart.baud", 115200, 50, 100'000'000, "The rate at which they arrive, at 10 bits a byte"),
        number("board.button_s", {}, 0, longest_s,
               "On cortex-m4, the time at which the user button is pressed, for 0.1 s"),

        word_or("max", number("coprocessor.frequency_mhz", 200, 0.001, 10000,
                              "Its clock; max is the estimate, which also limits the default")),
        choice("coprocessor.link", "bus", {"bus", "custom"}, "How commands reach the coprocessor"),
        {"coprocessor.overlap", Type::flag, true,
         "With false, each field operation waits for the one before"},
        {"coprocessor.interlocks", Type::flag, true,
         "With false, area and energy leave out the circuits that resolve hazards at run time"},
        integer("coprocessor.queue_depth", 8, 1, 1024, "Commands that can wait"),
        {"coprocessor.rtl",
         Type::path,
         {},
         "RTL in its place: the reference, or a folder that `isovp rtl` wrote",
         0,
         0,
         {"reference"}},
        choice("coprocessor.rtl_check", {}, {"cycles", "values"},
               "What the model checks of that RTL; by default cycles"),
        integer("coprocessor.rtl_timeout_cycles", {}, 1, 1e9,
                "For which that RTL may work without a result; by default 1,000,000"),

        integer("keccak.rounds_per_cycle", 1, 1, keccak_rounds,
                "Of the Keccak unit, on the coprocessor's clock; a divisor of 24"),

        integer("vector.lanes", VectorConfig().lanes, 1, VectorConfig::max_lanes,
                "Of the vector unit, each of 64 bits"),
        integer("vector.multiply_cycles", VectorConfig().multiply_cycles, 1, 16,
                "The latency of its multiply-add; one can start in each cycle"),
        integer("vector.memory_bits", VectorConfig().memory_bits, 64, 512,
                "The width of its path to memory: 64, 128, 256 or 512"),

        memory_size("rom.words", routines::min_rom_words, routines::max_rom_words,
                    "Words of 128 bits, for microcode, tables and constants"),

        integer("ram.count", 2, 1, 2, "With one RAM, operands come one after the other"),
        choice("ram.ports", "1r1w", {"1r1w", "1rw"},
               "A port for reading and one for writing, or one for both"),
        memory_size("ram.slots", 1, max_slots,
                    "Field elements in each RAM; for your own image 1024 by default"),
        integer("ram.latency", 1, 0, 64, "Cycles of a read; with 0, operands sit in registers"),

        integer("falu.multipliers", 1, 1, 256, "Modular multipliers"),
        integer("falu.adders", 1, 1, 256, "Modular adders"),
        integer("falu.add_latency", 2, 1, 1000, "Cycles of an addition or subtraction; adders are pipelined"),
        integer("falu.subtract_extra", 0, 0, 1000, "More cycles for a subtraction"),
        integer("falu.correction_extra", 0, 0, 1000,
                "More cycles if a result needs a correction by p; 0 is constant time"),
        integer("falu.carry_compaction", 0, 0, 4,
                "On an FPGA: levels of LUTs that each halve an adder's carry chain"),
        integer("falu.scale_latency", 1, 1, 1000,
                "Fewest cycles of a product with a small integer; it takes at least 64 additions"),

        choice("multiplier.kind", "montgomery", kind_names(), "Each kind has its own settings"),
    };
    for (const Parameter& parameter : multiplier_kind(multiplier).parameters) {
        table.push_back(integer("multiplier." + parameter.name, parameter.fallback, parameter.minimum,
                                parameter.maximum, parameter.help));
    }
    if (multiplier == "generic" || multiplier == rtl_kind_name) {
        for (Setting& setting : stated_figure_settings()) table.push_back(std::move(setting));
    }
    if (multiplier == rtl_kind_name) {
        for (Setting& setting : rtl_multiplier_settings()) table.push_back(std::move(setting));
    }
    table.insert(
        table.end(),
        {
            {"power.technology", Type::path, "asic45"s, "A built-in name or a file", 0, 0,
             resource_names("technologies")},
            {part_key,
             Type::text,
             {},
             "An FPGA such as xc7a100t, with its technology, static power and room"},
            number("power.voltage", {}, 0.1, 5, "The supply in volts; by default the technology's own"),
            {"power.clock_gating", Type::flag, true, "With false, every flip-flop is clocked in every cycle"},
            {"power.data_dependent", Type::flag, false,
             "Weigh the datapath's energy by the bits that really toggle"},
            number("power.interval_us", {}, 0.001, 10000,
                   "Between samples of power over time; by default it follows the run's length"),

            choice("trace.detail", "auto", {"auto", "overview", "commands", "operations", "full"},
                   "Which signals --vcd has; auto is full in a short window"),
            {"trace.signals", Type::text, ""s, "Patterns such as `ram.*,!*_data` that choose among them"},
            {"trace.clocks", Type::flag, false, "Add the two clocks"},
            number("trace.start_s", 0, 0, longest_s, "Where traces and logs begin, in simulated time"),
            number("trace.stop_s", longest_s, 0, longest_s, "Where they end"),
            {"trace.region", Type::text, ""s, "Trace only inside the region of this name"},
            {"trace.routine", Type::text, ""s, "Trace only during the command of this name"},
            integer("trace.call", 1, 1, 1'000'000'000, "Which call of that routine, or else of that region"),
            integer("trace.calls", 1, 1, 1'000'000'000, "How many calls the window spans"),
            number("trace.max_mb", 200, 0.1, 1e6, "The size at which a trace or a log ends"),

            number("simulation.quantum_us", 1000, 0.001, 100000,
                   "How far the CPU runs ahead; it changes no figure"),
            number("simulation.max_time_s", 600, 1e-9, longest_s,
                   "The simulated time at which a run is stopped"),
            {"simulation.host_folder", Type::path, {}, "The one folder whose files semihosting may open"},
            {"simulation.dmi", Type::flag, true,
             "With false, each access and field operation is a transaction; it changes no figure"},
        });
    return table;
}

std::string Setting::range_text() const {
    return fmt::format("{} to {}", minimum, maximum == largest_integer ? "2^63-1" : fmt::to_string(maximum));
}

std::string toml_text(const SettingValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return toml_string(*text);
    if (const auto* list = std::get_if<Integers>(&value)) return fmt::format("[{}]", fmt::join(*list, ", "));
    if (const auto* list = std::get_if<Texts>(&value)) {
        Texts items;
        for (const std::string& item : *list) items.push_back(toml_string(item));
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    if (const auto* flag = std::get_if<bool>(&value)) return fmt::to_string(*flag);
    if (const auto* real = std::get_if<double>(&value)) return fmt::to_string(*real);
    return fmt::to_string(std::get<std::int64_t>(value));
}

}  // namespace isovp
