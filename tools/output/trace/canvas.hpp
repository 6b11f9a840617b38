#pragma once

#include "base/io/sink.hpp"

#include <string>
#include <vector>

// What the parts of a trace's SVG plot draw with. Lengths are in pixels, and y runs down.
namespace modfile::plot {

inline constexpr double page_width = 1300;
inline constexpr double margin = 20;
/// Where the time axis starts and ends; names stand to the left of it.
inline constexpr double plot_left = 350;
inline constexpr double plot_right = page_width - 30;
inline constexpr double line_height = 16;

struct Point {
    double x = 0;
    double y = 0;
};

struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    [[nodiscard]] double right() const { return left + width; }
    [[nodiscard]] double bottom() const { return top + height; }
};

/// The least and greatest of some finite numbers.
struct Range {
    double min = 0;
    double max = 0;
    bool is_empty = true;

    void include(double value);
    [[nodiscard]] double size() const { return max - min; }
};

/// Maps a range, which must have a size, to pixels.
struct Scale {
    Range values;
    double from = 0;
    double to = 0;

    double operator()(double value) const {
        return from + (value - values.min) / values.size() * (to - from);
    }
    /// Round values, at least this many pixels apart.
    [[nodiscard]] std::vector<double> ticks(double spacing) const;
};

/// One of a set that stays apart for colour-blind readers; the set repeats.
std::string_view colour(std::size_t index);

double text_width(std::string_view text);
/// The text, with "..." for its middle if need be: names often differ only at the end.
std::string fitted(std::string_view text, double width);

/// `style` is a list of the classes that `write_page` defines.
void draw_text(formats::Sink& out, Point at, std::string_view text, std::string_view style = {});
void draw_line(formats::Sink& out, Point from, Point to, std::string_view stroke);
void draw_curve(formats::Sink& out, const std::vector<Point>& points, std::string_view stroke);
void draw_dot(formats::Sink& out, Point at, std::string_view stroke, bool is_filled,
              std::string_view tooltip = {});
void draw_frame(formats::Sink& out, const Box& box);
/// Upright grid lines through the box, with their values below it.
void draw_x_grid(formats::Sink& out, const Box& box, const Scale& scale, std::string_view unit);
/// Level grid lines through the box, with their values to its left.
void draw_y_grid(formats::Sink& out, const Box& box, const Scale& scale);

void write_page(formats::Sink& out, double height, std::string_view title, std::string_view body);

} // namespace modfile::plot
