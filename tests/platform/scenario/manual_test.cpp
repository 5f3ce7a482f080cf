// The manual's tables that come from the model's own lists.
#include "tests/support/manual.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "ip/fsm/registers.h"
#include "ip/multiplier/multiplier.h"
#include "platform/host/text/text.h"
#include "platform/scenario/setting.h"

namespace isovp::testing {
namespace {

const std::string settings_head = "| setting | default | values | meaning |\n|---|---|---|---|\n";

std::string row_of(const Setting& setting) {
    Texts values = setting.choices;
    if (setting.maximum != 0) values.insert(values.begin(), setting.range_text());
    return fmt::format("| `{}` | {} | {} | {} |\n", setting.key,
                       setting.fallback ? "`" + toml_text(*setting.fallback) + "`" : "", joined(values),
                       setting.help);
}

bool belongs_to_a_kind(const Setting& setting) {
    return starts_with(setting.key, "multiplier.") && setting.key != "multiplier.kind";
}

TEST(Manual, ListsEverySettingThatAllDesignsHave) {
    std::string text = settings_head;
    for (const Setting& setting : setting_table(MultiplierConfig().kind))
        if (!belongs_to_a_kind(setting)) text += row_of(setting);
    expect_in_manual("reference/scenarios.md", "settings", text);
}

/// Some settings need no row, since a page's text explains them together. Expects their names there.
bool explained_in_text(const Setting& setting) {
    const std::set<std::string> own_figures = {"mm2", "luts", "flip_flops", "dsp", "max_mhz", "energy_pj"};
    const std::string name = setting.key.substr(setting.key.rfind('.') + 1);
    const bool is_port = starts_with(setting.key, "multiplier.ports.");
    if (!is_port && own_figures.count(name) == 0) return false;
    const std::string page = is_port ? "reference/rtl-multiplier.md" : "models/area-and-clock.md";
    EXPECT_NE(content_of(ISOVP_SOURCE "/docs/" + page).find("`" + name + "`"), std::string::npos)
        << page << " lacks " << setting.key;
    return true;
}

// A setting that several kinds share stands in the table of the first.
TEST(Manual, ListsEachSettingOfAMultiplierOnce) {
    std::set<std::string> listed;
    const auto new_rows = [&](const std::string& kind) {
        std::string rows;
        for (const Setting& setting : setting_table(kind))
            if (belongs_to_a_kind(setting) && !explained_in_text(setting) &&
                listed.insert(row_of(setting)).second)
                rows += row_of(setting);
        return rows;
    };
    std::map<std::string, std::string> tables;
    for (const MultiplierKind& kind : multiplier_kinds())
        tables[kind.name == "ffm1" || kind.name == "hffm" ? "effm" : kind.name] += new_rows(kind.name);
    for (const auto& [table, rows] : tables)
        expect_in_manual("models/multipliers.md", table, settings_head + rows);
    expect_in_manual("reference/rtl-multiplier.md", "settings", settings_head + new_rows(rtl_kind_name));
}

TEST(Manual, ListsEveryRegisterAndError) {
    std::string text = "| offset | register | access | meaning |\n|---|---|---|---|\n";
    for (const Register& entry : register_map::all) {
        text += fmt::format("| 0x{:02x} | `{}` | {} | {} |\n", entry.offset, entry.name,
                            std::array{"read", "write", "both"}[static_cast<int>(entry.access)], entry.help);
    }
    expect_in_manual("reference/registers.md", "registers", text);

    text = "| code | meaning |\n|---|---|\n";
    for (std::size_t code = 1; code < fault_kinds.size(); ++code)
        text += fmt::format("| {} | {} |\n", code, fault_kinds[code].description);
    expect_in_manual("reference/registers.md", "errors", text);
}

}  // namespace
}  // namespace isovp::testing
