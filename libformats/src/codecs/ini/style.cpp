#include "codecs/ini/style.hpp"

#include "codecs/ini/line.hpp"

#include <map>

namespace formats::ini {
namespace {

template <class T> T most_common(const std::map<T, std::size_t>& counts, T usual) {
    const auto found = counts.find(usual);
    std::size_t most = found == counts.end() ? 0 : found->second;
    for (const auto& [candidate, count] : counts) {
        if (count > most) {
            usual = candidate;
            most = count;
        }
    }
    return usual;
}

} // namespace

Style detect_style(const Document& document) {
    std::map<std::string_view, std::size_t> line_ends;
    std::map<std::string_view, std::size_t> indents;
    std::map<std::string_view, std::size_t> equal_signs;
    std::map<std::size_t, std::size_t> gaps;
    std::size_t blank_lines = 0;
    bool is_in_section = false;
    for (std::string_view rest = document.body(); !rest.empty();) {
        const std::string_view text = take_line(rest);
        if (!between(text, rest).empty()) {
            ++line_ends[text.ends_with('\r') ? "\r\n" : "\n"];
        }
        const Line line = split_line(text);
        if (line.kind == LineKind::blank) {
            ++blank_lines;
        } else if (line.kind == LineKind::header) {
            gaps[blank_lines] += is_in_section ? 1 : 0;
            is_in_section = true;
            blank_lines = 0;
        } else if (line.kind == LineKind::assignment && !line.value.empty()) {
            ++indents[between(text.substr(0, 0), line.name)];
            ++equal_signs[between(line.name, line.value)];
            blank_lines = 0;
        }
    }
    const Style usual;
    return {.line_end = most_common(line_ends, usual.line_end),
            .indent = most_common(indents, usual.indent),
            .equals = most_common(equal_signs, usual.equals),
            .section_gap = std::min(most_common(gaps, usual.section_gap), max_section_gap)};
}

} // namespace formats::ini
