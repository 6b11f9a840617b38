#pragma once

#include "base/text/code_page.hpp"
#include "codecs/zengin/read/document.hpp"

#include <array>
#include <deque>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// An archive in a form that can be changed. Edits, JSON and re-encoding all go through it.
namespace formats::zengin {

class ParsedArchive;
struct Node;

/// A value or a nested object. Items that share an object point to one Node: the first in the file
/// defines it, and the others become references.
struct Item {
    std::string_view key;
    StoredValue value;
    Node* node = nullptr;               ///< Null for a value, and for a null object.
    const FieldLayout* field = nullptr; ///< Null when the class has no field of this key and type.
    const Quirks* quirks = nullptr;

    [[nodiscard]] bool is_object() const { return value.type == Type::object; }
};

struct Node {
    /// A `reference` or `null` is one that can only be written as it was: its index is literal.
    ObjectKind kind = ObjectKind::definition;
    std::string_view chain;
    const ClassLayout* layout = nullptr;
    std::vector<Item> items; ///< Unpacked, even when it `is_packed`.

    std::uint32_t number = 0;           ///< Its position in the tree's nodes.
    std::optional<std::uint32_t> index; ///< As it was read.
    std::uint16_t version = 0;
    bool is_packed = false;
    /// Flags of `dataRaw` that the fields do not imply, when they are not the usual ones.
    std::optional<std::uint8_t> spare_flags;
    bool fits_layout = false; ///< It has exactly the fields of its layout, in order.
    bool is_shared = false;   ///< As it was read.

    /// The first value, or the first object, with a key; null when there is none.
    [[nodiscard]] Item* find(std::string_view key, bool is_object = false);
    [[nodiscard]] const Item* find(std::string_view key, bool is_object = false) const;
    /// An absent value is an empty string.
    [[nodiscard]] StoredValue value(std::string_view key) const;
    [[nodiscard]] bool is_opaque() const { return items.size() == 1 && items[0].value.type == Type::opaque; }
};

/// Indices or a header count that are not the engine's. They stay while the objects do.
struct Numbering {
    std::uint32_t stated = 0;
    std::uint32_t defined = 0;
    std::uint32_t distinct = 0; ///< Of the indices.
    /// Opaque bytes may hold objects and references, so no index can ever change.
    bool is_fixed = false;
};

class Tree {
public:
    Tree(std::string file, std::shared_ptr<const Layouts> class_layouts);

    std::string path;
    std::shared_ptr<const Layouts> layouts;
    Header header;
    Game game = Game::gothic2;
    CodePage code_page = CodePage::cp1252;
    FloatStyle float_style = FloatStyle::general;
    std::string_view newline = "\n";

    // What a regular file does not have.
    std::string_view header_spelling;
    std::optional<Numbering> numbering;
    std::uint32_t stated_version = bin_safe_version;
    BinSafeKeys key_table;
    std::optional<std::string_view> tail;

    [[nodiscard]] Dialect dialect() const { return {game, header.encoding, header.is_save}; }
    /// Holds the top-level items.
    [[nodiscard]] Node& root() { return nodes_.front(); }
    [[nodiscard]] const Node& root() const { return nodes_.front(); }
    /// Also those that are no longer in use.
    [[nodiscard]] std::deque<Node>& nodes() { return nodes_; }
    [[nodiscard]] const std::deque<Node>& nodes() const { return nodes_; }
    [[nodiscard]] std::size_t node_count() const { return nodes_.size(); }

    Node& add_node(ObjectKind kind);
    /// With no fields yet.
    Node& add_object(const ClassLayout& layout);
    /// These copy into memory that lasts as long as the tree.
    std::string_view keep(std::string_view bytes);
    const Quirks* keep(const Quirks& quirks);
    StoredValue whole_number(Type type, std::int32_t number);
    StoredValue floats(Type type, std::span<const float> numbers);
    StoredValue bytes(Type type, std::string_view content) { return {keep(content), type, Form::binary}; }

    /// A value in the spelling that the file had for it, as far as that still says the same.
    StoredValue respelled(const StoredValue& value, std::string_view old_spelling);
    [[nodiscard]] std::uint8_t spare_flags(const Node& node) const;

    [[noreturn]] void fail(std::string message) const;

private:
    std::deque<Node> nodes_;
    std::deque<Quirks> quirks_;
    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory_;
};

/// The tree points into the archive, which must outlive it.
Tree make_tree(const ParsedArchive& archive);

/// Empty unless it is a definition.
std::string_view class_of(const Node* node);
inline constexpr std::array<std::string_view, 5> name_keys{"vobName", "wpName", "blockName", "presetName",
                                                           "name"};
/// The key of the field that names a node; empty when it has none.
std::string_view name_key(const Node& node);
/// "zCMover 'GATE'", for messages.
std::string describe(const Tree& tree, const Node& node);

inline Item object_item(std::string_view name, Node* node) {
    return {name, {.type = Type::object}, node};
}

/// The engine packs VOBs except in an ASCII world.
constexpr bool packs_by_convention(const Dialect& dialect) {
    return dialect.encoding != Encoding::ascii || dialect.is_save;
}

} // namespace formats::zengin
