#include "verbs/merge/lines.hpp"

#include "base/text/sequences.hpp"
#include "base/text/text.hpp"
#include "codecs/ini/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

namespace formats {
namespace {

std::string text_of(std::span<const std::string_view> lines) {
    return fmt::to_string(fmt::join(lines, ""));
}

bool has_crlf_lines(std::string_view text) {
    return 2 * std::ranges::count(text, '\r') > std::ranges::count(text, '\n');
}

/// Neighbouring lines that the sides changed, each its own, do not clash.
std::vector<Hunk> line_by_line(const Hunk& hunk) {
    if (hunk.settled() || hunk.base.size() != hunk.ours.size() || hunk.base.size() != hunk.theirs.size()) {
        return {hunk};
    }
    std::vector<Hunk> lines;
    lines.reserve(hunk.base.size());
    for (std::size_t i = 0; i < hunk.base.size(); ++i) {
        lines.push_back({hunk.base.subspan(i, 1), hunk.ours.subspan(i, 1), hunk.theirs.subspan(i, 1)});
    }
    return lines;
}

std::string_view without_line_end(std::string_view line) {
    return line.substr(0, line.find_last_not_of("\r\n") + 1);
}

/// Of our lines, the one that is likeliest to be this line of the base: it starts or ends most alike.
std::size_t counterpart_of(std::string_view line, std::span<const std::string_view> ours) {
    const auto likeness = [line = without_line_end(line)](std::string_view other) {
        other = without_line_end(other);
        const auto same_end =
            std::mismatch(line.rbegin(), line.rend(), other.rbegin(), other.rend()).first - line.rbegin();
        const auto same_start = std::ranges::mismatch(line, other).in1 - line.begin();
        // The lines of a registry keep their names, and get other numbers.
        return !line.empty() && is_digit(line.front()) ? std::pair(same_end, same_start)
                                                       : std::pair(same_start, same_end);
    };
    return static_cast<std::size_t>(std::ranges::max_element(ours, {}, likeness) - ours.begin());
}

/// Our lines with their new lines, and with what they added to the end of a line. Nothing if they did more.
std::optional<std::string> with_their_additions(const Hunk& hunk) {
    constexpr std::size_t most_lines = 200; // Each line is compared with each.
    if (hunk.ours.empty() || std::max(hunk.base.size(), hunk.ours.size()) > most_lines) {
        return std::nullopt;
    }
    std::vector<std::string> lines(hunk.ours.begin(), hunk.ours.end());
    std::string new_lines;
    std::size_t next = 0;
    for (const std::string_view line : hunk.theirs) {
        const std::string_view old = next < hunk.base.size() ? without_line_end(hunk.base[next]) : "";
        if (next == hunk.base.size() || !line.starts_with(old) || (old.empty() && line != hunk.base[next])) {
            new_lines +=
                std::ranges::count(hunk.ours, line) == 0 || without_line_end(line).empty() ? line : "";
            continue;
        }
        std::string& own = lines[counterpart_of(hunk.base[next++], hunk.ours)];
        if (const std::string_view added = without_line_end(line).substr(old.size());
            !without_line_end(own).ends_with(added)) {
            own.insert(without_line_end(own).size(), added);
        }
        own.insert(0, std::exchange(new_lines, {}));
    }
    if (next < hunk.base.size() || (!new_lines.empty() && !lines.back().ends_with('\n'))) {
        return std::nullopt;
    }
    return fmt::format("{}{}", fmt::join(lines, ""), new_lines);
}

} // namespace

LineChanges their_line_changes(std::string_view base, std::string_view ours, std::string_view theirs) {
    const std::array lines{whole_lines(base), whole_lines(ours), whole_lines(theirs)};
    LineChanges changes;
    std::size_t offset = 0;
    for (const Hunk& stretch : three_way_hunks(lines[0], lines[1], lines[2])) {
        for (const Hunk& hunk : line_by_line(stretch)) {
            const std::string own = text_of(hunk.ours);
            const auto settled = hunk.settled();
            if (auto text = settled ? text_of(*settled) : with_their_additions(hunk); !text) {
                changes.clashes.push_back(offset);
            } else if (*text != own) {
                changes.replacements.push_back({offset, own.size(), std::move(*text)});
            }
            offset += own.size();
        }
    }
    return changes;
}

MarkedText merge_lines(std::optional<std::string_view> base, std::string_view ours, std::string_view theirs,
                       std::size_t marker_size) {
    // A document has the text of a UTF-16 file as UTF-8, and any other as it is.
    const auto open = [](std::string_view bytes) { return ini::Document(Source{.bytes = bytes}); };
    const std::array texts{open(base.value_or(ours)), open(ours), open(theirs)};
    const std::array lines{whole_lines(texts[0].source().bytes), whole_lines(texts[1].source().bytes),
                           whole_lines(texts[2].source().bytes)};
    const std::string_view line_end = has_crlf_lines(texts[1].source().bytes) ? "\r\n" : "\n";
    MarkedText merged;
    const auto mark = [&](char sign, std::string_view label) {
        merged.text += merged.text.empty() || merged.text.ends_with('\n') ? "" : line_end;
        merged.text.append(marker_size, sign).append(label).append(line_end);
    };
    for (const Hunk& hunk : three_way_hunks(lines[0], lines[1], lines[2])) {
        if (const auto settled = hunk.settled();
            base ? settled.has_value() : std::ranges::equal(hunk.ours, hunk.theirs)) {
            merged.text += text_of(settled.value_or(hunk.ours));
            continue;
        }
        ++merged.conflicts;
        mark('<', " ours");
        merged.text += text_of(hunk.ours);
        mark('=', "");
        merged.text += text_of(hunk.theirs);
        mark('>', " theirs");
    }
    merged.text = ini::stored_bytes(merged.text, texts[1].storage());
    return merged;
}

std::string with_line_ends_of(std::string_view model, std::string_view text) {
    const bool wants_crlf = has_crlf_lines(model);
    if (wants_crlf == has_crlf_lines(text) || text.find('\0') != std::string_view::npos) {
        return std::string(text);
    }
    std::string changed;
    for (const char c : text) {
        if (c == '\n' && changed.ends_with('\r')) {
            changed.pop_back();
        }
        changed.append(c == '\n' && wants_crlf ? "\r" : "").push_back(c);
    }
    return changed;
}

} // namespace formats
