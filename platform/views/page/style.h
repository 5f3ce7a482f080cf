// How the run's page looks, beside what every page has. Charts stretch to the screen's width, so their labels
// are HTML around the SVG, and keep their size on a phone.
#pragma once

#include <string_view>

namespace isovp {

constexpr std::string_view run_page_style = R"(
body { max-width: 1150px }
h3 { font-size: 1em; margin: .6em 0 .3em }
pre { white-space: pre-wrap; margin: .4em 0 }
.problem { background: #fdf0e6; border-left: 4px solid #c2571a; padding: 6px 10px }
.cards { display: grid; gap: 8px; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); margin: 14px 0 }
.cards div { border: 1px solid #d8dde4; border-radius: 6px; padding: 8px 12px; color: #566070; font-size: .85em }
.cards b { display: block; font-size: 1.7em; color: #1c2430 }
.figures { column-gap: 32px; align-items: start }
.figures > * { min-width: 0 }
.figures svg { max-width: 520px }
.bars { display: grid; grid-template-columns: auto minmax(50px, 1fr) 3.6em; gap: 3px 10px; align-items: center;
        font-size: .9em; font-variant-numeric: tabular-nums; overflow-wrap: normal }
.bars .track { background: #eef1f5; height: 12px }
.bars .track div { background: #3d78b5; height: 100% }
.chart { display: grid; grid-template-columns: min(11em, 28%) minmax(0, 1fr); gap: 2px 8px; font-size: 12.5px }
.chart .label { text-align: right; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
.chart .heading { grid-column: 1 / -1; font-weight: 600; margin-top: 8px }
.lane { position: relative; height: 18px; background: #f4f6f9; overflow: hidden }
.lane.tall { height: 190px; margin-top: 8px }
.lane svg { display: block; width: 100%; height: 100% }
.lane span { position: absolute; height: 100%; background: #cfe0f3; box-shadow: inset 1px 0 #3d78b5;
             text-indent: 4px; white-space: nowrap; overflow: hidden; min-width: 1px }
.ticks { position: relative; color: #566070; min-height: 20px; white-space: nowrap }
.ticks span { position: absolute; padding-left: 3px; border-left: 1px solid #9aa3b0 }
.ticks.upright { margin-top: 8px }
.ticks.upright span { right: 0; border: 0; transform: translateY(50%) }
.legend span { white-space: nowrap; display: inline-block; margin-right: 12px; font-size: 12.5px }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 4px }
details { border-bottom: 1px solid #e8ebef; padding: 4px 0 }
summary { cursor: pointer }
.schedule { overflow: auto; max-height: 70vh }
.schedule svg { display: block; width: 100%; min-width: 760px; font: 11px ui-monospace, monospace }
@media (max-width: 600px) { .ticks:not(.upright) span:nth-child(even) { display: none } }
)";

}  // namespace isovp
