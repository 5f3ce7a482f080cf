#include "platform/views/page/chart.h"

#include <fmt/format.h>

#include <algorithm>

namespace isovp::chart {

Markup text(Point at, std::string_view anchor, std::string_view words, Attributes attributes) {
    attributes.insert(attributes.end(), {{"x", at.x}, {"y", at.y}, {"text-anchor", anchor}});
    return element("text", words, attributes) + "\n";
}

Markup path(std::string_view data, Attributes attributes) {
    attributes.emplace_back("d", data);
    return element("path", {}, attributes) + "\n";
}

Markup line(Point from, Point to, std::string_view colour, Attributes attributes) {
    attributes.emplace_back("stroke", colour);
    return path(fmt::format("M{:.1f} {:.1f}L{:.1f} {:.1f}", from.x, from.y, to.x, to.y),
                std::move(attributes));
}

Markup moved(Point to, const Markup& shapes) {
    return element("g", shapes, {{"transform", fmt::format("translate({:.1f} {:.1f})", to.x, to.y)}});
}

Markup picture(int width, int height, std::string_view description, const Markup& shapes) {
    const Markup paper = path(fmt::format("M0 0H{}V{}H0z", width, height), {{"fill", "#fff"}});
    return element(
        "svg",
        element("g", paper + shapes, {{"font-family", "sans-serif"}, {"font-size", 12}, {"fill", ink}}),
        {{"xmlns", "http://www.w3.org/2000/svg"},
         {"viewBox", fmt::format("0 0 {} {}", width, height)},
         {"width", std::to_string(width)},
         {"height", std::to_string(height)},
         {"aria-label", description}});
}

double Axis::pixel(double value) const {
    return from + std::clamp(scale.position(value), 0.0, 1.0) * (to - from);
}

Markup axes(const Axis& x, const Axis& y) {
    Markup shapes;
    for (const double tick : x.scale.ticks()) {
        shapes += line({x.pixel(tick), y.from}, {x.pixel(tick), y.to}, grid) +
                  text({x.pixel(tick), y.from + 16}, "middle", tick_text(tick, x.unit));
    }
    for (const double tick : y.scale.ticks()) {
        shapes += line({x.from, y.pixel(tick)}, {x.to, y.pixel(tick)}, grid) +
                  text({x.from - 6, y.pixel(tick) + 4}, "end", tick_text(tick, y.unit));
    }
    const auto title = [](const Axis& axis) {
        return axis.title + (axis.scale.logarithmic() ? " (log scale)" : "");
    };
    return shapes +
           path(fmt::format("M{} {}V{}H{}", x.from, y.to, y.from, x.to),
                {{"fill", "none"}, {"stroke", "#8a94a2"}}) +
           text({(x.from + x.to) / 2, y.from + 36}, "middle", title(x)) +
           text({-(y.from + y.to) / 2, 14}, "middle", title(y), {{"transform", "rotate(-90)"}});
}

Markup swatch(std::string_view colour) { return path("M-5-5h10v10h-10z", {{"fill", colour}}); }

Markup legend_html(const Legend& legend) {
    Markup entries;
    for (const auto& [sign, words] : legend) {
        const Markup icon = sign.empty() ? sign : element("svg", sign, {{"viewBox", "-7 -7 14 14"}});
        entries += element("span", icon + words);
    }
    return legend.empty() ? Markup() : element("p.legend", entries);
}

}  // namespace isovp::chart
