#pragma once

#include "base/io/source.hpp"

#include <string_view>
#include <vector>

namespace formats {

/// Walks a tab-separated table, ours or a user's. Blank lines and `#` comments are passed over,
/// and cells are trimmed.
class TableReader {
public:
    explicit TableReader(Source source) : source_(std::move(source)) {}

    /// Moves to the next row; false at the end.
    bool next_row();
    [[nodiscard]] std::size_t cell_count() const { return cells_.size(); }
    /// A view into the source; empty past the end of the row.
    [[nodiscard]] std::string_view cell(std::size_t column) const {
        return column < cells_.size() ? cells_[column] : std::string_view{};
    }
    [[noreturn]] void fail(std::string message) const;

private:
    Source source_;
    std::size_t offset_ = 0;
    std::uint32_t line_ = 0;
    std::vector<std::string_view> cells_;
};

} // namespace formats
