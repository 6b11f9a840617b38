#include "output/trace/plot.hpp"

#include "base/text/columns.hpp"
#include "base/text/text.hpp"
#include "output/trace/writers.hpp"

namespace modfile {

using namespace formats;

namespace {

using namespace plot;

Scale time_scale(const Trace& trace) {
    Range times;
    times.include(0);
    for (const Track& track : trace.tracks()) {
        times.include(track.times.empty() ? 0 : track.times.back());
    }
    for (const TraceEvent& event : trace.events()) {
        times.include(event.time);
    }
    times.include(times.size() > 0 ? 0 : 1);
    return {times, plot_left, plot_right};
}

double draw_legend(Sink& out, const Trace& trace, double top) {
    constexpr std::size_t most_names = 24;
    Point at{margin, top + line_height};
    for (std::size_t index = 0; index < trace.tracks().size() && index <= most_names; ++index) {
        const std::string name = index < most_names
                                     ? fitted(trace.tracks()[index].id, page_width / 2)
                                     : fmt::format("and {} more", trace.tracks().size() - index);
        const double width = text_width(name) + 40;
        if (at.x + width > page_width) {
            at = {margin, at.y + line_height};
        }
        draw_curve(out, {{at.x, at.y - 4}, {at.x + 16, at.y - 4}},
                   index < most_names ? colour(index) : "none");
        draw_text(out, {at.x + 21, at.y}, name);
        at.x += width;
    }
    return at.y + line_height;
}

double draw_assumptions(Sink& out, const Trace& trace, double top) {
    if (trace.assumptions().empty()) {
        return top;
    }
    double y = top + line_height;
    draw_text(out, {margin, y}, "Assumptions", "heading");
    for (const std::string& assumption : trace.assumptions()) {
        Sink paragraph;
        write_wrapped(paragraph, assumption);
        const std::string lines = paragraph.take();
        draw_text(out, {margin, y + line_height}, "-");
        for (const std::string_view line : split_words(lines, "\n")) {
            y += line_height;
            draw_text(out, {margin + 12, y}, line);
        }
    }
    return y;
}

} // namespace

void write_trace_svg(const Trace& trace, std::string_view title, Sink& out) {
    const std::string heading = fmt::format("Trace of {}", title);
    const Scale time = time_scale(trace);
    Sink body;
    draw_text(body, {margin, 32}, heading, "title");
    double top = draw_legend(body, trace, 42);
    top = draw_paths(body, trace, top);
    top = draw_curves(body, trace, time, top);
    top = draw_timeline(body, trace, time, top);
    top = draw_assumptions(body, trace, top);
    write_page(out, top + margin, heading, body.take());
}

} // namespace modfile
