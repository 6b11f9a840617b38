#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "codecs/zengin/packed_vob.hpp"
#include "codecs/zengin/read/archive.hpp"
#include "codecs/zengin/tree/arrange.hpp"
#include "codecs/zengin/tree/tree.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::zengin {
namespace {

FloatStyle detect_float_style(const Archive& archive) {
    constexpr int voters = 200;
    int votes = 0;
    int fixed_votes = 0;
    for (const Slot& slot : archive.document().slots) {
        if (votes == voters) {
            break;
        }
        if (slot.type == Type::real || slot.type == Type::vec3 || slot.type == Type::raw_floats) {
            const std::string_view text = archive.source().bytes.substr(slot.offset, slot.size);
            Sink fixed;
            write_float(fixed, leading_float(text).value, FloatStyle::fixed);
            ++votes;
            fixed_votes += text.starts_with(fixed.take()) ? 1 : 0;
        }
    }
    return 2 * fixed_votes > votes ? FloatStyle::fixed : FloatStyle::general;
}

std::optional<Numbering> irregular_numbering(const Document& document) {
    Numbering numbering{document.stated_count, static_cast<std::uint32_t>(document.definitions.size())};
    numbering.is_fixed =
        std::any_of(document.read_faults.begin(), document.read_faults.end(),
                    [](const ReadFault& fault) { return fault.kind == ReadFault::Kind::opaque_object; });
    std::uint32_t expected = 0;
    const bool is_in_order =
        std::all_of(document.definitions.begin(), document.definitions.end(),
                    [&](std::uint32_t number) { return document.objects[number].index == expected++; });
    if (is_in_order && numbering.stated == numbering.defined && !numbering.is_fixed) {
        return std::nullopt;
    }
    std::unordered_set<std::uint32_t> indices;
    for (const std::uint32_t number : document.definitions) {
        indices.insert(document.objects[number].index);
    }
    numbering.distinct = static_cast<std::uint32_t>(indices.size());
    return numbering;
}

/// As much of the key table as writing the entries would not give again.
BinSafeKeys irregular_keys(const Archive& archive, const Tree& tree) {
    const BinSafeKeys& table = archive.document().key_table;
    std::unordered_map<std::string_view, std::size_t> numbers;
    for (const std::string_view key : table.keys) {
        if (!numbers.emplace(key, numbers.size()).second) {
            tree.fail(fmt::format("expected each key once in the key table, found {} twice", in_quotes(key)));
        }
    }
    if (table.rows != engine_rows(table.keys)) {
        return table;
    }
    std::size_t used = 0;
    for (const Slot& slot : archive.document().slots) {
        const std::size_t number =
            slot.type == Type::object || slot.type == Type::opaque ? 0 : numbers[archive.key_of(slot)] + 1;
        if (number > used + 1) {
            return {table.keys};
        }
        used = std::max(used, number);
    }
    return used == table.keys.size() ? BinSafeKeys{} : BinSafeKeys{table.keys};
}

/// Runs `task(first, end)` over the nodes, a few thousand at a time, on all cores.
template <class Task> void for_node_ranges(std::size_t count, Task task) {
    constexpr std::size_t range = 4096;
    parallel_for((count + range - 1) / range,
                 [&](std::size_t index) { task(index * range, std::min((index + 1) * range, count)); });
}

class TreeMaker {
public:
    TreeMaker(const Archive& archive, Tree& tree, std::vector<Node*>& nodes)
        : archive_(archive), document_(archive.document()), tree_(tree), nodes_(nodes) {}

    void make() {
        const auto count = static_cast<std::uint32_t>(document_.objects.size());
        nodes_.assign(count, nullptr);
        nodes_[0] = &tree_.root();
        for (std::uint32_t number = 1; number < count; ++number) {
            nodes_[number] = node_for(Object(archive_, number));
        }
        own_nodes_.emplace_back(archive_.root(), &tree_.root());
        for_node_ranges(own_nodes_.size(), [&](std::size_t first, std::size_t end) {
            std::vector<Entry> entries;
            for (std::size_t i = first; i < end; ++i) {
                fill(own_nodes_[i].first, *own_nodes_[i].second, entries);
            }
        });
        // Only now, since a layout may ask for a field of a nested object.
        for_node_ranges(tree_.node_count(), [&](std::size_t first, std::size_t end) {
            for (std::size_t i = first; i < end; ++i) {
                match_layout(tree_, tree_.nodes()[i]);
            }
        });
    }

private:
    Node* node_for(const Object& object) {
        const ObjectSlot& slot = object.slot();
        const bool is_bare = slot.first_slot == slot.end_slot && slot.version == 0;
        if (slot.kind == ObjectKind::null && is_bare && slot.index == 0) {
            return nullptr;
        }
        if (slot.kind == ObjectKind::reference && is_bare && slot.target != 0) {
            nodes_[slot.target]->is_shared = true;
            return nodes_[slot.target];
        }
        Node& node = tree_.add_node(slot.kind);
        node.chain = object.chain();
        node.layout = slot.layout;
        node.index = slot.index;
        node.version = slot.version;
        if (slot.first_slot != slot.end_slot) {
            own_nodes_.emplace_back(object, &node);
        }
        return &node;
    }

    /// The flags that the unpacked entries do not imply; none when packing them again would not
    /// give the same bytes.
    [[nodiscard]] std::optional<std::uint8_t> spare_flags(const Object& object,
                                                          const std::vector<Entry>& entries) const {
        const StoredValue data = archive_.entry_at(object.slot().first_slot + 1).value;
        if (data.form == Form::text &&
            data.bytes.find_first_not_of("0123456789abcdef") != std::string_view::npos) {
            return std::nullopt;
        }
        const std::uint8_t flags = packed_byte(data, packed_flags_offset);
        std::uint8_t spare = flags;
        auto entry = entries.begin();
        for (const PackedField& field : packed_fields) {
            if (field.storage != PackedField::Storage::after) {
                continue;
            }
            entry = std::find_if(entry, entries.end(), [&](const Entry& each) {
                return each.key == field.key && each.value.type == field.type;
            });
            const bool is_stored = entry->object || entry->value.bytes.data() != nullptr;
            if (is_stored != (((flags >> field.shift) & 1) != 0)) {
                return std::nullopt;
            }
            if (entry->object ? nodes_[entry->object.number()] != nullptr : !entry->value.bytes.empty()) {
                spare &= static_cast<std::uint8_t>(~(1U << field.shift));
            }
        }
        return spare;
    }

    void fill(const Object& object, Node& node, std::vector<Entry>& entries) const {
        object.entries(entries);
        if (object.slot().is_packed) {
            const auto spare = spare_flags(object, entries);
            node.is_packed = spare.has_value();
            if (!spare) {
                object.stored_entries(entries);
            } else if (*spare != tree_.spare_flags(node)) {
                node.spare_flags = spare;
            }
        }
        node.items.reserve(entries.size());
        for (const Entry& entry : entries) {
            const auto quirks = document_.quirks.find(entry.offset);
            node.items.emplace_back() = {entry.key, entry.value,
                                         entry.object ? nodes_[entry.object.number()] : nullptr, nullptr,
                                         quirks == document_.quirks.end() ? nullptr : &quirks->second};
        }
    }

    const Archive& archive_;
    const Document& document_;
    Tree& tree_;
    std::vector<Node*>& nodes_;
    std::vector<std::pair<Object, Node*>> own_nodes_;
};

} // namespace

Tree make_tree(const Archive& archive, std::vector<Node*>& nodes) {
    const Document& document = archive.document();
    const bool is_text = archive.header().encoding == Encoding::ascii;
    Tree tree(archive.source().path, archive.layouts());
    tree.header = archive.header();
    tree.game = archive.dialect().game;
    tree.code_page = archive.code_page();
    tree.float_style = is_text ? detect_float_style(archive) : FloatStyle::general;
    tree.newline = document.header.newline;
    if (document.header.text != header_text(tree.header, document.stated_count, tree.newline)) {
        tree.header_spelling = document.header.text;
    }
    tree.numbering = irregular_numbering(document);
    tree.stated_version = document.stated_version;
    if (tree.header.encoding == Encoding::bin_safe) {
        tree.key_table = irregular_keys(archive, tree);
    }
    if (document.tail != (is_text ? tree.newline : "")) {
        tree.tail = document.tail;
    }
    TreeMaker(archive, tree, nodes).make();
    return tree;
}

Tree make_tree(const Archive& archive) {
    std::vector<Node*> nodes;
    return make_tree(archive, nodes);
}

} // namespace formats::zengin
