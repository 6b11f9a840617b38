#include "base/source.hpp"

#include <algorithm>

namespace formats {

Source make_source(std::string path, std::string bytes) {
    auto owner = std::make_shared<const std::string>(std::move(bytes));
    const std::string_view view = *owner;
    return {std::move(path), view, std::move(owner)};
}

Place binary_place(std::string_view path, std::uint64_t offset) {
    return {.file = std::string(path), .offset = offset};
}

Place text_place(const Source& source, std::size_t offset, std::size_t length) {
    const std::string_view before = source.bytes.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;
    return {.file = source.path,
            .line = static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
            .column = static_cast<std::uint32_t>(before.size() - line_start + 1),
            .length = static_cast<std::uint32_t>(length)};
}

LineIndex::LineIndex(Source source) : source_(std::move(source)), starts_{0} {
    const std::string_view bytes = source_.bytes;
    for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n', end + 1)) {
        starts_.push_back(static_cast<std::uint32_t>(end + 1));
    }
}

Place LineIndex::place(std::size_t offset, std::size_t length) const {
    const auto next = std::ranges::upper_bound(starts_, offset);
    return {.file = source_.path,
            .line = static_cast<std::uint32_t>(next - starts_.begin()),
            .column = static_cast<std::uint32_t>(offset - *(next - 1) + 1),
            .length = static_cast<std::uint32_t>(length)};
}

std::string_view LineIndex::line(std::uint32_t number) const {
    if (number == 0 || number > starts_.size()) {
        return {};
    }
    std::string_view text = source_.bytes.substr(starts_[number - 1]);
    text = text.substr(0, text.find('\n'));
    while (text.ends_with('\r')) {
        text.remove_suffix(1);
    }
    return text;
}

std::string replace_ranges(std::string_view bytes, std::vector<Replacement> replacements) {
    // An insertion goes in front of a range that is replaced at the same offset.
    std::ranges::stable_sort(replacements, {}, [](const Replacement& replacement) {
        return std::pair(replacement.offset, replacement.length != 0);
    });
    std::string result;
    result.reserve(bytes.size());
    std::size_t copied = 0;
    for (const Replacement& replacement : replacements) {
        if (replacement.offset < copied || replacement.offset + replacement.length > bytes.size()) {
            throw Error("two changes touch the same text at byte " + std::to_string(replacement.offset) +
                        "; make them one after the other");
        }
        result += bytes.substr(copied, replacement.offset - copied);
        result += replacement.bytes;
        copied = replacement.offset + replacement.length;
    }
    result += bytes.substr(copied);
    return result;
}

} // namespace formats
