#pragma once

#include "verbs/trace/canvas.hpp"
#include "workspace/trace.hpp"

// The parts of the plot. Each is drawn from `top` down, and returns where the next one may start.
// A track has the same colour in all of them.
namespace formats::plot {

/// Where things go, from above and from the side.
double draw_paths(Sink& out, const Trace& trace, double top);
/// A chart over time for distance, height and each number column that changes.
double draw_curves(Sink& out, const Trace& trace, const Scale& time, double top);
/// A lane for each id, with its states as bands and its events as dots.
double draw_timeline(Sink& out, const Trace& trace, const Scale& time, double top);

} // namespace formats::plot
