#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

inline constexpr std::size_t no_item = std::numeric_limits<std::size_t>::max();

/// For each item of `from`, where it is in `to` if it kept its place among the others, else `no_item`.
/// It lines up items that occur once on both sides, as patience diff does, in about n log n.
std::vector<std::size_t> align(std::span<const std::string_view> from, std::span<const std::string_view> to);

/// A stretch of two versions that differs from their base in at least one of them, or else one
/// item that all three share.
struct Hunk {
    std::span<const std::string_view> base;
    std::span<const std::string_view> ours;
    std::span<const std::string_view> theirs;

    /// The side to take when only one changed it, or both alike.
    [[nodiscard]] std::optional<std::span<const std::string_view>> settled() const;
};

std::vector<Hunk> three_way_hunks(std::span<const std::string_view> base,
                                  std::span<const std::string_view> ours,
                                  std::span<const std::string_view> theirs);

/// Each with its line end.
std::vector<std::string_view> whole_lines(std::string_view text);

} // namespace formats
