#include "platform/studies/validate/publications.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <functional>
#include <tuple>

#include "ip/core/error.h"
#include "platform/host/outputs.h"
#include "platform/studies/validate/observations.h"

namespace isovp {
namespace {

constexpr const char* jeon = "Jeon and Jeon, A Fast Finite Field Multiplier for SIKE";
constexpr const char* bagheri = "Bagheri et al., arXiv 2508.11082, abstract";
constexpr const char* bagheri_rtl = "Bagheri et al., their Verilog (GitHub sina1777/CSIDH at 770d2a1)";
constexpr const char* bagheri_count =
    "Not published: counted from the algorithm and the unit times of that Verilog, over 200 keys";
constexpr const char* tian = "Tian, Wu and Wang, ePrint 2020/1125, abstract";
constexpr const char* sike_specification =
    "The SIKE specification of October 2020, tables 2.7 and 2.8; after place and route, on an Artix-7";
constexpr const char* counted_code =
    "Not published: counted in the code of Cervantes-Vazquez et al. (GitHub JJChiDguez/csidh at 3726cff)";

constexpr const char* radix_software =
    "Efficient Software Implementation of the SIKE Protocol Using a New Data Representation, abstract";
constexpr const char* radix_assembly =
    "Fast Implementation of SIKE Protocol Based on C Language and RISC-V, abstract";
constexpr const char* embedded =
    "Optimization of Supersingular Isogeny Cryptography for Deeply Embedded Systems, abstract; the middle of "
    "each range";
constexpr const char* co_design = "A Fast and Efficient SIKE Co-Design, abstract";

constexpr const char* cheng = "Cheng et al., TCHES 2022(2), abstract; on an Ice Lake core";

constexpr const char* pqm4 =
    "pqm4's benchmarks.md (GitHub mupq/pqm4 at the tag Round3); on an STM32F407 at 24 MHz";
constexpr const char* sike_on_arm = "The SIKE specification of October 2020, tables 2.4 and 2.6";
constexpr const char* jalali = "Jalali et al., COSADE 2019: almost 12 s, on a core whose 2.4 GHz we assume";

constexpr const char* radix_on_rocket =
    "Not published: the authors' two programs (GitHub FastSIKE2019/generic at c092294), compiled with GCC "
    "12.2 at -O3 and run on rocket";

constexpr const char* radix_note =
    "The paper ran on a Xeon, and its baseline is the SIKE library's portable Montgomery code. The next row "
    "has the ratio of the same two programs on rocket. Ours has their digits and their two reductions for a "
    "product in Fp2, but limbs of its own, and no faster squaring in Fp.";
constexpr const char* assembly_note =
    "Our C multiplies limbs of 27 bits and our assembly digits of 63, so it needs a third of the products.";
constexpr const char* extension_note =
    "We do not know the paper's core. On rocket the extensions also bring 64-bit limbs, which portable C "
    "lacks; on ibex they do not. Ours also come with the assembly's lazy reduction and squaring, which "
    "the C lacks.";
constexpr const char* vector_note =
    "Both of our runs have a pipelined scalar multiplier of 3 cycles. Our baseline is weaker than the "
    "paper's x64 assembly: RISC-V has no carry flag, and rocket starts one instruction a cycle. The authors "
    "run the two walks of an encapsulation together. We do not, so our three operations gain alike.";
constexpr const char* arm_note =
    "The model runs isovp's own firmware, so the error includes the difference between two programs: ours "
    "has lazy reduction and Karatsuba's method. docs/evidence/real-chips.md has the errors of the authors' "
    "unchanged programs, which isovp does not carry.";
constexpr const char* datapath_note =
    "We do not know the paper's datapaths. Ours is montgomery with one row, on words of 8 bits and then of "
    "32.";
constexpr const char* other_controller =
    "This is the model of Jeon and Jeon's design with one stage and one way. It keeps their hand-overs and "
    "registers; those of Liu et al. are not known to us.";
constexpr const char* karatsuba_note =
    "With Karatsuba's method down to single DSP blocks, the three digit products alone take the published "
    "729. The rest are in the Barrett divisions, for which an FPGA uses DSP blocks although one factor is a "
    "constant. The abstract does not say how the paper builds them, and its text was not available. Most of "
    "our LUTs are the adders of the method's five levels inside a digit, and three of those levels in one "
    "stage set our clock.";
constexpr const char* zero_digits_note =
    "The published count is four blocks for every digit. Our RTL has none for the products with those digits "
    "of "
    "p + 1 that are 0.";
constexpr const char* column_note =
    "In our RTL, the sum of a column of 130 bits is one carry chain. The paper's circuit is not known to us.";
constexpr const char* no_details =
    "We know only the outline of HFFM. We model it as FFM1 with both divisions in the pipeline together, as "
    "many stages as its cycles allow, and an overlapped post-processor.";
constexpr const char* koziel_cycles =
    "The adder's and the RAM's timing are those of the authors' VHDL (GitHub kozielbrian/VHDL-SIKE_R2 at "
    "fcd86db); for p751 that takes ram.count=1. The formulas and their schedule are ours. The model's figure "
    "is the whole operation with its hashing on the Keccak unit, in cycles of the coprocessor's clock. It "
    "includes the CPU that feeds both, which their design does not need.";
constexpr const char* koziel_area =
    "The model's figure is that of the coprocessor and the Keccak unit, without the CPU and its bus, and "
    "without interlocks, since the authors' ROM holds a fixed schedule. Their design has a ROM word for each "
    "cycle.";
constexpr const char* bagheri_clock =
    "The model's figure is that of our whole coprocessor with their timing, whose operands are a register "
    "file of all "
    "slots. The abstract names neither the authors' part nor their cell library.";
constexpr const char* koziel_clock =
    "The adder sets the model's clock. Its three levels of carry compaction are those of the authors' VHDL, "
    "and the model has one technology for all of the 7 series.";

/// A row this far from the paper is a miss, and gets its design's note.
constexpr double miss = 0.035;

class Table {
public:
    Table(Observations& seen, bool full) : seen_(seen) {
        multipliers();
        csidh();
        sike();
        accelerators();
        partitions();
        vector_unit();
        add_if_firmware_builds("cortex-m4", [&] { cortex_m4(); });
        add_if_firmware_builds("cortex-a72", [&] { cortex_a72(full); });
        operation_counts(full ? 48 : 4);
        if (full) slow_algorithm();
    }

    std::vector<PublishedFigure> rows;
    std::string notes;  ///< of rows that are left out

private:
    /// The firmware of an Arm core needs a compiler that a user may not have.
    void add_if_firmware_builds(const char* core, const std::function<void()>& add_rows) {
        try {
            add_rows();
        } catch (const InputError& error) {
            notes += fmt::format("Note: the rows of {} are left out: {}\n", core, error.what());
        }
    }

    void multipliers() {
        // Table I of Jeon and Jeon: MHz, latency, cycles a product, flip-flops, LUTs, DSP blocks.
        unit("jeon-ffm2-p751", {111, 57, 25, 31476, 30970, 576}, Evidence::fitted);
        unit("jeon-ffm2-p771", {100, 57, 25, 31541, 31014, 576}, Evidence::fitted);
        unit("liu-ffm2-p771", {25, 28, 28, 11632, 33051, 529}, Evidence::derived, other_controller);
        unit("tian-radix-p771", {60, 18, 1, 38976, 63173, 729}, Evidence::fitted, karatsuba_note);
        unit("liu-hffm-p771", {152, 66, 54, 10680, 11007, 144}, Evidence::fitted, no_details);
        unit("koziel-systolic-p751", {167, 100, 69, 0, 0, 128}, Evidence::fitted, zero_digits_note);

        const auto throughput = [this](const char* design) {
            return seen_.unit(design).at("max_mhz") / seen_.unit(design).at("interval");
        };
        const std::string note =
            "These factors and the 1.12 microseconds of Liu et al.'s FFM2 mean that EFFM's hardware takes "
            "7.6 for a product. Its abstract (ePrint 2016/1046) has only the algorithm and a C program, and "
            "no text on its datapath was available. The model gives it that of FFM1, so the two differ by a "
            "few additions.";
        for (const auto& [design, factor] :
             {std::pair("liu-ffm1-p771", 6.56), std::pair("liu-ffm2-p771", 6.79)}) {
            rows.push_back({design, "throughput over EFFM's", factor,
                            throughput(design) / throughput("karmakar-effm-p771"), Evidence::derived, jeon,
                            note});
        }
    }

    void csidh() {
        const std::string note =
            "The paper's total is 10% above what its own unit times and algorithm add up to. Its text was "
            "not available, and the RTL gave no whole run, so the cause is not known. The model is not tuned "
            "toward it.";
        const auto whole_run = [&](const std::string& design, double mhz, double cycles, double ms) {
            const Observations::Figures& run = seen_.run(design, {}, 8);
            rows.push_back(
                {design, "clock, MHz", mhz, run.at("max_mhz"), Evidence::derived, bagheri, bagheri_clock});
            rows.push_back({design, "keygen, cycles", cycles, run.at("keygen.cycles"), Evidence::predicted,
                            bagheri, note});
            rows.push_back({design, "keygen, ms", ms, 1e3 * run.at("keygen.time_s"), Evidence::predicted,
                            bagheri, note});
        };
        const std::string fpga = "bagheri-csidh512-fpga";
        const std::string asic = "bagheri-csidh512-asic";
        const Observations::Figures& run = seen_.run(fpga, {}, 8);
        rows.push_back(
            {fpga, "latency, cycles", 87, seen_.unit(fpga).at("latency"), Evidence::fitted, bagheri});
        rows.push_back({fpga, "keygen, products", 954'000, run.at("keygen.products"), Evidence::predicted,
                        bagheri_count});
        rows.push_back(
            {fpga, "keygen, additions", 950'000, run.at("additions"), Evidence::predicted, bagheri_count});
        rows.push_back({fpga, "keygen, cycles as counted", 0.93e8, run.at("keygen.cycles"),
                        Evidence::predicted, bagheri_count});
        whole_run(fpga, 200, 1.03e8, 515);
        rows.push_back(
            {asic, "latency, cycles", 90, seen_.unit(asic).at("latency"), Evidence::derived, bagheri_rtl});
        whole_run(asic, 180, 1.065e8, 591);
        for (const auto& [design, latency] :
             {std::pair("bagheri-csidh1024-fpga", 135), {"bagheri-csidh1024-asic", 138}})
            rows.push_back({design, "latency, cycles", static_cast<double>(latency),
                            seen_.unit(design).at("latency"), Evidence::derived, bagheri_rtl});
    }

    void sike() {
        const std::string design = "tian-sikep751";
        const Observations::Figures& run = seen_.run(design);
        rows.push_back(
            {design, "latency, cycles", 16, seen_.unit(design).at("latency"), Evidence::fitted, tian});
        rows.push_back({design, "clock, MHz", 155.8, seen_.unit(design).at("max_mhz"), Evidence::fitted, tian,
                        column_note});
        rows.push_back(
            {design, "encaps + decaps, ms", 9.3, 1e3 * (run.at("encaps.time_s") + run.at("decaps.time_s")),
             Evidence::predicted, tian,
             "The model's figure is that of the whole operations. The Keccak unit and the latencies of the "
             "RAM and the adder are assumed, since only the abstract was available. With a 16-cycle "
             "multiplier they make up much of each formula's critical path."});
    }

    void accelerators() {
        accelerator("koziel-sikep434", {{528, 926, 980}, 21946, 24328, 240, 26.5, 132.2});
        accelerator("koziel-sikep503", {{643, 1144, 1201}, 24610, 27759, 264, 33.5, 129.9});
        accelerator("koziel-sikep610", {{895, 1807, 1781}, 29447, 33198, 312, 39.5, 125.3});
        accelerator("koziel-sikep751", {{1252, 2206, 2335}, 40792, 49982, 512, 43.5, 127.0}, {"ram.count=1"});
    }

    void partitions() {
        const auto time = [this](const std::string& design, const std::vector<std::string>& settings) {
            return keygen(design, settings).at("keygen.time_s");
        };
        const auto software = [&](const std::string& design, const std::string& kind,
                                  const std::string& core = "rocket") {
            return time(design,
                        {"workload.partition=software", "workload.arithmetic=" + kind, "cpu.core=" + core});
        };
        const auto add = [this](const std::string& design, const std::string& quantity, double published,
                                double model, const char* source, const char* note) {
            rows.push_back({design, quantity, published, model, Evidence::predicted, source, note});
        };
        for (const auto& [design, published, on_rocket] : {std::tuple("sikep434", 1.48, 1.35),
                                                           {"sikep503", 1.61, 1.76},
                                                           {"sikep610", 2.03, 2.01},
                                                           {"sikep751", 1.65, 1.48}}) {
            const double ratio = software(design, "montgomery-c") / software(design, "radix-c");
            add(design, "radix over Montgomery, C", published, ratio, radix_software, radix_note);
            add(design, "the same, their code on rocket", on_rocket, ratio, radix_on_rocket, "");
        }
        const std::string design = "sikep751";
        add(design, "radix assembly over C", 3.2, software(design, "radix-c") / software(design, "radix-asm"),
            radix_assembly, assembly_note);
        for (const std::string core : {"rocket", "ibex"}) {
            add(design, "ise over C, " + core, (6.3 + 7.5) / 2,
                software(design, "montgomery-c", core) /
                    time(design, {"workload.partition=ise", "cpu.core=" + core}),
                embedded, extension_note);
        }
        const auto on_words = [&](const std::string& bits) {
            return time(design,
                        {"workload.partition=field", "multiplier.rows=1", "multiplier.word_bits=" + bits});
        };
        add(design, "field over ise", 6.05,
            time(design, {"workload.partition=ise", "cpu.core=rocket"}) / on_words("8"), embedded,
            datapath_note);
        add(design, "wider datapath", (2.6 + 2.9) / 2, on_words("8") / on_words("32"), embedded,
            datapath_note);
        add(design, "communication, %", 10,
            100 * keygen(design, {"workload.partition=curve", "coprocessor.link=custom",
                                  "multiplier.kind=polynomial"})
                      .at("communication"),
            co_design,
            "The paper gives an upper bound. This is partition curve on the polynomial multiplier, over the "
            "custom link.");
    }

    void vector_unit() {
        const std::string design = "cheng-sikep503";
        const Observations::Figures& lanes = seen_.run(design);
        const Observations::Figures& scalar = seen_.run(design, {"workload.partition=software"});
        for (const auto& [operation, published] :
             {std::pair("keygen", 2.5), {"encaps", 3.2}, {"decaps", 2.5}}) {
            const std::string time = fmt::format("{}.time_s", operation);
            rows.push_back({design, fmt::format("{}, vector over assembly", operation), published,
                            scalar.at(time) / lanes.at(time), Evidence::predicted, cheng, vector_note});
        }
    }

    void cortex_m4() {
        const Observations::Figures& run =
            sike_on("cortex-m4", {48'264'607, 78'910'673, 84'275'488}, pqm4, {"power.technology=stm32f4"});
        rows.push_back({"sikep434, cortex-m4", "exchange, mJ", 164.4, 1e3 * run.at("exchange.energy_j"),
                        Evidence::predicted, sike_on_arm, arm_note});
    }

    void cortex_a72(bool full) {
        sike_on("cortex-a72", {17'321'000, 28'321'000, 30'221'000}, sike_on_arm, {});
        if (!full) return;
        const std::string design = "jalali-csidh512-a72";
        rows.push_back({design, "keygen, s", 12, seen_.run(design).at("keygen.time_s"), Evidence::predicted,
                        jalali, arm_note});
    }

    void slow_algorithm() {
        rows.push_back({"csidh512", "jalali, products", 51 * 75 * 511 * 12.0,
                        keygen("csidh512", {"workload.algorithm=jalali"}).at("keygen.products"),
                        Evidence::predicted,
                        "Not published: 51 rounds of 75 ladders of 511 steps, as in the authors' code, at 12 "
                        "products a step",
                        "The model's figure also has the isogenies."});
    }

    void operation_counts(unsigned keys) {
        struct Counted {
            std::string algorithm;
            double products, additions;
            const char* source;
        };
        for (const auto& [algorithm, products, additions, source] :
             {Counted{"mcr", 900e3 + 309e3, 964e3, counted_code},
              Counted{"oayt", 658e3 + 210e3, 692e3, counted_code},
              Counted{"dummy-free", 1320e3 + 423e3, 1390e3, counted_code},
              Counted{"ctidh", 438'006, 0, "Banegas et al., CTIDH, TCHES 2021"}}) {
            const Observations::Figures& run =
                seen_.run("csidh512", {"workload.operation=keygen", "workload.algorithm=" + algorithm}, keys);
            rows.push_back({"csidh512", algorithm + ", products", products, run.at("keygen.products"),
                            Evidence::predicted, source});
            if (additions != 0)
                rows.push_back({"csidh512", algorithm + ", additions", additions, run.at("additions"),
                                Evidence::predicted, source});
        }
    }

    const Observations::Figures& keygen(const std::string& design, std::vector<std::string> settings) {
        settings.emplace_back("workload.operation=keygen");
        return seen_.run(design, settings);
    }

    /// Adds the rows of SIKEp434's three operations in assembly.
    const Observations::Figures& sike_on(const std::string& core, const std::array<double, 3>& cycles,
                                         const char* source, std::vector<std::string> settings) {
        settings.insert(settings.end(), {"workload.partition=software", "cpu.core=" + core});
        const Observations::Figures& run = seen_.run("sikep434", settings);
        const std::array<std::string, 3> operations = {"keygen", "encaps", "decaps"};
        for (std::size_t i = 0; i < operations.size(); ++i) {
            rows.push_back({"sikep434, " + core, operations[i] + ", cycles", cycles[i],
                            run.at(operations[i] + ".cpu_cycles"), Evidence::predicted, source, arm_note});
        }
        return run;
    }

    struct PublishedUnit {
        double mhz, latency, interval, flip_flops, luts, dsp;  ///< 0 where the table has none
    };

    void unit(const std::string& design, const PublishedUnit& paper, Evidence timing, const char* note = "") {
        const Observations::Figures& model = seen_.unit(design);
        const auto add = [&](const char* quantity, double published, const std::string& figure,
                             Evidence basis) {
            if (published == 0) return;
            rows.push_back({design, quantity, published, model.at(figure), basis, jeon});
            if (std::abs(rows.back().error()) > miss) rows.back().note = note;
        };
        add("latency, cycles", paper.latency, "batch_latency", timing);
        add("cycles a product", paper.interval, "interval", timing);
        add("clock, MHz", paper.mhz, "max_mhz", Evidence::fitted);
        add("DSP blocks", paper.dsp, "dsp", Evidence::derived);
        add("flip-flops", paper.flip_flops, "flip_flops", Evidence::derived);
        add("LUTs", paper.luts, "luts", Evidence::derived);
    }

    struct PublishedAccelerator {
        std::array<double, 3> thousand_cycles;  ///< of keygen, encaps and decaps
        double luts, flip_flops, dsp, bram36, mhz;
    };

    void accelerator(const std::string& design, const PublishedAccelerator& paper,
                     const std::vector<std::string>& overrides = {}) {
        const Observations::Figures& model = seen_.run(design, overrides);
        const auto add = [&](const char* quantity, double published, const char* figure, Evidence basis,
                             const char* note) {
            rows.push_back({design, quantity, published, model.at(figure), basis, sike_specification, note});
        };
        const auto& [keygen, encaps, decaps] = paper.thousand_cycles;
        add("keygen, cycles", 1e3 * keygen, "keygen.elapsed", Evidence::predicted, koziel_cycles);
        add("encaps, cycles", 1e3 * encaps, "encaps.elapsed", Evidence::predicted, koziel_cycles);
        add("decaps, cycles", 1e3 * decaps, "decaps.elapsed", Evidence::predicted, koziel_cycles);
        add("LUTs", paper.luts, "luts", Evidence::derived, koziel_area);
        add("flip-flops", paper.flip_flops, "flip_flops", Evidence::derived, koziel_area);
        add("DSP blocks", paper.dsp, "dsp", Evidence::derived, zero_digits_note);
        add("BRAMs", paper.bram36, "bram36", Evidence::derived, koziel_area);
        add("clock, MHz", paper.mhz, "max_mhz", Evidence::derived, koziel_clock);
    }

    Observations& seen_;
};

}  // namespace

// A first table, whose figures mean nothing, finds out which runs are needed.
std::vector<PublishedFigure> compare_with_publications(bool full) {
    Observations seen;
    tell(Table(seen, full).notes);
    seen.observe_all();
    return Table(seen, full).rows;
}

}  // namespace isovp
