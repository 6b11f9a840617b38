#include "verbs/validate/suppressions.hpp"

#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "verbs/registry.hpp"

#include <fmt/format.h>
#include <set>

namespace formats {
namespace {

constexpr std::string_view marker = "modfile:";
constexpr std::uint32_t whole_file = 0;

/// Pairs of line and check.
using Allowances = std::set<std::pair<std::uint32_t, std::string>>;

std::uint32_t line_meant(const LineIndex& lines, std::uint32_t line, std::string_view comment) {
    while (trim(lines.line(line)).starts_with(comment)) {
        ++line;
    }
    return line;
}

/// `text` is what follows the marker. Words after `--` are the author's reason.
void add_allowances(Allowances& allowed, std::string_view text, const Place& place, std::uint32_t line,
                    Notices& notices) {
    const std::vector<std::string_view> words = split_words(text.substr(0, text.find("--")), " \t,");
    if (words.size() < 2 || !has_word("allow allow-file", words.front())) {
        notices.add(
            fmt::format("{}: expected 'modfile: allow CHECK' or 'modfile: allow-file CHECK', found {}",
                        to_string(place), in_quotes(trim(text))));
        return;
    }
    for (const std::string_view word : std::span(words).subspan(1)) {
        if (find_check(to_lower(word)) == nullptr) {
            notices.add(fmt::format("{}: {}", to_string(place), unknown_name("check", word, check_names())));
        }
        allowed.emplace(equal_any_case(words.front(), "allow") ? line : whole_file, to_lower(word));
    }
}

Allowances read_allowances(Workspace& workspace, const std::string& path) {
    const Format* format = workspace.kind(path) == FileKind::file ? workspace.detect(path) : nullptr;
    if (format == nullptr || format->comment.empty()) {
        return {};
    }
    const Source source = workspace.read(path);
    std::size_t offset = source.bytes.find(marker);
    if (offset == std::string_view::npos) {
        return {};
    }
    const LineIndex lines(source);
    Allowances allowed;
    for (; offset != std::string_view::npos; offset = source.bytes.find(marker, offset + 1)) {
        const Place place = lines.place(offset);
        const std::string_view line = lines.line(place.line);
        if (line.find(format->comment) < place.column) {
            add_allowances(allowed, line.substr(place.column - 1 + marker.size()), place,
                           line_meant(lines, place.line, format->comment), workspace.notices());
        }
    }
    return allowed;
}

} // namespace

std::size_t remove_suppressed(Workspace& workspace, std::vector<Finding>& findings) {
    std::map<std::string, Allowances> by_file;
    return std::erase_if(findings, [&](const Finding& finding) {
        const Place& place = finding.place;
        if (place.line == 0) {
            return false;
        }
        if (!by_file.contains(place.file)) {
            by_file[place.file] = read_allowances(workspace, place.file);
        }
        const Allowances& allowed = by_file.at(place.file);
        return allowed.contains({place.line, finding.check}) || allowed.contains({whole_file, finding.check});
    });
}

} // namespace formats
