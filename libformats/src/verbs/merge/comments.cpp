#include "verbs/merge/comments.hpp"

#include "base/text.hpp"
#include "verbs/merge/lists.hpp"
#include "workspace/records.hpp"

#include <algorithm>

namespace formats {
namespace {

bool has_crlf_lines(std::string_view text) {
    return 2 * std::ranges::count(text, '\r') > std::ranges::count(text, '\n');
}

/// A side that changed every line end would otherwise have changed every line.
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

/// Finds the changes of lines that do no harm: all of them, or else those of each half.
class HarmlessLines {
public:
    HarmlessLines(const MergeDraft& merged, std::vector<Replacement> offered)
        : merged_(merged), repeats_(merged.view().repeats()), offered_(std::move(offered)) {}

    std::string text() {
        try_to_take(offered_);
        return replace_ranges(merged_.bytes(), taken_);
    }

private:
    /// Half of a moved line or section would leave it there twice, with the old value too.
    [[nodiscard]] bool is_harmless() const {
        try {
            const auto trial = merged_.with_bytes(replace_ranges(merged_.bytes(), taken_));
            return std::ranges::includes(repeats_, trial->view().repeats()) &&
                   compare_views(merged_.view(), trial->view(), 0).empty();
        } catch (const Error&) {
            return false;
        }
    }

    /// At the widest gap near the middle, since changes that belong together lie close.
    static std::size_t middle_of(std::span<const Replacement> lines) {
        const auto gap_before = [&](std::size_t i) {
            return lines[i].offset - lines[i - 1].offset - lines[i - 1].length;
        };
        std::size_t middle = lines.size() / 2;
        for (std::size_t i = (lines.size() / 4) + 1; i < lines.size() - (lines.size() / 4); ++i) {
            middle = gap_before(i) > gap_before(middle) ? i : middle;
        }
        return middle;
    }

    void try_to_take(std::span<const Replacement> lines) {
        if (lines.empty() || tries_left_-- <= 0) {
            return;
        }
        taken_.insert(taken_.end(), lines.begin(), lines.end());
        if (is_harmless()) {
            return;
        }
        taken_.resize(taken_.size() - lines.size());
        if (lines.size() > 1) {
            const std::size_t middle = middle_of(lines);
            try_to_take(lines.first(middle));
            try_to_take(lines.subspan(middle));
        }
    }

    const MergeDraft& merged_;
    std::multiset<std::string> repeats_;
    std::vector<Replacement> offered_;
    std::vector<Replacement> taken_;
    int tries_left_ = 100; ///< Each reads the whole file.
};

std::set<std::string> comments_in(std::string_view text, std::string_view mark) {
    std::set<std::string> comments;
    const Source unicode = as_utf8(make_source("", std::string(text)));
    for (const std::string_view line : split(unicode.bytes, '\n')) {
        if (const std::size_t start = line.find(mark); start != std::string_view::npos) {
            comments.emplace(trim(line.substr(start)));
        }
    }
    return comments;
}

} // namespace

std::string with_their_comments(const MergeDraft& merged, std::string_view bare, std::string_view theirs,
                                Notices& notices) {
    const std::string_view ours = merged.bytes();
    std::string text = HarmlessLines(merged, merge_lines(with_line_ends_of(ours, bare), ours,
                                                         with_line_ends_of(ours, theirs)))
                           .text();
    const std::string_view mark = merged.input().format->comment;
    std::set<std::string> known = comments_in(bare, mark);
    known.merge(comments_in(text, mark));
    for (const std::string& comment : comments_in(theirs, mark)) {
        if (!known.contains(comment)) {
            notices.add("both sides changed the lines around this comment of theirs, so it was left out: " +
                        in_quotes(comment));
        }
    }
    return text;
}

} // namespace formats
