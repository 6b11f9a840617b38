#pragma once

#include "codecs/quake/document.hpp"

#include <string>

namespace formats::quake {

/// `"key" "value"`.
std::string pair_text(std::string_view key, std::string_view value);
/// Whether `pair_text` on a line of its own reads back as that key and value.
bool is_writable(std::string_view key, std::string_view value, FileType type);

/// The range with its indent and its line end, if nothing else is on its lines.
Range whole_lines(std::string_view text, Range range);

/// The text of one entity while it is being changed. What is not changed keeps its bytes.
/// A change that the format cannot hold throws an Error.
class DocumentDraft {
public:
    DocumentDraft(std::string text, FileType type, std::string_view line_end);

    [[nodiscard]] std::string_view text() const { return document_.source.bytes; }
    [[nodiscard]] std::vector<std::string> keys() const;
    [[nodiscard]] std::optional<std::string> get(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> brushes() const;

    void set(std::string_view key, std::string_view value);
    void unset(std::string_view key);
    void set_brushes(const std::vector<std::string>& brushes);

private:
    [[nodiscard]] const Entity& entity() const { return document_.entities.front(); }
    [[nodiscard]] Replacement removal(std::size_t begin, std::size_t end) const;
    [[nodiscard]] Replacement line_after(std::size_t offset, std::string_view line) const;
    void change(std::vector<Replacement> edits);

    Document document_;
    std::string_view line_end_;
};

} // namespace formats::quake
