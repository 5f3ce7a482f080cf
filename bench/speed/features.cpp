// Each feature through each interface that users call, on a small input and on one of ten times its size.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <isovp/coprocessor_module.h>
#include <isovp/registers.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "bench/speed/parts.h"
#include "platform/host/worker.h"
#include "tests/support/scratch.h"

namespace isovp::testing {
namespace {

constexpr int feature_rounds = 3;

/// No benchmark or test but this one runs it. A call has 200 products and 150 sums.
constexpr const char* prime = "2^383 - 187";
constexpr const char* routines = R"(
    task stir(inout x: fp, inout y: fp) {
        for i in 0..50 {
            let u = x * y + x
            let v = y^2 + u
            x = u * v
            y = v^2 - x
        }
    })";
constexpr const char* program = R"(
    #include <isovp.h>
    #include "routines.h"
    ISOVP_INPUT uint32_t calls;
    ISOVP_OUTPUT uint8_t result[FP_BYTES];
    static uint8_t key[FP_BYTES] = {5, 7};
    static fp x ISOVP_SLOTS;
    static fp y ISOVP_SLOTS;
    int main(void) {
        ISOVP_SECRET(key, 2);
        slot_set(isovp_slot(&x), key, sizeof key);
        slot_set(isovp_slot(&y), key + 1, sizeof key - 1);
        for (uint32_t i = 0; i < calls; ++i) stir(&x, &y);
        slot_get(result, sizeof result, isovp_slot(&x));
    })";

/// It keeps the example multiplier busy for a number of cycles, with each result as the next operand.
constexpr const char* bare_harness = R"(
#include "Vmont.h"
int main(int, char** argv) {
    VerilatedContext context;
    context.threads(1);
    Vmont m(&context);
    for (int i = 0; i < 13; ++i) m.p[i] = ~0U, m.a[i] = 0x9e3779b9U * (i + 1), m.b[i] = 0x85ebca6bU * (i + 3);
    m.p[13] = 0x2341f;
    m.p_inv = 1;
    for (long cycle = 0, cycles = atol(argv[1]); cycle < cycles; ++cycle) {
        m.start = cycle == 0 || m.done;
        if (m.done) m.a = m.y;
        m.clk = 0;
        m.eval();
        m.clk = 1;
        m.eval();
    }
    printf("%x\n", m.y[0]);
}
)";

/// Sends the same calls to the installed library's module.
class Caller final : public sc_core::sc_module {
public:
    tlm_utils::simple_initiator_socket<Caller> socket{"socket"};

    Caller(const sc_core::sc_module_name& name, std::uint32_t command, int calls)
        : sc_module(name), command_(command), calls_(calls) {
        SC_THREAD(run);
    }

private:
    using SC_CURRENT_USER_MODULE = Caller;  // for SC_THREAD before SystemC 3.0

    void run() {
        for (const std::uint64_t slot : {0, 1})
            access(tlm::TLM_WRITE_COMMAND, ISOVP_WINDOW - ISOVP_COPROCESSOR + slot * ISOVP_SLOT_STRIDE, 5);
        access(tlm::TLM_WRITE_COMMAND, ISOVP_ARG + 4, 1);
        for (int call = 0; call < calls_; ++call) access(tlm::TLM_WRITE_COMMAND, ISOVP_COMMAND, command_);
        access(tlm::TLM_READ_COMMAND, ISOVP_WAIT, 0);
    }

    void access(tlm::tlm_command command, std::uint64_t address, std::uint32_t value) {
        tlm::tlm_generic_payload payload;
        payload.set_command(command);
        payload.set_address(address);
        payload.set_data_ptr(reinterpret_cast<unsigned char*>(&value));
        payload.set_data_length(sizeof value);
        payload.set_streaming_width(sizeof value);
        sc_core::sc_time delay;
        socket->b_transport(payload, delay);
        wait(delay);
    }

    std::uint32_t command_;
    int calls_;
};

void call_library(int calls) {
    in_worker([calls] {
        CoprocessorOptions options;
        options.prime = prime;
        options.routines = routines;
        CoprocessorModule coprocessor("coprocessor", options);
        Caller caller("caller", coprocessor.command("stir"), calls);
        sc_core::sc_signal<bool> line("line");
        caller.socket.bind(coprocessor.socket);
        coprocessor.interrupt.bind(line);
        sc_core::sc_start();
        if (coprocessor.products() < 200U * calls)
            throw std::runtime_error("the library has not done its products");
        return "";
    });
}

/// As a trace does it: to a new file, in large pieces.
double seconds_to_write(const std::string& path, std::uintmax_t bytes) {
    const std::string piece(1 << 18, '0');
    std::filesystem::remove(path);
    return seconds_of([&] {
        std::ofstream file(path, std::ios::binary);
        for (std::uintmax_t done = 0; done < bytes; done += piece.size())
            file.write(piece.data(),
                       static_cast<std::streamsize>(std::min<std::uintmax_t>(piece.size(), bytes - done)));
    });
}

using Work = std::function<void(int size)>;

class Features {
public:
    explicit Features(Words filter) : filter_(std::move(filter)) {}

    void of_runs() {
        for (const char* option : {"--html", "--power", "--profile", "--coverage", "--bus-trace"})
            row(fmt::format("`run {}`", option), 1000, run(on_coprocessor_, {option, "/dev/null"}),
                run(on_coprocessor_));
        for (const std::string file : {"t.vcd", "t.fst"})
            row("`run --vcd " + file + "`", 1000, run(on_coprocessor_, {"--vcd", scratch_.path(file)}),
                run(on_coprocessor_));
        const auto large_file = [this](const char* name, int small, const std::string& image, Words options) {
            const std::string file = scratch_.path("large");
            options.insert(options.end(), {file, "--set", "trace.max_mb=100000"});
            row(name, small, run(image, options), run(image), file);
        };
        large_file("`run --vcd`, in full detail", 10, on_coprocessor_,
                   {"--set", "trace.detail=full", "--vcd"});
        large_file("`run --commit-log`", 300, on_coprocessor_, {"--commit-log"});
        large_file("`run --instruction-trace`, in `software`", 1, in_software_, {"--instruction-trace"});
        row("`leak`", 1000, run(on_coprocessor_, {}, "leak"), run(on_coprocessor_));
        row("`leak`, in `software`", 100, run(in_software_, {}, "leak"), run(in_software_));
        row("`run` with the reference RTL", 1, run(on_coprocessor_, {"--set", "coprocessor.rtl=reference"}),
            run(on_coprocessor_));
        row("the installed library", 1000, call_library, run(on_coprocessor_));
    }

    void of_many_runs() {
        const auto runs_in_a_row = [this](int count) {
            for (int i = 0; i < count; ++i) run(on_coprocessor_)(100);
        };
        const auto traces = [this](int count) {
            isovp({"leak", on_coprocessor_, "--quiet", "--set", calls(100), "--tvla", std::to_string(count),
                   "--cycles", "2000"});
        };
        const auto sweep = [this](int points) {
            const Scratch folder;
            passed(isovp({"sweep", on_coprocessor_, "--quiet", "--out", folder.path(), "--set", calls(100),
                          "--vary", fmt::format("cpu.frequency_mhz=1..{}", points)}));
        };
        row("`leak --tvla`, against a run for each trace", 20, traces, runs_in_a_row);
        row("`sweep`, against a run for each point", 20, sweep, runs_in_a_row);
    }

    /// Their size is that of the routines.
    void of_routines() {
        const auto command = [this](const char* name, const Words& more) {
            return [=](int copies) {
                const Scratch folder;
                Words options = more;
                if (!more.empty()) options.push_back(folder.path("out"));
                passed(isovp(Words{name, image_with(copies)} + options));
            };
        };
        const auto plain = [this](int copies) { run(image_with(copies))(0); };
        row("`rom`", 20, command("rom", {}), plain);
        row("`show`", 20, command("show", {}), plain);
        row("`rtl`", 20, command("rtl", {"--quiet", "--out"}), plain);
        row(
            "the SDK's `make`", 20, [](int copies) { build(Scratch(), "controller", copies); }, plain);
    }

    /// Verilator's own executable is built with the same options.
    void of_cosimulation() {
        const std::string name = "a multiplier in Verilog, against Verilator alone";
        if (!is_wanted(name, filter_)) return;
        const std::string example = ISOVP_SOURCE "/examples/rtl_multiplier/";
        passed(run_program({"verilator", "--cc", "--exe", "--build", "--expand-limit", "4", "-MAKEFLAGS",
                            "OPT_FAST=-O2", "--Mdir", scratch_.path("obj"), example + "mont.sv",
                            scratch_.write("main.cpp", bare_harness)}));
        std::int64_t cycles = 0;
        const auto with_rtl = [&](int milliseconds) {
            const Outcome outcome = run_scenario(example + "scenario.toml",
                                                 {fmt::format("simulation.max_time_s={}e-3", milliseconds)});
            cycles = outcome.json().at_pointer("/rtl/cycles").as_int64();
        };
        row(name, 1, with_rtl, [&](int /*milliseconds*/) {
            passed(run_program({scratch_.path("obj/Vmont"), std::to_string(cycles)}));
        });
    }

    /// They have one size.
    void of_fixed_commands() const {
        for (const Words& command :
             {Words{"--version"}, Words{"list"}, Words{"measure", "sikep751"}, Words{"validate"}}) {
            const std::string name = fmt::format("`{}`", fmt::join(command, " "));
            if (!is_wanted(name, filter_)) continue;
            passed(isovp(command));  // it may have to build firmware
            fmt::print("| {} | {:.0f} ms | | | | |\n", name, 1e3 * passed(isovp(command)).wall_s);
        }
    }

private:
    static std::string calls(int count) { return fmt::format("input.calls={:#x}", count); }

    static Work run(const std::string& image, const Words& options = {}, const char* command = "run") {
        return [=](int count) {
            passed(isovp(Words{command, image, "--quiet", "--set", calls(count)} + options));
        };
    }

    static std::string build(const Scratch& folder, const std::string& partition, int copies = 0) {
        std::string text = fmt::format("const p = {}\n{}\n", prime, routines);
        for (int copy = 0; copy < copies; ++copy)
            text += fmt::format("step other{0}(inout x: fp, y: fp) {{ x = (x + y)^{1} * y + x^{0} }}\n",
                                copy + 2, 1000 + copy);
        passed(isovp({"sdk", folder.path()}));
        folder.write("main.c", program);
        folder.write("main.routines", text);
        passed(run_program({"make", "-s", "-C", folder.path(), "PARTITION=" + partition}));
        return folder.path("firmware.elf");
    }

    std::string image_with(int copies) {
        const auto [entry, is_new] = with_copies_.try_emplace(copies);
        return is_new ? build(entry->second, "controller", copies) : entry->second.path("firmware.elf");
    }

    /// The first run is not timed, since it may have to build something. `file` is a large one that the
    /// feature writes.
    void row(const std::string& name, int small, const Work& feature, const Work& peer,
             const std::string& file = "") const {
        if (!is_wanted(name, filter_)) return;
        std::array<double, 2> seconds{};
        std::array<double, 2> ratios{};
        std::string without_writing;
        for (const int large : {0, 1}) {
            const int size = large == 0 ? small : 10 * small;
            std::vector<double> ours;
            std::vector<double> theirs;
            std::vector<double> writing;
            feature(size);
            const std::uintmax_t bytes = file.empty() ? 0 : std::filesystem::file_size(file);
            for (int round = 0; round < feature_rounds; ++round) {
                if (!file.empty()) {
                    writing.push_back(seconds_to_write(file, bytes));
                    std::filesystem::remove(file);
                }
                ours.push_back(seconds_of([&] { feature(size); }));
                theirs.push_back(seconds_of([&] { peer(size); }));
            }
            seconds[large] = median(ours);
            ratios[large] = median(ours) / median(theirs);
            if (file.empty()) continue;
            without_writing =
                fmt::format("{:.1f} ({} MB in {:.0f} ms) ", (median(ours) - median(writing)) / median(theirs),
                            bytes / 1'000'000, 1e3 * median(writing));
        }
        fmt::print("| {} | {:.0f} ms | {:.1f} | {:.1f} | {}| {:.1f} |\n", name, 1e3 * seconds[0], ratios[0],
                   ratios[1], without_writing, seconds[1] / seconds[0]);
    }

    Words filter_;
    Scratch scratch_;
    std::array<Scratch, 2> projects_;
    std::string on_coprocessor_ = build(projects_[0], "controller");
    std::string in_software_ = build(projects_[1], "software");
    std::map<int, Scratch> with_copies_;
};

}  // namespace

void time_features(const Words& filter) {
    fmt::print(
        "| feature | small input | its ratio | the large one's | without the time to write its bytes | "
        "growth |\n|---|--:|--:|--:|--:|--:|\n");
    Features features(filter);
    features.of_runs();
    features.of_many_runs();
    features.of_routines();
    features.of_cosimulation();
    features.of_fixed_commands();
}

}  // namespace isovp::testing
