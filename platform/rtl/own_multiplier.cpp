#include "platform/rtl/own_multiplier.h"

#include <filesystem>

#include "ip/core/error.h"
#include "platform/host/files.h"
#include "platform/host/resources.h"
#include "platform/host/text/scan.h"
#include "platform/host/text/text.h"
#include "platform/rtl/folder_manifest.h"
#include "platform/rtl/multiplier_driver.h"
#include "platform/rtl/reference_files.h"
#include "platform/rtl/verilated_model.h"

namespace isovp {
namespace {

constexpr std::size_t max_own_data_bytes = std::size_t{256} << 20;

/// Any name is valid after a backslash, but few need one.
std::string verilog_name(const std::string& name) { return is_identifier(name) ? name : "\\" + name + " "; }

class OwnInstance {
public:
    OwnInstance(const MultiplierRtl& design, const std::vector<Pin>& ports) : design_(design) {
        for (const Pin& port : ports) connect(port);
    }

    std::string text() const {
        std::vector<std::string> parameters;
        for (const auto& [name, value] : design_.sources.parameters)
            parameters.push_back(fmt::format("      .{}({})", name, value));
        std::string text = declarations_ + "\n  " + design_.sources.top;
        if (!parameters.empty()) text += " #(\n" + joined(parameters, ",\n") + "\n  )";
        text += " u_own (\n" + joined(connections_, ",\n") + "\n  );\n\n";
        if (design_.handshake != Handshake::valid_ready) text += "  assign takes = 1'b1;\n";
        if (design_.handshake == Handshake::fixed) text += "  assign has_result = 1'b1;\n";
        return text + "  assign result = Width'(product);\n";
    }

private:
    bool has_role(const Pin& port, std::string_view role) const {
        return port.name == port_name(design_, role);
    }

    void connect(const Pin& port) {
        connections_.push_back(fmt::format("      .{}({})", verilog_name(port.name),
                                           port.is_input ? input_for(port) : output_for(port)));
    }

    std::string input_for(const Pin& port) const {
        const Handshake handshake = design_.handshake;
        const auto constant = [&](const BigInt& value) {
            return verilog_literal({"", value % (BigInt(1) << port.bits), port.bits});
        };
        if (has_role(port, "clock")) return "clk_i";
        if (has_role(port, "reset")) {
            if (handshake == Handshake::reset_start) return design_.reset_active_high ? "!runs" : "runs";
            return design_.reset_active_high ? "rst_i" : "!rst_i";
        }
        for (const char* operand : {"a", "b"}) {
            if (has_role(port, operand)) return fmt::format("{}'({})", port.bits, operand);
        }
        if (has_role(port, "p")) return constant(design_.prime);
        if (has_role(port, "p_inv")) return constant(design_.negative_inverse());
        if (handshake == Handshake::valid_ready) {
            if (has_role(port, "in_valid")) return "offers";
            if (has_role(port, "out_ready")) return "1'b1";
        } else if (handshake != Handshake::reset_start && has_role(port, "start")) {
            return "offers";
        }
        return "'0";
    }

    std::string output_for(const Pin& port) {
        const bool is_stream = design_.handshake == Handshake::valid_ready;
        if (is_stream && has_role(port, "in_ready")) return "takes";
        if (design_.handshake != Handshake::fixed && has_role(port, is_stream ? "out_valid" : "done"))
            return "has_result";
        std::string name =
            has_role(port, "result") ? "product" : fmt::format("unused_{}", connections_.size());
        declarations_ += fmt::format("  logic [{}:0] {};\n", port.bits - 1, name);
        return name;
    }

    const MultiplierRtl& design_;
    std::string declarations_;
    std::vector<std::string> connections_;
};

void add_data_files(NamedTexts& files, const MultiplierRtl& design, const RtlLibrary& library) {
    for (const auto& [name, path] : library.data_files(design.data_folder())) {
        if (!stays_in_folder(name)) {
            throw InputError(
                "{}: the module reads {}, which would lie outside the folder of RTL; put that file beside "
                "the "
                "first source, and name it from there",
                design.sources.origin, in_quotes(name));
        }
        files[std::filesystem::path(name).lexically_normal()] = read_file(path, max_own_data_bytes);
    }
}

/// Of products that run alone.
struct SeenTiming {
    Cycles shortest = never;
    Cycles longest = 0;
    Cycles longest_wait = 0;  ///< from the offer of the operands until the module takes them
    bool result_follows_operands = false;
};

// A latency that depends on the data is likely to differ at the ends of the range.
SeenTiming watch_products(const MultiplierRtl& design) {
    constexpr unsigned random_operands = 8;
    gmp_randclass random(gmp_randinit_mt);
    std::vector<BigInt> operands = {0, 1, design.prime - 1};
    for (unsigned i = 0; i < random_operands; ++i) operands.emplace_back(random.get_z_range(design.prime));

    SeenTiming seen;
    MultiplierDriver driver(design, /*silent=*/true);
    RtlProduct product;
    for (const BigInt& a : operands) {
        for (std::size_t i = 0; i < operands.size(); ++i) {
            product.a = to_element(a);
            product.b = to_element(operands[i]);
            const Cycles offer = driver.now() + MultiplierDriver::longest_idle - i;
            const Cycles earliest = std::max(offer, driver.now() + design.recovery);
            driver.run_alone(product, earliest);
            seen.shortest = std::min(seen.shortest, product.done - product.start);
            seen.longest = std::max(seen.longest, product.done - product.start);
            seen.longest_wait = std::max(seen.longest_wait, product.start - earliest);
        }
    }
    seen.result_follows_operands = driver.result_follows_operands(product);
    return seen;
}

SeenTiming watch_or_refuse(const MultiplierRtl& design) try {
    return watch_products(design);
} catch (const RtlMistake& mistake) {
    throw InputError("{}: the module {}; make 'isovp measure' pass with it first", design.sources.origin,
                     mistake.what());
}

}  // namespace

std::pair<Cycles, Cycles> latencies_of(const MultiplierRtl& design) {
    const SeenTiming seen = watch_or_refuse(design);
    return {seen.shortest, seen.longest};
}

AdaptedTiming adapted_timing(const MultiplierRtl& design) {
    const std::string& origin = design.sources.origin;
    const SeenTiming seen = watch_or_refuse(design);
    if (design.max_latency == 0 ? seen.shortest != seen.longest : design.max_latency < seen.longest) {
        throw InputError(
            "{}: products took {} to {} cycles, but the coprocessor's RTL must know when each ends; set "
            "multiplier.max_latency to the most that the module can take",
            origin, seen.shortest, seen.longest);
    }
    // With reset-start, the operands need a cycle before the reset's release. The reset returns only after
    // the result's cycle, since it may be asynchronous.
    const bool by_reset = design.handshake == Handshake::reset_start;
    const bool pads = design.max_latency != 0 || seen.longest_wait != 0;
    const Cycles latency =
        (by_reset ? 1 : 0) + seen.longest_wait + std::max(seen.longest, design.max_latency) + (pads ? 1 : 0);
    if (!pads && !by_reset && !seen.result_follows_operands) return {false, latency, design.interval};
    return {pads, latency, latency + std::max<Cycles>(design.recovery, pads && !by_reset ? 0 : 1)};
}

NamedTexts own_multiplier_files(const MultiplierRtl& design) {
    using fmt::arg;
    const AdaptedTiming& timing = design.adapted.value();
    const RtlLibrary& library = RtlLibrary::of(design.sources);
    const VerilatedModel model(library, /*silent=*/true, {});
    NamedTexts files;
    add_data_files(files, design, library);
    files["isovp_handshake.sv"] = resource_content("own_multiplier", "isovp_handshake.sv");
    files["isovp_rtl.sv"] =
        fmt::format(fmt::runtime(resource_content("rtl", "isovp_rtl.sv")), arg("top", design.sources.top),
                    arg("latency", timing.latency), arg("interval", timing.interval),
                    arg("pads", timing.pads), arg("instance", OwnInstance(design, model.ports()).text()));
    files["isovp_rtl_sources.sv"] =
        "// The files of multiplier.sources, with their includes and defines resolved.\n"
        "/* verilator lint_off DECLFILENAME */\n" +
        preprocessed(design.sources);
    return files;
}

}  // namespace isovp
