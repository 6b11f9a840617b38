#include "base/text/markup.hpp"
#include "base/text/text.hpp"
#include "output/trace/plot.hpp"
#include "output/trace/writers.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace modfile::plot {

using namespace formats;

namespace {

constexpr std::size_t most_lanes = 60;
constexpr std::size_t most_event_rows = 8;
constexpr double band_height = 18;

using Events = std::vector<const TraceEvent*>;

struct Lane {
    std::string_view id;
    std::vector<const Track*> tracks;
    std::string_view stroke = "#555";
    Events events;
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
        const std::string* word = is_set ? &track.columns[column] : cell.as<std::string>();
        const std::string text = word != nullptr ? *word : "";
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

struct Label {
    const TraceEvent* event;
    std::string text;
    std::size_t row;
    bool is_flipped; ///< It stands to the left of its dot.
};

/// Each label takes the first row with room for it. None when the rows do not suffice.
std::optional<std::vector<Label>> place_labels(const Events& events, const Scale& time) {
    std::vector<Label> labels;
    std::array<double, most_event_rows> row_ends{};
    for (const TraceEvent* event : events) {
        const double x = time(event->time);
        std::string text = fitted(trim(event->event + " " + event->detail), 440);
        const double width = text_width(text);
        const bool is_flipped = x + 7 + width > page_width - 4;
        const double left = is_flipped ? x - 7 - width : x - 4;
        // Events of one moment read downwards.
        const bool is_same_moment = !labels.empty() && labels.back().event->time == event->time;
        std::size_t row = is_same_moment ? labels.back().row + 1 : 0;
        while (row < row_ends.size() && row_ends[row] > left) {
            ++row;
        }
        if (row >= row_ends.size()) {
            return std::nullopt;
        }
        row_ends[row] = (is_flipped ? x : x + width) + 12;
        labels.push_back({event, std::move(text), row, is_flipped});
    }
    return labels;
}

/// Takes out all events of the commonest name.
Events take_commonest(Events& events) {
    std::map<std::string_view, Events> by_name;
    for (const TraceEvent* event : events) {
        by_name[event->event].push_back(event);
    }
    auto& commonest =
        *std::ranges::max_element(by_name, {}, [](const auto& entry) { return entry.second.size(); });
    std::erase_if(events, [&](const TraceEvent* event) { return event->event == commonest.first; });
    return std::move(commonest.second);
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

    /// In a crowded lane the commonest events get rows of bare dots, so that rare ones keep their labels.
    void draw_events(const Lane& lane) {
        Events labelled = lane.events;
        std::vector<Events> dotted;
        auto labels = place_labels(labelled, time_);
        while (!labels) {
            dotted.push_back(take_commonest(labelled));
            labels = place_labels(labelled, time_);
        }
        std::size_t rows = 1;
        for (const Label& label : *labels) {
            const Point at{time_(label.event->time), y_ + 11 + line_height * static_cast<double>(label.row)};
            draw_text(out_, {at.x + (label.is_flipped ? -7 : 7), at.y + 4}, label.text,
                      label.is_flipped ? "end" : "");
            draw_event_dot(*label.event, at, lane.stroke);
            rows = std::max(rows, label.row + 1);
        }
        y_ += 6 + line_height * static_cast<double>(rows);
        for (const Events& events : dotted) {
            draw_dot_row(events, lane.stroke);
        }
    }

    void draw_dot_row(const Events& events, std::string_view stroke) {
        draw_text(out_, {plot_left - 8, y_ + 9}, events.front()->event, "faint end");
        double drawn_to = 0;
        for (const TraceEvent* event : events) {
            if (const double x = time_(event->time); x >= drawn_to + 2) {
                draw_event_dot(*event, {x, y_ + 5}, stroke);
                drawn_to = x;
            }
        }
        y_ += line_height;
    }

    void draw_event_dot(const TraceEvent& event, Point at, std::string_view stroke) {
        draw_dot(out_, at, stroke, true,
                 fmt::format("{} s: {} {}", rounded(event.time), event.event, event.detail));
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

} // namespace modfile::plot
