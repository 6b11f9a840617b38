#include "base/markup.hpp"
#include "base/text.hpp"
#include "verbs/trace/plot.hpp"
#include "verbs/trace/writers.hpp"

#include <algorithm>
#include <map>

namespace formats::plot {
namespace {

constexpr std::size_t most_lanes = 60;
constexpr std::size_t most_event_rows = 8;
constexpr double band_height = 18;

struct Lane {
    std::string_view id;
    std::vector<const Track*> tracks;
    std::string_view stroke = "#555";
    std::vector<const TraceEvent*> events;
};

/// In the order in which things first act, so that a chain reads downwards.
std::vector<Lane> lanes_of(const Trace& trace) {
    std::vector<Lane> lanes;
    std::map<std::string_view, std::size_t> lane_by_id;
    const auto lane_for = [&](std::string_view id) -> Lane& {
        const auto [entry, is_new] = lane_by_id.try_emplace(id, lanes.size());
        return is_new ? lanes.emplace_back(Lane{id}) : lanes[entry->second];
    };
    for (const TraceEvent* event : events_in_order(trace)) {
        lane_for(event->id).events.push_back(event);
    }
    for (std::size_t index = 0; index < trace.tracks().size(); ++index) {
        Lane& lane = lane_for(trace.tracks()[index].id);
        lane.tracks.push_back(&trace.tracks()[index]);
        lane.stroke = colour(index);
    }
    return lanes;
}

/// A stretch of time in which a column keeps its value.
struct Band {
    std::string text;
    double start;
    double end;
};

/// None for a column of numbers, which is a curve, or a flag that is never set.
std::vector<Band> bands_of(const Track& track, std::size_t column) {
    std::vector<Band> bands;
    for (std::size_t sample = 0; sample < track.times.size(); ++sample) {
        const Value& cell = track.cells[sample * track.columns.size() + column];
        const bool is_set = cell.as<bool>() != nullptr && *cell.as<bool>();
        const std::string text = cell.as<std::string>() != nullptr || is_set ? to_string(cell) : "";
        if (!bands.empty()) {
            bands.back().end = track.times[sample];
        }
        if (bands.empty() || bands.back().text != text) {
            bands.push_back({text, track.times[sample], track.times[sample]});
        }
    }
    std::erase_if(bands, [](const Band& band) { return band.text.empty(); });
    return bands;
}

class TimelineDrawer {
public:
    TimelineDrawer(Sink& out, const Scale& time, double top) : out_(out), time_(time), y_(top) {}

    void draw_lane(const Lane& lane) {
        draw_line(out_, {margin, y_}, {plot_right, y_}, "#bbb");
        draw_text(out_, {margin, y_ + 15}, fitted(lane.id, plot_left - margin - 8));
        draw_events(lane);
        for (const Track* track : lane.tracks) {
            for (std::size_t column = 0; column < track->columns.size(); ++column) {
                draw_bands(track->columns[column], bands_of(*track, column));
            }
        }
        y_ += 4;
    }

    [[nodiscard]] double bottom() const { return y_; }

private:
    void draw_bands(std::string_view name, const std::vector<Band>& bands) {
        if (bands.empty()) {
            return;
        }
        draw_text(out_, {plot_left - 8, y_ + 13}, name, "faint end");
        double drawn_to = 0;
        for (const Band& band : bands) {
            const double left = time_(band.start);
            const double width = time_(band.end) - left;
            if (left + width < drawn_to + 1) {
                continue;
            }
            drawn_to = left + width;
            const std::size_t shade = shades_.try_emplace(band.text, shades_.size()).first->second;
            out_.print("<rect class=\"band\" x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{}\" "
                       "fill=\"{}\"><title>{}: {} s to {} s</title></rect>\n",
                       left, y_, width, band_height, colour(shade), escape_markup(printable(band.text)),
                       rounded(band.start), rounded(band.end));
            draw_text(out_, {left + 4, y_ + 13}, fitted(band.text, std::max(0.0, width - 6)));
        }
        y_ += band_height + 1;
    }

    /// Each label takes the first row with room for it. Those that find none share a row of dots.
    void draw_events(const Lane& lane) {
        std::vector<double> row_ends;
        double last_bare_dot = 0;
        double last_time = -1;
        std::size_t row = 0;
        for (const TraceEvent* event : lane.events) {
            const double x = time_(event->time);
            const std::string label = fitted(trim(event->event + " " + event->detail), 440);
            const bool is_flipped = x + 7 + text_width(label) > page_width - 4;
            const double left = is_flipped ? x - 7 - text_width(label) : x - 4;
            // Events of one moment read downwards.
            row = event->time == last_time ? std::min(row + 1, most_event_rows) : 0;
            last_time = event->time;
            while (row < row_ends.size() && row_ends[row] > left) {
                ++row;
            }
            const Point at{x, y_ + 11 + line_height * static_cast<double>(row)};
            if (row < most_event_rows) {
                row_ends.resize(std::max(row_ends.size(), row + 1));
                row_ends[row] = (is_flipped ? x : x + text_width(label)) + 12;
                draw_text(out_, {is_flipped ? x - 7 : x + 7, at.y + 4}, label, is_flipped ? "end" : "");
            } else if (x < last_bare_dot + 2) {
                continue;
            } else {
                last_bare_dot = x;
            }
            draw_dot(out_, at, lane.stroke, true,
                     fmt::format("{} s: {} {}", rounded(event->time), event->event, event->detail));
        }
        y_ += 6 + line_height * static_cast<double>(std::max<std::size_t>(1, row_ends.size()));
        if (last_bare_dot > 0) {
            draw_text(out_, {plot_left - 8, y_ + 9}, "more events", "faint end");
            y_ += line_height;
        }
    }

    Sink& out_;
    const Scale& time_;
    double y_;
    std::map<std::string, std::size_t> shades_;
};

} // namespace

double draw_timeline(Sink& out, const Trace& trace, const Scale& time, double top) {
    const std::vector<Lane> lanes = lanes_of(trace);
    Box box{plot_left, top + 24, plot_right - plot_left, 0};
    Sink over_grid;
    TimelineDrawer drawer(over_grid, time, box.top);
    for (std::size_t index = 0; index < std::min(lanes.size(), most_lanes); ++index) {
        drawer.draw_lane(lanes[index]);
    }
    box.height = drawer.bottom() - box.top;
    const std::string heading = lanes.size() > most_lanes
                                    ? fmt::format("Timeline of the first {} of {}", most_lanes, lanes.size())
                                    : "Timeline";
    draw_text(out, {box.left, box.top - 8}, heading, "heading");
    draw_x_grid(out, box, time, " s");
    draw_line(out, {margin, box.bottom()}, {plot_right, box.bottom()}, "#bbb");
    out.write(over_grid.take());
    return box.bottom() + 26;
}

} // namespace formats::plot
