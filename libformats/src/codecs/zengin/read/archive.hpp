#pragma once

#include "base/text/code_page.hpp"
#include "codecs/zengin/read/document.hpp"

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats::zengin {

class ParsedArchive;
struct Entry;

/// A handle on an object of a ParsedArchive, which must outlive it. Fields have the same names and types
/// in every encoding, packed or not. A default handle is false, and has no fields.
class Object {
public:
    Object() = default;
    Object(const ParsedArchive& archive, std::uint32_t number) : archive_(&archive), number_(number) {}

    explicit operator bool() const { return archive_ != nullptr; }
    friend bool operator==(const Object&, const Object&) = default;

    /// Its position among all objects of the file.
    [[nodiscard]] std::uint32_t number() const { return number_; }
    [[nodiscard]] const ObjectSlot& slot() const;
    [[nodiscard]] ObjectKind kind() const { return slot().kind; }
    [[nodiscard]] ObjectHead head() const;
    [[nodiscard]] std::string_view chain() const;
    [[nodiscard]] std::string_view class_name() const { return first_of_chain(chain()); }
    /// Whether it is of this class or derives from it.
    [[nodiscard]] bool is_a(std::string_view name) const;
    /// The layout of its class or else of its nearest base; null when we know neither.
    [[nodiscard]] const ClassLayout* layout() const { return slot().layout; }
    [[nodiscard]] bool has_own_layout() const;
    [[nodiscard]] bool is_vob() const { return layout() != nullptr && layout()->is_vob; }
    /// A BINARY object whose content could not be told apart. It has no fields.
    [[nodiscard]] bool is_opaque() const;
    /// Follows a reference. False for a null, and for a reference to nothing.
    [[nodiscard]] Object resolved() const;
    [[nodiscard]] Place place() const;

    /// The first value with this key; false when there is none.
    [[nodiscard]] Entry field(std::string_view key) const;
    /// These give an empty string or 0 for an absent field. Text is in the file's code page.
    [[nodiscard]] std::string_view text(std::string_view key) const;
    [[nodiscard]] std::int32_t integer(std::string_view key) const;
    [[nodiscard]] float real(std::string_view key) const;
    [[nodiscard]] Vec3 vec3(std::string_view key) const;
    /// The name of an enum's value; empty when it has none.
    [[nodiscard]] std::string_view choice(std::string_view key) const;
    /// A bit by its name in the layout: `flag("flags", "startEnabled")`.
    [[nodiscard]] bool flag(std::string_view key, std::string_view bit) const;
    /// Whether its class and all that is inside it have the other's bytes, whatever the objects are numbered.
    /// It may be false for equal objects that refer to others. Both archives must be in one encoding.
    [[nodiscard]] bool has_same_content(const Object& other) const;

    /// The first nested object with this name, resolved.
    [[nodiscard]] Object object(std::string_view name) const;

    /// Replaces the content of `out` with all values and nested objects in order, unpacked.
    void entries(std::vector<Entry>& out) const;
    [[nodiscard]] std::vector<Entry> entries() const;
    /// The same as the file has them, with `dataRaw`.
    void stored_entries(std::vector<Entry>& out) const;

private:
    [[nodiscard]] Entry stored_field(std::string_view key) const;
    std::uint32_t append_unpacked(std::vector<Entry>& out) const;
    void append_stored(std::vector<Entry>& out, std::uint32_t first_slot) const;

    const ParsedArchive* archive_ = nullptr;
    std::uint32_t number_ = 0;
};

/// A value or a nested object.
struct Entry {
    std::string_view key; ///< An object's name.
    StoredValue value;    ///< Only the type, for an object.
    /// Where the value or head lies in the file. What a packed VOB leaves out lies at its `dataRaw`.
    std::uint32_t offset = 0;
    Object object; ///< Not resolved. False for a value, and for an object left out.

    explicit operator bool() const { return offset != 0; }
    [[nodiscard]] bool is_object() const { return value.type == Type::object; }
};

struct ReadOptions {
    std::shared_ptr<const Layouts> layouts = built_in_layouts();
    std::optional<Game> game;
    std::optional<CodePage> code_page;
};

/// A ZenGin archive in any encoding, read in place. Safe to use from any thread.
class ParsedArchive {
public:
    /// Throws an Error at the spot where the file stops making sense.
    explicit ParsedArchive(Source source, ReadOptions options = {});
    ParsedArchive(const ParsedArchive&) = delete;
    ParsedArchive& operator=(const ParsedArchive&) = delete;

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] const Document& document() const { return document_; }
    [[nodiscard]] const Header& header() const { return document_.header.header; }
    [[nodiscard]] const std::shared_ptr<const Layouts>& layouts() const { return options_.layouts; }

    /// The game that the content shows, if any.
    [[nodiscard]] std::optional<Game> detected_game() const { return document_.game; }
    /// Its game is the one stated, else the one detected, else Gothic II.
    [[nodiscard]] Dialect dialect() const;
    [[nodiscard]] CodePage code_page() const;
    /// Text from the file as UTF-8.
    [[nodiscard]] std::string decoded(std::string_view bytes) const;

    /// Holds the top-level entries.
    [[nodiscard]] Object root() const { return {*this, 0}; }
    [[nodiscard]] Entry entry_at(std::uint32_t slot) const;
    [[nodiscard]] std::string_view key_of(const Slot& slot) const;

    /// A line and column in ASCII, else an offset.
    [[nodiscard]] Place place(std::size_t offset, std::size_t length = 0) const;
    /// Marks the value.
    [[nodiscard]] Place place(const Entry& entry) const;

private:
    Source source_;
    ReadOptions options_;
    Document document_;

    mutable std::once_flag code_page_once_;
    mutable CodePage code_page_ = CodePage::cp1252;
    mutable std::once_flag lines_once_;
    mutable std::optional<LineIndex> lines_;
};

inline std::string_view ParsedArchive::key_of(const Slot& slot) const {
    const bool is_in_file =
        slot.type == Type::object || (header().encoding != Encoding::binary && slot.type != Type::opaque);
    return {(is_in_file ? source_.bytes.data() : document_.layout_keys.data()) + slot.key_offset,
            slot.key_size};
}

inline Entry ParsedArchive::entry_at(std::uint32_t slot) const {
    const Slot& stored = document_.slots[slot];
    if (stored.type == Type::object) {
        return {key_of(stored), {.type = Type::object}, stored.offset, Object(*this, stored.size)};
    }
    const bool is_text = header().encoding == Encoding::ascii && stored.type != Type::opaque;
    const std::string_view bytes(source_.bytes.data() + stored.offset, stored.size);
    return {key_of(stored), {bytes, stored.type, is_text ? Form::text : Form::binary}, stored.offset};
}

inline const ObjectSlot& Object::slot() const {
    static constexpr ObjectSlot nothing{.kind = ObjectKind::null};
    return archive_ == nullptr ? nothing : archive_->document().objects[number_];
}

} // namespace formats::zengin
