#pragma once

#include "base/io/source.hpp"
#include "base/text/code_page.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace formats {
class Notices;
} // namespace formats

namespace formats::ini {

/// Bytes of a document's text.
struct Range {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

/// A `Key=Value` line, trimmed and without its comment.
struct Entry {
    Range key;
    Range value;
};

/// A header and the entries below it. A name may head several blocks.
struct Block {
    Range name;
    std::uint32_t first_entry = 0;
    std::uint32_t entry_count = 0;
};

/// No engine reads UTF-16, but editors save it, so we do.
enum class Storage : std::uint8_t { bytes, utf16_little_endian, utf16_big_endian };

/// A Westwood INI file as written. It keeps the whole text, so any bytes at all make a document.
class Document {
public:
    explicit Document(Source source);

    /// The file's own bytes, or for UTF-16 the same as UTF-8. Ranges count from its start.
    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] Storage storage() const { return storage_; }
    [[nodiscard]] bool has_utf8_bom() const;
    /// The text after any byte order mark.
    [[nodiscard]] std::string_view body() const;
    /// That of `source()`. Unless it is stated, each call detects it anew.
    [[nodiscard]] CodePage code_page(std::optional<CodePage> stated) const;

    [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }
    /// Those with an empty value and those above the first header too.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] std::span<const Entry> entries(const Block& block) const {
        return std::span(entries_).subspan(block.first_entry, block.entry_count);
    }
    /// The lines that are no header, entry or comment, without their comments.
    [[nodiscard]] const std::vector<Range>& ignored_lines() const { return ignored_lines_; }

    [[nodiscard]] std::string_view text(Range range) const {
        return {source_.bytes.data() + range.offset, range.size};
    }
    /// Of a view into the text.
    [[nodiscard]] Range range_of(std::string_view part) const {
        return {static_cast<std::uint32_t>(part.data() - source_.bytes.data()),
                static_cast<std::uint32_t>(part.size())};
    }
    /// The line that holds an offset, without its LF.
    [[nodiscard]] std::string_view line_at(std::uint32_t offset) const;
    /// The block that holds an offset; null above the first header.
    [[nodiscard]] const Block* block_at(std::uint32_t offset) const;
    /// The first block of exactly this name, or null.
    [[nodiscard]] const Block* find_block(std::string_view name) const;

private:
    void parse();

    Source source_;
    Storage storage_ = Storage::bytes;
    std::vector<Block> blocks_;
    std::vector<Entry> entries_;
    std::vector<Range> ignored_lines_;
};

/// Throws an Error for a file that holds binary data. Zeros at the very end are only padding.
/// Lines that end in CR alone get a notice, since no result would show why it lacks them.
void check_text(const Document& document, Notices& notices);

/// Whether the first line, as the engine reads it, is several that end in CR alone.
bool ends_lines_in_cr(const Document& document);

/// A document's text as the bytes of a file.
std::string stored_bytes(std::string_view text, Storage storage);

} // namespace formats::ini
