#pragma once

#include "codecs/zengin/read/document.hpp"

#include <array>
#include <utility>
#include <vector>

namespace formats::zengin {

Document read_ascii(const Source& source, const ParsedHeader& header, const Layouts& layouts);
Document read_bin_safe(const Source& source, const ParsedHeader& header, const Layouts& layouts);
Document read_binary(const Source& source, const ParsedHeader& header, const Layouts& layouts);

/// What the three readers share: it fills a Document's arrays. Views must point into the file.
class DocumentBuilder {
public:
    /// How far the building has come.
    struct Mark {
        std::size_t slots = 0;
        std::size_t objects = 0;
        std::size_t read_faults = 0;
    };

    /// Room is set aside for one slot in every `bytes_per_slot` of the file.
    DocumentBuilder(const Source& source, const ParsedHeader& header, const Layouts& layouts,
                    std::size_t bytes_per_slot);

    [[nodiscard]] Document& document() { return document_; }
    [[nodiscard]] std::uint32_t offset_of(std::string_view part) const {
        return static_cast<std::uint32_t>(part.data() - source_.bytes.data());
    }
    [[nodiscard]] std::size_t depth() const { return open_.size() - 1; }
    [[nodiscard]] ObjectSlot& innermost() { return document_.objects[open_.back()]; }
    /// The offset of the innermost object's head.
    [[nodiscard]] std::uint32_t innermost_offset();

    void add_value(std::uint32_t key_offset, std::size_t key_size, Type type, std::string_view value) {
        // Made in place: copying a slot that has just been written stalls the processor.
        document_.slots.emplace_back() = {key_offset, offset_of(value),
                                          static_cast<std::uint32_t>(value.size()),
                                          static_cast<std::uint16_t>(key_size), type};
    }
    void add_opaque(std::string_view bytes);
    /// The compiled mesh at `offset`, if one is there, up to the `[]` that `is_end` recognises.
    /// Returns its size.
    std::size_t add_mesh(std::size_t offset, bool (*is_end)(std::string_view rest));
    void add_oddity(ReadFault::Kind kind, std::string_view part);

    void open(std::size_t offset, const ObjectHead& head);
    /// For the encodings that spell an object's head as text.
    ObjectHead open(std::string_view head_text);
    void close();

    [[nodiscard]] Mark mark() const;
    void roll_back(const Mark& mark);

    /// Fails if an object is still open at `end`, and resolves the references.
    Document finish(std::size_t end);
    [[noreturn]] void fail(std::size_t offset, std::string message) const;

private:
    [[nodiscard]] bool is_packed(const ObjectSlot& object) const;
    const ClassLayout* layout_of(std::string_view chain);
    void resolve_references();

    const Source& source_;
    const Layouts& layouts_;
    Document document_;
    std::vector<std::uint32_t> open_;
    /// The latest chain of each length, since a file has few and repeats them.
    std::array<std::pair<std::string_view, const ClassLayout*>, 64> recent_chains_{};
    bool has_unicode_reference_ = false;
};

} // namespace formats::zengin
