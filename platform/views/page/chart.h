// What charts share: SVG's shapes, a pair of axes, and legends.
#pragma once

#include "platform/views/page/markup.h"
#include "platform/views/page/plot_scale.h"

namespace isovp::chart {

constexpr std::string_view ink = "#1c2430";
constexpr std::string_view grid = "#e4e8ed";

/// In pixels from the top left corner.
struct Point {
    double x;
    double y;
};

/// The `anchor` is the part of the text that lies at the point: "start", "middle" or "end".
Markup text(Point at, std::string_view anchor, std::string_view words, Attributes attributes = {});
Markup path(std::string_view data, Attributes attributes);
Markup line(Point from, Point to, std::string_view colour, Attributes attributes = {});
Markup moved(Point to, const Markup& shapes);

/// It can stand in a page, or be a file of its own.
Markup picture(int width, int height, std::string_view description, const Markup& shapes);

/// A scale, laid from one pixel to another.
struct Axis {
    PlotScale scale;
    double from;
    double to;
    std::string title = {};
    std::string unit = {};

    /// A value beyond the scale lies at its end.
    double pixel(double value) const;
};

/// With their grid, ticks and titles.
Markup axes(const Axis& x, const Axis& y);

struct LegendEntry {
    Markup sign;  ///< shapes within 7 pixels of the origin; none for a heading
    std::string words;
};
using Legend = std::vector<LegendEntry>;

Markup swatch(std::string_view colour);

/// As text, it keeps its size on a narrow screen.
Markup legend_html(const Legend& legend);

}  // namespace isovp::chart
