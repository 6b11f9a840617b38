#include "verbs/merge/lines.hpp"

#include "base/text/sequences.hpp"
#include "codecs/ini/document.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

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

} // namespace

LineChanges their_line_changes(std::string_view base, std::string_view ours, std::string_view theirs) {
    const std::array lines{whole_lines(base), whole_lines(ours), whole_lines(theirs)};
    LineChanges changes;
    std::size_t offset = 0;
    for (const Hunk& stretch : three_way_hunks(lines[0], lines[1], lines[2])) {
        for (const Hunk& hunk : line_by_line(stretch)) {
            const std::size_t length = text_of(hunk.ours).size();
            if (const auto settled = hunk.settled(); !settled) {
                changes.clashes.push_back(offset);
            } else if (!std::ranges::equal(*settled, hunk.ours)) {
                changes.replacements.push_back({offset, length, text_of(*settled)});
            }
            offset += length;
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
