#include "base/io/source.hpp"

#include "base/text/byte_scan.hpp"

#include <algorithm>

namespace formats {
namespace {

// An offset for every line would add a seventh to the memory that a world takes.
constexpr std::size_t line_block_size = 512;

std::size_t start_of_line(std::string_view bytes, const std::vector<std::uint32_t>& block_lines,
                          std::uint32_t number) {
    if (number == 1) {
        return 0;
    }
    const auto block = std::ranges::lower_bound(block_lines, number) - 1;
    std::size_t offset = static_cast<std::size_t>(block - block_lines.begin()) * line_block_size;
    for (std::uint32_t line = *block; line < number; ++line) {
        offset = find_byte(bytes, offset, bytes.size(), '\n') + 1;
    }
    return offset;
}

} // namespace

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
            .line = static_cast<std::uint32_t>(count_byte(before, '\n') + 1),
            .column = static_cast<std::uint32_t>(before.size() - line_start + 1),
            .length = static_cast<std::uint32_t>(length)};
}

LineIndex::LineIndex(Source source) : source_(std::move(source)), block_lines_{1} {
    block_lines_.reserve((source_.bytes.size() / line_block_size) + 2);
    for (std::size_t offset = 0; offset < source_.bytes.size(); offset += line_block_size) {
        const std::size_t breaks = count_byte(source_.bytes.substr(offset, line_block_size), '\n');
        block_lines_.push_back(block_lines_.back() + static_cast<std::uint32_t>(breaks));
    }
}

Place LineIndex::place(std::size_t offset, std::size_t length) const {
    const std::size_t block = std::min(offset, source_.bytes.size()) / line_block_size;
    const std::size_t block_start = block * line_block_size;
    const std::string_view before = source_.bytes.substr(block_start, offset - block_start);
    const auto line = static_cast<std::uint32_t>(block_lines_[block] + count_byte(before, '\n'));
    const std::size_t line_start = line == block_lines_[block]
                                       ? start_of_line(source_.bytes, block_lines_, line)
                                       : block_start + before.rfind('\n') + 1;
    return {.file = source_.path,
            .line = line,
            .column = static_cast<std::uint32_t>(offset - line_start + 1),
            .length = static_cast<std::uint32_t>(length)};
}

std::string_view LineIndex::line(std::uint32_t number) const {
    if (number == 0 || number > block_lines_.back()) {
        return {};
    }
    std::string_view text = source_.bytes.substr(start_of_line(source_.bytes, block_lines_, number));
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
    std::size_t size = bytes.size();
    for (const Replacement& replacement : replacements) {
        size += replacement.bytes.size();
    }
    result.reserve(size);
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
