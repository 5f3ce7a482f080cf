// The writer of HTML and SVG, and the axes of charts.
#include <boost/json/parse.hpp>
#include <gmock/gmock.h>

#include <set>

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

TEST(Chart, EveryScaleHasAFewTicksThatReadDifferently) {
    for (const double least : {0.0, 3e-9, 0.0125, 1.0, 128.0, 245'506.0}) {
        for (const double factor : {1.0, 1.000001, 1.3, 9.9, 10.0, 450.0, 1e12}) {
            const double greatest = least == 0 ? factor - 1 : least * factor;
            const PlotScale scale(least, greatest);
            EXPECT_TRUE(scale.covers(least) && scale.covers(greatest));
            std::set<std::string> texts;
            for (const double tick : scale.ticks()) texts.insert(tick_text(tick, least < 1 ? "s" : ""));
            EXPECT_EQ(texts.size(), scale.ticks().size()) << least << " to " << greatest;
            EXPECT_THAT(texts.size(), ::testing::AllOf(::testing::Ge(2U), ::testing::Le(9U)))
                << least << " to " << greatest;
        }
    }
}

}  // namespace
}  // namespace isovp::testing
