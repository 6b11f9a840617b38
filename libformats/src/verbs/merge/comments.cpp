#include "verbs/merge/comments.hpp"

#include "base/text/text.hpp"
#include "verbs/merge/lines.hpp"
#include "workspace/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace formats {
namespace {

/// Finds the changes of lines that do no harm: all of them, or else those of each half.
class HarmlessLines {
public:
    HarmlessLines(const MergeDraft& merged, const WantedArrangements& wanted)
        : merged_(merged), wanted_(wanted) {}

    std::vector<Replacement> among(std::span<const Replacement> offered) {
        // Comments and spacing are nearly always harmless, so they need not wait for moved lines to be sorted
        // out.
        std::array<std::vector<Replacement>, 2> groups;
        for (const Replacement& each : offered) {
            const bool moves_lines =
                bare(merged_.bytes().substr(each.offset, each.length)) != bare(each.bytes);
            groups.at(moves_lines ? 1 : 0).push_back(each);
        }
        for (const std::vector<Replacement>& group : groups) {
            // Each try reads the whole file.
            constexpr std::size_t bytes_to_read = 1 << 20;
            tries_left_ = static_cast<int>(
                std::clamp<std::size_t>(bytes_to_read / (merged_.bytes().size() + 1), 1, 100));
            try_to_take(group);
        }
        std::ranges::stable_sort(taken_, {}, &Replacement::offset);
        return taken_;
    }

private:
    /// Without comments and blanks.
    [[nodiscard]] std::string bare(std::string_view text) const {
        std::string kept;
        for (const std::string_view line : split(text, '\n')) {
            std::ranges::remove_copy_if(line.substr(0, line.find(merged_.input().format->comment)),
                                        std::back_inserter(kept), is_blank);
        }
        return kept;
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
        if (means_the_same(merged_, replace_ranges(merged_.bytes(), taken_), wanted_)) {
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
    const WantedArrangements& wanted_;
    std::vector<Replacement> taken_;
    int tries_left_ = 0;
};

std::map<std::string, int> comments_in(std::string_view text, std::string_view mark) {
    std::map<std::string, int> comments;
    const Source unicode = as_utf8(Source{.bytes = text});
    for (const std::string_view line : split(unicode.bytes, '\n')) {
        if (const std::size_t start = line.find(mark); start != std::string_view::npos) {
            ++comments[std::string(trim(line.substr(start)))];
        }
    }
    return comments;
}

} // namespace

bool means_the_same(const MergeDraft& merged, std::string bytes, const WantedArrangements& wanted) {
    try {
        const auto trial = merged.with_bytes(std::move(bytes));
        // Half of a moved line or section would leave it there twice, with the old value too.
        return wanted.is_no_worse(trial->view(), merged.view()) &&
               compare_views(merged.view(), trial->view(), 0).empty();
    } catch (const Error&) {
        return false;
    }
}

LaidOut with_their_layout(const MergeDraft& merged, std::string_view bare, std::string_view theirs,
                          const WantedArrangements& wanted) {
    const std::string_view ours = merged.bytes();
    LineChanges changes =
        their_line_changes(with_line_ends_of(ours, bare), ours, with_line_ends_of(ours, theirs));
    const std::vector<Replacement> taken = HarmlessLines(merged, wanted).among(changes.replacements);
    for (const Replacement& offered : changes.replacements) {
        if (!std::ranges::binary_search(taken, offered.offset, {}, &Replacement::offset)) {
            changes.clashes.push_back(offered.offset);
        }
    }
    std::ranges::sort(changes.clashes);
    LaidOut result{replace_ranges(ours, taken)};
    const LineIndex lines(Source{.bytes = result.text});
    auto before = taken.begin();
    std::size_t growth = 0; // Wraps round where the text has shrunk.
    for (const std::size_t offset : changes.clashes) {
        for (; before != taken.end() && before->offset < offset; ++before) {
            growth += before->bytes.size() - before->length;
        }
        result.lines_left_out.push_back(lines.place(offset + growth).line);
    }
    return result;
}

std::vector<std::string> comments_left_out(const Versions& versions, std::string_view result) {
    const std::string_view mark = versions.ours.input().format->comment;
    auto in_base = comments_in(versions.base.bytes(), mark);
    auto ours = comments_in(versions.ours.bytes(), mark);
    auto theirs = comments_in(versions.theirs.bytes(), mark);
    auto kept = comments_in(result, mark);
    auto all = ours;
    all.insert(theirs.begin(), theirs.end());
    std::vector<std::string> left_out;
    for (const auto& [comment, count] : all) {
        const int wanted =
            ours[comment] == theirs[comment] ? count : ours[comment] + theirs[comment] - in_base[comment];
        if (kept[comment] < wanted) {
            left_out.push_back(
                fmt::format("both sides changed the lines around this comment of {}, so it was left out: {}",
                            theirs[comment] > in_base[comment] ? "theirs" : "ours", in_quotes(comment)));
        }
    }
    return left_out;
}

} // namespace formats
