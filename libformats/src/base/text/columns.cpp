#include "base/text/columns.hpp"

#include "base/text/text.hpp"
#include "base/text/utf8.hpp"

#include <algorithm>

namespace formats {

void write_columns(Sink& out, const std::vector<Row>& rows, std::size_t indent) {
    // A longer cell pushes on its own row only.
    constexpr std::size_t widest_column = 48;
    std::vector<std::size_t> widths;
    for (const Row& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            const std::size_t width = display_width(printable(row[column]));
            widths[column] = std::max(widths[column], width <= widest_column ? width : 0);
        }
    }
    for (const Row& row : rows) {
        std::size_t padding = indent;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]);
            if (!cell.empty()) {
                out.fill(' ', padding);
                out.write(cell);
                padding = 0;
            }
            padding += widths[column] - std::min(widths[column], display_width(cell)) + 2;
        }
        out.put('\n');
    }
}

void write_wrapped(Sink& out, std::string_view text, std::size_t indent) {
    constexpr std::size_t line_width = 96;
    std::size_t width = 0;
    for (const std::string_view word : split_words(text)) {
        if (width != 0 && width + 1 + display_width(word) > line_width) {
            out.put('\n');
            width = 0;
        }
        const std::size_t spaces = width == 0 ? indent : 1;
        out.fill(' ', spaces);
        out.write(printable(word));
        width += spaces + display_width(word);
    }
    out.put('\n');
}

} // namespace formats
