#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "platform/views/page/charts.h"
#include "platform/views/text_table.h"

namespace isovp {
namespace {

struct Box {
    ModuleId module;
    std::string label;
    int column;
    int row;
    std::string wire;  ///< the path to the box that drives it
};

constexpr int box_width = 112;
constexpr int box_height = 54;
constexpr int column_pitch = 136;
constexpr int row_pitch = 92;

const std::array<Box, 10> built_in_boxes = {{
    {{ModuleType::cpu}, "CPU", 0, 0, ""},
    {{ModuleType::bus}, "bus", 1, 0, "M66 30H202"},
    {{ModuleType::memory}, "main memory", 2, 0, "M202 30H338"},
    {{ModuleType::vector}, "vector unit", 0, -1, "M66 30V-62"},
    {{ModuleType::keccak}, "Keccak unit", 1, -1, "M202 30V-62"},
    {{ModuleType::rom}, "ROM", 0, 1, "M66 122H202"},
    {{ModuleType::controller}, "controller", 1, 1, "M202 30V122"},
    {{ModuleType::falu}, "FALU adders", 2, 1, "M202 122H338"},
    {{ModuleType::ram}, "operand RAM", 1, 2, "M202 122V214"},
    {{ModuleType::multiplier}, "multipliers", 2, 2, "M338 122V214"},
}};

/// They stand in rows of three, from `first_row` upwards. Their wires leave the bus between two columns, and
/// then run below their row.
std::vector<Box> device_boxes(const std::vector<DeviceConfig>& devices, int first_row) {
    constexpr int columns = 3;
    constexpr std::size_t longest_label = 14;
    std::vector<Box> boxes;
    for (const DeviceConfig& device : devices) {
        const int column = static_cast<int>(boxes.size()) % columns;
        const int row = first_row - static_cast<int>(boxes.size()) / columns;
        const int centre_y = 30 + row * row_pitch;
        boxes.push_back({{ModuleType::user_device, device.name},
                         shortened(device.name, longest_label),
                         column,
                         row,
                         fmt::format("M270 30V{}H{}V{}", centre_y + row_pitch / 2, 66 + column * column_pitch,
                                     centre_y)});
    }
    return boxes;
}

/// From near white to a deep orange. The root keeps small shares apart.
std::string shade(double fraction) {
    return fmt::format("hsl(24,90%,{:.0f}%)", 98 - 44 * std::sqrt(fraction));
}

}  // namespace

std::string block_diagram(const std::vector<ModuleEnergy>& energy, const SocConfig& soc) {
    std::vector<Box> boxes = device_boxes(soc.devices, soc.keccak || soc.core.vector ? -2 : -1);
    boxes.insert(boxes.end(), built_in_boxes.begin(), built_in_boxes.end());

    std::string wires;
    std::string blocks;
    int rows = 1;
    int top = 0;
    for (const Box& box : boxes) {
        const auto module = std::find_if(energy.begin(), energy.end(), [&](const ModuleEnergy& other) {
            return other.module.type == box.module.type && other.module.name == box.module.name;
        });
        if (module == energy.end()) continue;
        const double fraction = share(module->total_j(), total_j(energy));
        rows = std::max(rows, box.row + 1);
        top = std::min(top, box.row * row_pitch);
        wires += box.wire;
        blocks += fmt::format(
            R"svg(<g transform="translate({} {})"><rect width="{}" height="{}" rx="5" fill="{}" stroke="#566070"/>)svg"
            R"(<text x="{mid}" y="22" font-weight="600">{label}</text><text x="{mid}" y="41" font-size="11">{energy} · {share}</text></g>)",
            10 + box.column * column_pitch, 3 + box.row * row_pitch, box_width, box_height, shade(fraction),
            fmt::arg("mid", box_width / 2), fmt::arg("label", box.label),
            fmt::arg("energy", with_prefix(module->total_j(), "J")), fmt::arg("share", percent(fraction)));
    }
    const std::string_view frame =
        R"(<rect x="1" y="80" width="402" height="172" rx="8" fill="#f4f6f9" stroke="#d8dde4"/>)"
        R"(<text x="12" y="240" text-anchor="start" fill="#566070">coprocessor</text>)";
    return fmt::format(
        R"(<svg role="img" aria-label="Energy by module" viewBox="0 {} 404 {}" font-size="13" text-anchor="middle" fill="#1c2430">)"
        R"({}<path d="{}" fill="none" stroke="#566070" stroke-width="2"/>{}</svg>)",
        top, (rows == 1 ? 60 : 254) - top, rows == 1 ? "" : frame, wires, blocks);
}

}  // namespace isovp
