#include "base/geometry.hpp"
#include "output/trace/plot.hpp"
#include "output/trace/writers.hpp"

#include <algorithm>
#include <functional>

namespace modfile::plot {

using namespace formats;

namespace {

/// Less than this does not show in the numbers on an axis.
constexpr double least_change = 0.01;

using Extent = std::array<Range, 3>;

void include_track(Extent& extent, const Track& track) {
    for (const auto& position : track.positions) {
        for (std::size_t axis = 0; position && axis < extent.size(); ++axis) {
            extent[axis].include((*position)[axis]);
        }
    }
}

bool moves(const Track& track) {
    Extent extent;
    include_track(extent, track);
    return std::ranges::any_of(extent, [](const Range& range) { return range.size() >= least_change; });
}

Range centred(const Range& range, double size) {
    const double middle = (range.min + range.max) / 2;
    return {middle - size / 2, middle + size / 2, false};
}

std::string with_unit(const Trace& trace, const std::string& name) {
    return trace.unit.empty() ? name : fmt::format("{} ({})", name, trace.unit);
}

struct View {
    std::string_view name;
    std::size_t across;
    std::size_t up;
    Box box;
};

/// Both axes have one scale, so that a circle is round.
void draw_view(Sink& out, const Trace& trace, const Extent& extent, const View& view) {
    const Box& box = view.box;
    const double longest = std::max({extent[0].size(), extent[1].size(), extent[2].size()});
    const double per_pixel = 1.15 * std::max({extent[view.across].size() / box.width,
                                              extent[view.up].size() / box.height, longest / box.width / 2});
    const Scale x{centred(extent[view.across], per_pixel * box.width), box.left, box.right()};
    const Scale y{centred(extent[view.up], per_pixel * box.height), box.bottom(), box.top};
    const std::string heading = fmt::format("Path {}: {} across, {} up the page", view.name,
                                            axis_names[view.across], axis_names[view.up]);
    draw_text(out, {box.left, box.top - 8}, with_unit(trace, heading), "heading");
    draw_x_grid(out, box, x, "");
    draw_y_grid(out, box, y);
    draw_frame(out, box);
    for (std::size_t index = 0; index < trace.tracks().size(); ++index) {
        const Track& track = trace.tracks()[index];
        std::vector<Point> points;
        for (const auto& position : track.positions) {
            if (position) {
                points.push_back({x((*position)[view.across]), y((*position)[view.up])});
            }
        }
        if (!points.empty() && points[0].x >= box.left && points[0].x <= box.right() &&
            points[0].y >= box.top && points[0].y <= box.bottom()) {
            draw_curve(out, points, colour(index));
            draw_dot(out, points.front(), colour(index), false, track.id + " starts here");
            draw_dot(out, points.back(), colour(index), true, track.id + " ends here");
        }
    }
}

/// A quantity over time, for each track that has it.
struct Chart {
    std::string name;
    std::function<std::optional<double>(const Track&, std::size_t sample)> value;
    bool jumps = false; ///< A whole number, such as a frame, has no values between two samples.
};

bool has_whole_numbers(const Track& track, std::size_t column) {
    for (std::size_t cell = column; cell < track.cells.size(); cell += track.columns.size()) {
        if (track.cells[cell].as<double>() != nullptr) {
            return false;
        }
    }
    return true;
}

Chart column_chart(const std::string& name, bool jumps) {
    const auto value = [name](const Track& track, std::size_t sample) -> std::optional<double> {
        const auto column = std::ranges::find(track.columns, name);
        if (column == track.columns.end()) {
            return std::nullopt;
        }
        return number_in(track.cells[sample * track.columns.size() + (column - track.columns.begin())]);
    };
    return {name, value, jumps};
}

std::optional<Vec3> displacement(const Track& track, std::size_t sample) {
    if (!track.positions[sample]) {
        return std::nullopt;
    }
    const auto start =
        std::ranges::find_if(track.positions, [](const auto& each) { return each.has_value(); });
    return offset_between(**start, *track.positions[sample]);
}

std::vector<Chart> charts_of(const Trace& trace) {
    const auto distance = [](const Track& track, std::size_t sample) {
        const auto offset = displacement(track, sample);
        return offset ? std::optional(distance_between({}, *offset)) : std::nullopt;
    };
    const auto height = [up = trace.up_axis](const Track& track, std::size_t sample) {
        const auto offset = displacement(track, sample);
        return offset ? std::optional((*offset)[up]) : std::nullopt;
    };
    std::vector<Chart> charts{{with_unit(trace, "Distance from the start"), distance},
                              {with_unit(trace, "Height above the start"), height}};
    for (const Track& track : trace.tracks()) {
        for (std::size_t column = 0; column < track.columns.size(); ++column) {
            if (std::ranges::find(charts, track.columns[column], &Chart::name) == charts.end()) {
                charts.push_back(column_chart(track.columns[column], has_whole_numbers(track, column)));
            }
        }
    }
    return charts;
}

/// Empty when the quantity changes in no track.
Range range_of(const Trace& trace, const Chart& chart) {
    Range all;
    bool changes = false;
    for (const Track& track : trace.tracks()) {
        Range own;
        for (std::size_t sample = 0; sample < track.times.size(); ++sample) {
            if (const auto value = chart.value(track, sample)) {
                own.include(*value);
                all.include(*value);
            }
        }
        changes = changes || own.size() >= least_change;
    }
    return changes ? all : Range{};
}

/// The curve has a gap where the track has no value.
void draw_series(Sink& out, const Track& track, const Chart& chart, const std::array<Scale, 2>& scales,
                 std::string_view stroke) {
    std::vector<Point> points;
    for (std::size_t sample = 0; sample <= track.times.size(); ++sample) {
        if (const auto value = sample < track.times.size() ? chart.value(track, sample) : std::nullopt) {
            const Point point{scales[0](track.times[sample]), scales[1](*value)};
            if (chart.jumps && !points.empty() && points.back().y != point.y) {
                points.push_back({point.x, points.back().y});
            }
            points.push_back(point);
        } else if (!points.empty()) {
            draw_curve(out, points, stroke);
            points.clear();
        }
    }
}

} // namespace

double draw_paths(Sink& out, const Trace& trace, double top) {
    // What stands still, such as a far-off lever, must not shrink the paths.
    Extent extent;
    for (const Track& track : trace.tracks()) {
        if (moves(track)) {
            include_track(extent, track);
        }
    }
    if (extent[0].is_empty) {
        return top;
    }
    const std::size_t first = trace.up_axis == 0 ? 1 : 0;
    const std::size_t second = trace.up_axis == 2 ? 1 : 2;
    const std::size_t wider = extent[second].size() > extent[first].size() ? second : first;
    const Box left{80, top + 24, 540, 300};
    const Box right{plot_right - left.width, left.top, left.width, left.height};
    draw_view(out, trace, extent, {"from above", first, second, left});
    draw_view(out, trace, extent, {"from the side", wider, trace.up_axis, right});
    draw_text(out, {left.left, left.bottom() + 32}, "A ring marks the start and a dot the end.", "faint");
    return left.bottom() + 40;
}

double draw_curves(Sink& out, const Trace& trace, const Scale& time, double top) {
    for (const Chart& chart : charts_of(trace)) {
        const Range range = range_of(trace, chart);
        if (range.is_empty) {
            continue;
        }
        const Box box{plot_left, top + 24, plot_right - plot_left, 100};
        const Scale y{centred(range, range.size() * 1.15), box.bottom(), box.top};
        draw_text(out, {box.left, box.top - 8}, chart.name, "heading");
        draw_x_grid(out, box, time, " s");
        draw_y_grid(out, box, y);
        draw_frame(out, box);
        for (std::size_t index = 0; index < trace.tracks().size(); ++index) {
            draw_series(out, trace.tracks()[index], chart, {time, y}, colour(index));
        }
        top = box.bottom() + 22;
    }
    return top;
}

} // namespace modfile::plot
