#include "platform/synthesis/yosys.h"

#include <filesystem>
#include <fstream>

#include "ip/core/error.h"
#include "platform/host/cache.h"
#include "platform/host/digest.h"
#include "platform/host/files.h"
#include "platform/host/output_file.h"
#include "platform/host/resources.h"
#include "platform/host/temporary_folder.h"
#include "platform/host/text/printable.h"
#include "platform/host/text/text.h"
#include "platform/host/tool.h"
#include "platform/synthesis/steps.h"

namespace isovp {
namespace {

constexpr std::size_t max_netlist_bytes = std::size_t{1} << 30;

/// Each round of folding finds the constants that the round before has made.
constexpr unsigned folding_rounds = 6;

/// Buffers are left to `add_buffers`, which sees through the modules and the full adders as ABC does not.
constexpr std::string_view abc_script = "strash\n&get -n\n&nf\n&put\ntopo\n";

std::string yosys_program() { return find_tool("yosys", "synthesis", "yosys"); }

/// Yosys runs the ABC that is installed beside it, and Debian's is a package of its own.
std::string abc_identity() {
    const std::string abc = std::filesystem::path(resolved(yosys_program())).replace_filename("yosys-abc");
    std::error_code ignored;
    return std::filesystem::exists(abc, ignored) ? tool_identity(abc, "-qversion") : "";
}

/// A command that tells the user which part of a script Yosys has reached.
std::string stage(std::string_view name) { return fmt::format("tee -q -o stage log {}\n", name); }

/// A script with the files that it reads. It writes the file `result`.
struct YosysRun {
    std::string script;
    NamedTexts files;

    void add_rule(const std::string& name) { files[name] = resource_content("synthesis", name); }

    std::string inputs() const {
        std::string text = tool_identity(yosys_program(), "-V") + abc_identity() + script;
        for (const auto& [name, content] : files) text += fmt::format("\n{} {}", name, sha256(content));
        return text;
    }

    std::string result(const GateDesign& design, Progress& progress) const {
        const TemporaryFolder work;
        for (const auto& [name, content] : files) {
            const std::filesystem::path path = std::filesystem::path(work.path()) / name;
            make_folder(path.parent_path());
            write_file(path, content);
        }
        write_file(work.path() + "/script.ys", script);
        if (!design.data_folder.empty())
            std::filesystem::create_directory_symlink(design.data_folder, work.path() + "/data");
        progress.detail = [path = work.path() + "/stage"] {
            std::string stage;
            std::getline(std::ifstream(path), stage);
            return stage;
        };
        const ToolResult run =
            run_build_tool({yosys_program(), "-q", "-w", ".", "-s", "script.ys"}, work.path());
        if (run.succeeded) return read_file(work.path() + "/result", max_netlist_bytes);
        throw InputError(
            "{}: Yosys cannot synthesize {}:\n{}{}Mend that, in the SystemVerilog that Yosys takes",
            design.origin, design.label, quoted_output(run.output), quoted_line(design, run.output));
    }

private:
    /// Yosys counts the lines of the joined sources, which the user never sees.
    static std::string quoted_line(const GateDesign& design, const std::string& output) {
        constexpr std::string_view file = "design.sv:";
        const std::size_t at = output.find(file);
        if (at == std::string::npos) return "";
        const std::size_t number = std::strtoul(output.c_str() + at + file.size(), nullptr, 10);
        const std::vector<std::string> lines = lines_of(design.text);
        if (number == 0 || number > lines.size()) return "";
        return fmt::format("  That line is: {}\n", printable(trimmed(lines[number - 1])));
    }
};

enum class MappedTo { cells, fpga };

/// For cells, it leaves one flat module without the memories.
YosysRun reading(const GateDesign& design, MappedTo target) {
    YosysRun run{stage("reading") + "read_verilog -sv -defer design.sv\n", design.images};
    // Yosys looks for a file of $readmemh beside the source that it is told it reads.
    run.files["design.sv"] = "`file_push \"data/design.sv\"\n" + design.text +
                             (target == MappedTo::fpga ? design.memory_text : "") + "\n`file_pop\n";
    if (design.text.find("isovp_clock_gate") != std::string::npos) {
        run.add_rule("clock_gates.v");
        run.script += fmt::format("read_verilog -defer -overwrite {} clock_gates.v\n",
                                  design.gates_clocks && target == MappedTo::cells ? "-DGATED" : "");
    }
    if (!design.memories.empty() && target == MappedTo::cells) {
        run.files["rom.hex"] = "0\n";  // Yosys opens it even for a module that it leaves empty
        run.files["memories.sv"] = design.memory_text;
        run.script += "read_verilog -sv -lib memories.sv\n";
    }
    run.script += "hierarchy -check -top " + design.top;
    for (const auto& [name, value] : design.parameters) {
        if (value.empty() || !std::all_of(value.begin(), value.end(), [](unsigned char c) {
                return std::isalnum(c) != 0 || c == '\'' || c == '_';
            })) {
            throw InputError(
                "{}: the parameter {} is {}, but Yosys takes only numbers that are not negative; "
                "make it the module's default",
                design.origin, name, in_quotes(value));
        }
        run.script += fmt::format(" -chparam {} {}", name, value);
    }
    run.script += "\n";
    for (const auto& [module, part] : target == MappedTo::fpga ? design.parts_by_module : NamedTexts()) {
        if (module != design.top)
            run.script += fmt::format("setattr -mod -set keep_hierarchy 1 {}\n", module);
    }
    run.script += "rename -top isovp_top\nproc -noopt\nflatten\nchformal -remove\nopt_clean\n";
    for (const std::string& memory : design.memories) {
        if (target == MappedTo::cells) run.script += fmt::format("expose -evert t:{}\n", memory);
    }
    if (design.data_folder.empty() || design.text.find("$readmem") == std::string::npos) return run;

    // Only Yosys knows which files it reads. So this part is never cached, and the rest depends on its
    // result.
    run.script += "write_rtlil result\n";
    return {
        "read_rtlil design.il\n",
        {{"design.il", announced_step(fmt::format("Reading {} and its files", design.label),
                                      [&](Progress& progress) { return run.result(design, progress); })}}};
}

/// To simple gates, full adders and plain flip-flops, which are the same for every library.
YosysRun synthesis_to_gates(const GateDesign& design) {
    YosysRun run = reading(design, MappedTo::cells);
    for (const char* name : {"shared_product.v", "share_products.v", "split_adders.v", "fold_adders.v"})
        run.add_rule(name);
    run.script +=
        stage("optimising") +
        R"(# Products join the sums that they go into first. Optimisation would part those that have an even constant.
wreduce
opt_clean
alumacc t:$add t:$sub %u %ci2:+[A,B,Y] t:$mul %i %co16:+$mul,$add,$sub[A,B,Y] t:$mul t:$add %u t:$sub %u %i
opt -fast -nodffe -nosdff
wreduce
opt_clean
read_verilog -defer shared_product.v
techmap -map share_products.v t:$mul
synth -top isovp_top -noabc -noshare -nofsm -run :fine
opt -fast -full
memory_map
async2sync
read_verilog -nooverwrite -lib shared_product.v
)" + stage("adder trees") +
        R"(maccmap
techmap -map split_adders.v t:$fa
simplemap t:$and
)";
    for (unsigned i = 0; i < folding_rounds; ++i)
        run.script += "opt_expr -fine t:$_*\ntechmap -map fold_adders.v t:isovp_full_adder\n";
    run.script += stage("gates") + R"(opt_clean
techmap
opt_expr
dfflegalize -cell $_DFF_P_ 0
setundef -zero -undriven
opt_clean -purge
rename -wire t:$_DFF_P_
write_rtlil result
)";
    return run;
}

/// A module for `techmap` that is one cell. `outputs` has the function of each of the module's outputs. An
/// inverter follows where the cell has only the inverse, and ABC may merge it into the next gate.
std::string cell_rule(std::string_view module, const Cell& cell, const std::vector<std::string>& inputs,
                      const std::map<std::string, TruthTable>& outputs) {
    std::vector<std::string> ports;
    std::vector<std::string> pins;
    std::string inverters;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        ports.push_back("input " + inputs[i]);
        pins.push_back(fmt::format(".{}({})", cell.inputs[i].name, inputs[i]));
    }
    for (const auto& [port, function] : outputs) {
        ports.push_back("output " + port);
        if (const Cell::Output* output = cell.output_with(function)) {
            pins.push_back(fmt::format(".{}({})", output->name, port));
        } else {
            pins.push_back(fmt::format(".{}({}_n)", cell.output_with(~function)->name, port));
            inverters += fmt::format("wire {0}_n;\n\\$_NOT_ {0}_inverter (.A({0}_n), .Y({0}));\n", port);
        }
    }
    return fmt::format("module {} ({});\n{}{} _TECHMAP_REPLACE_ ({});\nendmodule\n", module, joined(ports),
                       inverters, cell.name, joined(pins));
}

/// Rules that put the library's cells in the place of flip-flops and full adders.
std::string cell_rules(const CellLibrary& library) {
    return cell_rule("\\$_DFF_P_", library.cells[library.flip_flop], {"D", "C"},
                     {{"Q", variable_table(Cell::stored_bit)}}) +
           (library.full_adder
                ? cell_rule("isovp_full_adder", library.cells[*library.full_adder], {"a", "b", "c"},
                            {{"carry", full_adder_carry}, {"sum", full_adder_sum}})
                : std::string(resource_content("synthesis", "fold_adders.v")));
}

/// The gates in ABC's own format, so that no second reader of Liberty has a say. Each has a delay of 1, as
/// ABC gives it when it reads Liberty itself.
std::string genlib_of(const CellLibrary& library) {
    std::string text = "GATE _const0_ 0 z=CONST0;\nGATE _const1_ 0 z=CONST1;\n";
    for (const Cell& cell : library.cells) {
        if (cell.kind != Cell::Kind::gate || cell.outputs.size() != 1) continue;
        std::vector<std::string> terms;
        for (unsigned state = 0; state < 1U << cell.inputs.size(); ++state) {
            std::vector<std::string> factors;
            for (unsigned i = 0; i < cell.inputs.size(); ++i)
                factors.push_back(((state >> i & 1) != 0 ? "" : "!") + cell.inputs[i].name);
            if (holds_in(cell.outputs.front().function, state)) terms.push_back(joined(factors, "*"));
        }
        text += fmt::format("GATE {} {} {}={};\n", cell.name, cell.area, cell.outputs.front().name,
                            joined(terms, "+"));
        for (const Cell::Input& input : cell.inputs)
            text += fmt::format("  PIN {} UNKNOWN 1 999 1 0 1 0\n", input.name);
    }
    return text;
}

}  // namespace

std::string map_to_cells(const GateDesign& design, const CellLibrary& library) {
    const YosysRun to_gates = synthesis_to_gates(design);
    YosysRun to_cells{R"(read_rtlil gates.il
techmap -D ALL -map cells.v t:$_DFF_P_ t:isovp_full_adder
abc -genlib cells.genlib -script abc.script
write_blif -top isovp_top -conn -impltf -cname -noalias result
)",
                      {{"cells.v", cell_rules(library)},
                       {"cells.genlib", genlib_of(library)},
                       {"abc.script", std::string(abc_script)}}};
    return cached("cells", to_gates.inputs() + to_cells.inputs(), [&](bool /*kept*/) {
        to_cells.files["gates.il"] =
            cached_step("gates", to_gates.inputs(), fmt::format("Synthesizing {} with Yosys", design.label),
                        [&](Progress& progress) { return to_gates.result(design, progress); });
        return announced_step(fmt::format("Mapping {} to the cells of {}", design.label, library.name),
                              [&](Progress& progress) { return to_cells.result(design, progress); });
    });
}

std::map<std::string, FpgaResources> map_to_fpga(const GateDesign& design) {
    YosysRun run = reading(design, MappedTo::fpga);
    // A SoC leaves the ports for a checker open.
    if (!design.memories.empty()) run.script += "delete -output isovp_top/trace_*\n";
    for (const auto& [name, labels] : {std::pair("DSP blocks", ":map_memory"),
                                       {"memories", "map_memory:fine"},
                                       {"gates", "fine:map_luts"},
                                       {"LUTs", "map_luts:check"}}) {
        run.script +=
            stage(name) +
            fmt::format("synth_xilinx -top isovp_top -family xc7 -noiopad -noclkbuf -run {}\n", labels);
    }
    run.script += "tee -q -o result stat\n";
    const std::string statistics =
        cached_step("fpga", run.inputs(), fmt::format("Synthesizing {} for a 7-series FPGA", design.label),
                    [&](Progress& progress) { return run.result(design, progress); });
    std::map<std::string, FpgaResources> by_part;
    for (const auto& [module, used] : read_fpga_statistics(statistics, "isovp_top")) {
        auto part = design.parts_by_module.find(module);
        if (part == design.parts_by_module.end()) part = design.parts_by_module.find(design.top);
        by_part[part == design.parts_by_module.end() ? "" : part->second].add(used);
    }
    return by_part;
}

std::string yosys_version() {
    const std::string line = run_build_tool({yosys_program(), "-V"}, "/").output;
    return printable(trimmed(line.substr(0, line.find('('))));
}

}  // namespace isovp
