#pragma once

#include "base/io/source.hpp"

// Merging text line by line, as git does.
namespace formats {

struct LineChanges {
    std::vector<Replacement> replacements; ///< In `ours`, in order.
    std::vector<std::size_t> clashes;      ///< The offsets in `ours` of lines that both sides changed.
};

/// Their changes of lines, less those of lines that we changed too.
LineChanges their_line_changes(std::string_view base, std::string_view ours, std::string_view theirs);

struct MarkedText {
    std::string text;
    std::size_t conflicts = 0;
};

/// Both sides' changes, with git's conflict markers round those that clash. Without a base, wherever the
/// sides differ.
MarkedText merge_lines(std::optional<std::string_view> base, std::string_view ours, std::string_view theirs,
                       std::size_t marker_size);

/// A side that changed every line end would otherwise have changed every line.
std::string with_line_ends_of(std::string_view model, std::string_view text);

} // namespace formats
