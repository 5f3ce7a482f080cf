// The writer of HTML and SVG, and the reader of JSON.
#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include "platform/views/json_input.h"
#include "platform/views/page/chart.h"
#include "platform/views/page/html.h"

namespace isovp::testing {
namespace {

TEST(Markup, TextStaysTextInElementsAndAttributes) {
    const std::string hostile = "<b a=\"1\" b='&'>\x01\xff";
    const std::string safe = "&lt;b a=&quot;1&quot; b=&#39;&amp;&#39;&gt;??";
    EXPECT_EQ(
        element("p.note.wide", hostile + element("i", hostile), {{"title", hostile}, {"x", 1.26}}).source(),
        "<p class=\"note wide\" title=\"" + safe + "\" x=\"1.3\">" + safe + "<i>" + safe + "</i></p>");
    HtmlTable table({hostile});
    table.add({TableCell::linked(hostile, hostile)}, hostile);
    for (const Markup& markup : {table.html(), chart::legend_html({{{}, hostile}}),
                                 chart::picture(1, 1, hostile, chart::text({}, "end", hostile))})
        EXPECT_THAT(markup.source(), ::testing::AllOf(::testing::HasSubstr(safe),
                                                      ::testing::Not(::testing::HasSubstr("<b a"))));
}

TEST(Chart, AnAxisFromZeroHasRoundTicksAndKeepsValuesWithinItsEnds) {
    const chart::Axis upwards{PlotScale::from_zero(790), 200, 42};
    EXPECT_THAT(upwards.scale.ticks(), ::testing::ElementsAre(0, 200, 400, 600));
    EXPECT_DOUBLE_EQ(upwards.pixel(395), 121);
    EXPECT_DOUBLE_EQ(upwards.pixel(1e9), 42);
    EXPECT_THAT(PlotScale::from_zero(0).ticks(), ::testing::IsEmpty());
}

TEST(JsonInput, GivesWhatBoostsParserGivesAndRefusesAllElse) {
    const std::string text = R"({"a": [1, -2, 18446744073709551615, 0.5, [], {}, [{"a": null}], "x\u00e9\ny"],
                                 "b\tc": {"a": {"a": true}, "d": false}, "": ")" +
                             std::string(10'000, 'z') + R"(\n"})";
    EXPECT_EQ(parse_json(text, "f", ""), boost::json::parse(text));
    for (const char* broken :
         {"", "{", "[1] 2", R"({"a": 1, "b": {}, "a": 1})", R"([{"a\n": 1, "a\u000a": 2}])"})
        EXPECT_TRUE(json_or_null(broken).is_null()) << broken;
}

}  // namespace
}  // namespace isovp::testing
