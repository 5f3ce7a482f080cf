#include "platform/synthesis/yosys.h"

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

namespace isovp {
namespace {

constexpr std::size_t max_netlist_bytes = std::size_t{1} << 30;

/// Each round of folding finds the constants that the round before has made.
constexpr unsigned folding_rounds = 6;

/// Buffers are left to `add_buffers`, which sees through the modules and the full adders as ABC does not.
constexpr std::string_view abc_script = "strash\n&get -n\n&nf\n&put\ntopo\n";

std::string yosys_program() { return find_tool("yosys", "synthesis", "yosys"); }

/// A script with the files that it reads. It writes the file `result`.
struct YosysRun {
    std::string script;
    NamedTexts files;

    void add_rule(const std::string& name) { files[name] = resource_content("synthesis", name); }

    std::string inputs() const {
        std::string text = tool_identity(yosys_program()) + script;
        for (const auto& [name, content] : files) text += fmt::format("\n{} {}", name, sha256(content));
        return text;
    }

    std::string result(const GateDesign& design) const {
        const TemporaryFolder work;
        for (const auto& [name, content] : files)
            write_file(fmt::format("{}/{}", work.path(), name), content);
        write_file(work.path() + "/script.ys", script);
        const ToolResult run =
            run_build_tool({yosys_program(), "-q", "-w", ".", "-s", "script.ys"}, work.path());
        if (run.succeeded) return read_file(work.path() + "/result", max_netlist_bytes);
        throw InputError(
            "{}: Yosys cannot synthesize {}:\n{}{}Write that part in the SystemVerilog that Yosys takes, "
            "with one "
            "clock and no latch",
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

/// It leaves one flat module, without the memories.
YosysRun reading(const GateDesign& design) {
    YosysRun run{"read_verilog -sv -defer design.sv\n", design.images};
    run.files["design.sv"] = design.text;
    if (!design.memories.empty()) {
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
    run.script += "\nrename -top isovp_top\nproc -noopt\nflatten\nchformal -remove\nopt_clean\n";
    for (const std::string& memory : design.memories)
        run.script += fmt::format("expose -evert t:{}\n", memory);
    return run;
}

/// To simple gates, full adders and plain flip-flops, which are the same for every library.
YosysRun synthesis_to_gates(const GateDesign& design) {
    YosysRun run = reading(design);
    for (const char* name : {"shared_product.v", "share_products.v", "split_adders.v", "fold_adders.v"})
        run.add_rule(name);
    run.script +=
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
maccmap
techmap -map split_adders.v t:$fa
simplemap t:$and
)";
    for (unsigned i = 0; i < folding_rounds; ++i)
        run.script += "opt_expr -fine t:$_*\ntechmap -map fold_adders.v t:isovp_full_adder\n";
    run.script += R"(opt_clean
techmap
opt_expr
dfflegalize -cell $_DFF_P_ 0
setundef -zero -undriven
opt_clean -purge
write_rtlil result
)";
    return run;
}

/// Rules for `techmap` that put the library's cells in the place of flip-flops and full adders.
std::string cell_rules(const CellLibrary& library) {
    const Cell& flip_flop = library.cells[library.flip_flop];
    std::string text = fmt::format(
        "module \\$_DFF_P_ (input C, D, output Q);\n{} _TECHMAP_REPLACE_ (.{}(C), .{}(D), "
        ".{}(Q));\nendmodule\n",
        flip_flop.name, flip_flop.inputs[Cell::clock_pin].name, flip_flop.inputs[Cell::data_pin].name,
        flip_flop.output_with(variable_table(Cell::stored_bit))->name);
    if (!library.full_adder) return text + std::string(resource_content("synthesis", "fold_adders.v"));
    const Cell& adder = library.cells[*library.full_adder];
    return text + fmt::format(
                      "module isovp_full_adder (input a, b, c, output carry, sum);\n"
                      "{} _TECHMAP_REPLACE_ (.{}(a), .{}(b), .{}(c), .{}(carry), .{}(sum));\nendmodule\n",
                      adder.name, adder.inputs[0].name, adder.inputs[1].name, adder.inputs[2].name,
                      adder.output_with(full_adder_carry)->name, adder.output_with(full_adder_sum)->name);
}

}  // namespace

std::string map_to_cells(const GateDesign& design, const CellLibrary& library, SynthesisSteps& steps) {
    const YosysRun to_gates = synthesis_to_gates(design);
    YosysRun to_cells{R"(read_rtlil gates.il
techmap -D ALL -map cells.v t:$_DFF_P_ t:isovp_full_adder
abc -liberty cells.lib -script abc.script
write_blif -top isovp_top -conn -impltf -noalias result
)",
                      {{"cells.v", cell_rules(library)},
                       {"cells.lib", library.text},
                       {"abc.script", std::string(abc_script)}}};
    return cached("cells", to_gates.inputs() + to_cells.inputs(), [&](bool /*kept*/) {
        to_cells.files["gates.il"] =
            steps.run("gates", to_gates.inputs(), fmt::format("Synthesizing {} with Yosys", design.label),
                      [&] { return to_gates.result(design); });
        return steps.announced(fmt::format("Mapping {} to the cells of {}", design.label, library.name),
                               [&] { return to_cells.result(design); });
    });
}

FpgaResources map_to_fpga(const GateDesign& design, SynthesisSteps& steps) {
    YosysRun run = reading(design);
    run.script += "synth_xilinx -top isovp_top -family xc7 -noiopad -noclkbuf\ntee -q -o result stat\n";
    const std::string statistics =
        steps.run("fpga", run.inputs(), fmt::format("Synthesizing {} for a 7-series FPGA", design.label),
                  [&] { return run.result(design); });
    return read_fpga_statistics(statistics);
}

std::string yosys_version() {
    const std::string line = run_build_tool({yosys_program(), "-V"}, "/").output;
    return printable(trimmed(line.substr(0, line.find('('))));
}

}  // namespace isovp
