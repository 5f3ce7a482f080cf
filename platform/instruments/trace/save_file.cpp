#include "platform/instruments/trace/save_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>

#include "platform/host/text/printable.h"

namespace isovp {
namespace {

/// GTKWave's flags of a row.
namespace row {
constexpr unsigned hexadecimal = 0x22;
constexpr unsigned decimal = 0x24;
constexpr unsigned binary = 0x28;
constexpr unsigned ascii = 0x820;
constexpr unsigned analog_steps = 0x88024;
constexpr unsigned analog_extension = 0x20000;
constexpr unsigned group_begin = 0x800200;
constexpr unsigned group_end = 0x1000200;
}  // namespace row

/// The controller and its units come first, so that they are in view. The empty name stands for any other
/// scope, such as that of the Keccak unit or of a user's device.
constexpr std::array<std::string_view, 9> group_order = {"controller", "multiplier", "falu", "",     "rom",
                                                         "ram",        "cpu",        "bus",  "power"};

/// GTKWave draws a curve between its own least and greatest value, so a load that falls from 1 to 0.9 seems
/// to fall to 0. A trace this short has room for the numbers instead.
constexpr Picoseconds longest_span_with_numbers = 100'000'000;

unsigned flags_of(const Signal& signal, bool with_curves) {
    if (signal.width == 1) return row::binary;
    switch (signal.form) {
        case Signal::Form::count: return row::decimal;
        case Signal::Form::bits: return row::hexadecimal;
        case Signal::Form::text: return row::ascii;
        default: return with_curves ? row::analog_steps : row::decimal;
    }
}

/// The zoom at which the span fills the waves' pane. At 0, a frame of 200 pixels shows 1 ps.
double zoom_for(TimeSpan span) {
    constexpr double pane_pixels = 900;
    constexpr double frame_pixels = 200;
    return -std::log2(
        std::max(1.0, static_cast<double>(span.stop - span.start) * frame_pixels / pane_pixels));
}

std::string group(const std::string& scope, const std::vector<vcd::Variable>& variables, bool with_curves) {
    std::string text = fmt::format("@{:x}\n-{}\n", row::group_begin, scope);
    for (const vcd::Variable& variable : variables) {
        const Signal& signal = variable.signal;
        if (signal.scope != scope) continue;
        text += fmt::format("@{:x}\nsoc.{}.{}{}\n", flags_of(signal, with_curves), scope, signal.name,
                            variable.range());
        if (with_curves && signal.name == "total_w")
            text += fmt::format("@{:x}\n-\n-\n", row::analog_extension);
    }
    return text + fmt::format("@{:x}\n-{}\n", row::group_end, scope);
}

}  // namespace

std::string save_file(const std::string& trace_path, const std::string& own_path,
                      const std::vector<vcd::Variable>& variables, TimeSpan span) {
    const auto whole = [](const std::string& path) {
        return printable(std::filesystem::absolute(path).string());
    };
    std::string text = fmt::format(
        "[*] Written by isovp\n[dumpfile] \"{}\"\n[savefile] \"{}\"\n[timestart] {}\n[size] 1400 900\n"
        "*{:.6f} -1\n[treeopen] soc.\n[sst_expanded] 0\n[signals_width] 260\n",
        whole(trace_path), whole(own_path), span.start, zoom_for(span));
    std::vector<std::string> scopes = vcd::scopes_of(variables);
    // The instances inside RTL are too many to show at once. GTKWave's tree has them.
    const auto is_inner = [](const std::string& scope) { return scope.find('.') != std::string::npos; };
    scopes.erase(std::remove_if(scopes.begin(), scopes.end(), is_inner), scopes.end());
    const auto rank = [](const std::string& scope) {
        const auto* known = std::find(group_order.begin(), group_order.end(), scope);
        return known != group_order.end() ? known : std::find(group_order.begin(), group_order.end(), "");
    };
    std::stable_sort(scopes.begin(), scopes.end(),
                     [&](const std::string& a, const std::string& b) { return rank(a) < rank(b); });
    for (const std::string& scope : scopes)
        text += group(scope, variables, span.stop - span.start > longest_span_with_numbers);
    return text;
}

bool saved_by_gtkwave(const std::string& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    std::string start(64, '\0');
    std::ifstream(path).read(start.data(), static_cast<std::streamsize>(start.size()));
    return start.find("[*] GTKWave") != std::string::npos;
}

}  // namespace isovp
