#include "platform/views/rtl_readme.h"

#include "ip/fsm/registers.h"
#include "ip/keccak/registers.h"
#include "platform/host/resources.h"
#include "platform/host/text/text.h"
#include "platform/rtl/c_driver.h"
#include "platform/views/summary.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

std::string markdown_row(const std::vector<std::string>& cells) {
    return "| " + joined(cells, " | ") + " |\n";
}

/// For names that users choose.
std::string markdown_text(const std::string& text) {
    std::string escaped;
    for (const char letter : text) {
        if (std::string_view("\\`*_[]<>|#&").find(letter) != std::string_view::npos) escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

std::string port_paragraph(const ExportedDesign& design) {
    const SocBus& bus = design.bus;
    std::string text = fmt::format("`{}` is {}.\n", bus.top, bus.description);
    if (bus.is_wrapper()) {
        text += fmt::format("It decodes {} bits of a byte's address.\n", design.address_bits());
    } else if (design.keccak) {
        text += fmt::format(
            "`isovp_keccak` is a second top module: a Wishbone slave of 32 bits on the same clock, to be "
            "placed at offset {:#x}.\n",
            keccak_map::distance);
    }
    return text;
}

std::string register_rows(const ExportedDesign& design, unsigned element_bits) {
    std::string text;
    const auto add = [&](const Register& entry, std::uint64_t base) {
        constexpr std::array names = {"read", "write", "both"};
        text += markdown_row({fmt::format("{:#04x}", base + entry.offset), "`" + upper_case(entry.name) + "`",
                              names[static_cast<std::size_t>(entry.access)], std::string(entry.help)});
    };
    for (const Register& entry : register_map::all) add(entry, 0);
    text += markdown_row(
        {fmt::format("{:#x} + {} · slot", coprocessor_map::window, coprocessor_map::slot_stride),
         "operand window", "both",
         fmt::format(
             "The {} bytes of a slot, lowest first, in accesses of any size. Stalls until every command "
             "has ended. Commands may name slots 0 to {}.",
             element_bits / 8, static_cast<int>(design.rom.scratch_base) - 1)});
    if (!design.keccak) return text;
    for (const Register& entry : keccak_map::all) add(entry, keccak_map::distance);
    return text;
}

std::string command_rows(const ExportedDesign& design) {
    std::string text;
    for (std::size_t number = 0; number < design.rom.commands.size(); ++number) {
        if (design.rom.commands[number].name.empty()) continue;
        text += markdown_row(
            {std::to_string(number), "`" + command_with_names(design.rom, number, design.routines) + "`"});
    }
    return text;
}

std::string memory_rows(const ExportedDesign& design, unsigned element_bits) {
    const Machine& machine = design.config.machine;
    const std::string latency = ", with data after " + counted(machine.ram_latency, "cycle");
    return markdown_row(
               {"`isovp_rom`", "1", with_commas(design.config.rom_words), std::to_string(8 * rom_word_bytes),
                "one synchronous read port",
                "`rom.hex`, which fills " + counted(design.rom.bytes.size() / rom_word_bytes, "word")}) +
           markdown_row({"`isovp_ram`", std::to_string(machine.ram_count),
                         with_commas(design.config.ram_slots), with_commas(element_bits),
                         (machine.single_port ? "one synchronous port for reading and writing"
                                              : "a synchronous read port and a write port") +
                             latency,
                         "undefined at the start"});
}

std::string figure_rows(const ExportedDesign& design, const Job& job, const Report& report) {
    std::string text = markdown_row({"design", markdown_text(design_text(report, job))});
    text += markdown_row({"clock", fmt::format("{:.4g} MHz, of at most {:.4g} MHz",
                                               design.config.frequency_mhz, report.max_frequency_mhz)});
    text += markdown_row(
        {"the recorded run, with its CPU",
         fmt::format("{}; {} in {}, {} of them busy", name_of(report.status),
                     counted(report.coprocessor.elapsed, "cycle"), with_prefix(to_seconds(report.time), "s"),
                     with_commas(report.coprocessor.busy))});
    for (const std::string& reason : report.infeasible)
        text += markdown_row({"infeasible", markdown_text(reason)});
    if (!report.why_not_fit.empty())
        text += markdown_row({"does not fit", markdown_text(report.why_not_fit)});
    text += markdown_row({"basis", std::string(name_of(report.basis))});
    return text;
}

std::string module_rows(const Report& report) {
    std::string text;
    ModuleArea all;
    double all_j = 0;
    for (const ModuleType type : {ModuleType::controller, ModuleType::rom, ModuleType::ram, ModuleType::falu,
                                  ModuleType::multiplier, ModuleType::keccak}) {
        double energy_j = 0;
        for (const ModuleEnergy& part : report.energy)
            energy_j += part.module.type == type ? part.total_j() : 0;
        all_j += energy_j;
        for (const ModuleArea& part : report.area) {
            if (part.module.type != type) continue;
            text += markdown_row({part.module.name, area_text(part), with_prefix(energy_j, "J")});
            all.add(part);
        }
    }
    return text + markdown_row({"all", area_text(all), with_prefix(all_j, "J")});
}

}  // namespace

std::string rtl_readme(const ExportedDesign& design, const Job& job, const Report& report) {
    using fmt::arg;
    const unsigned element_bits = job.multiplier->representation().stored_bits();
    const char* clock_gates =
        design.config.clock_gates
            ? "Registers are behind clock gates. Put your library's integrated clock gate into "
              "`isovp_clock_gate`."
            : "The clock is not gated: `isovp_clock_gate` gives its registers an enable.";
    return fmt::format(
        fmt::runtime(resource_content("rtl", "README.md")),
        arg("workload", markdown_text(job.labels.workload)), arg("prime", to_hex(design.config.prime)),
        arg("top", design.bus.top), arg("clock_gates", clock_gates), arg("ports", port_paragraph(design)),
        arg("registers", register_rows(design, element_bits)), arg("commands", command_rows(design)),
        arg("memories", memory_rows(design, element_bits)),
        arg("technology", markdown_text(job.labels.technology)),
        arg("figures", figure_rows(design, job, report)), arg("modules", module_rows(report)));
}

}  // namespace isovp
