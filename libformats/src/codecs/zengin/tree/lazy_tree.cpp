#include "codecs/zengin/tree/lazy_tree.hpp"

#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "codecs/zengin/packed_vob.hpp"
#include "codecs/zengin/read/limits.hpp"
#include "codecs/zengin/tree/arrange.hpp"
#include "codecs/zengin/tree/writer.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace formats::zengin {
namespace {

FloatStyle detect_float_style(const ParsedArchive& archive) {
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
BinSafeKeys irregular_keys(const ParsedArchive& archive, const Tree& tree) {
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

/// The bytes that put another value in the place of one that lies in the file; none if that moves others.
std::optional<std::string> bytes_in_place(const Tree& tree, const Node& node, const StoredValue& old,
                                          const StoredValue& value) {
    // A packed VOB leaves out an empty string.
    if (old.form == Form::hex || (node.is_packed && old.type == Type::string) ||
        !value_problem(value, tree.header.encoding).empty()) {
        return std::nullopt;
    }
    if (old.form == Form::text) {
        Sink text;
        write_text(text, value, tree.float_style);
        return text.take();
    }
    std::string scratch;
    const std::string_view payload = value.payload(scratch);
    const bool fits = is_whole_number(old.type) || payload.size() == old.bytes.size();
    return fits ? std::optional(std::string(payload.substr(0, old.bytes.size()))) : std::nullopt;
}

} // namespace

LazyTree::LazyTree(const ParsedArchive& archive)
    : archive_(archive), tree_(archive.source().path, archive.layouts()), objects_{0} {
    const Document& document = archive.document();
    const bool is_text = archive.header().encoding == Encoding::ascii;
    tree_.header = archive.header();
    tree_.game = archive.dialect().game;
    tree_.code_page = archive.code_page();
    tree_.float_style = is_text ? detect_float_style(archive) : FloatStyle::general;
    tree_.newline = document.header.newline;
    if (document.header.text != header_text(tree_.header, document.stated_count, tree_.newline)) {
        tree_.header_spelling = document.header.text;
    }
    tree_.numbering = irregular_numbering(document);
    tree_.stated_version = document.stated_version;
    if (tree_.header.encoding == Encoding::bin_safe) {
        tree_.key_table = irregular_keys(archive, tree_);
    }
    if (document.tail != (is_text ? tree_.newline : "")) {
        tree_.tail = document.tail;
    }
    nodes_.assign(document.objects.size(), &tree_.root());
    for (std::uint32_t number = 1; number < nodes_.size(); ++number) {
        nodes_[number] = add_node(Object(archive, number));
    }
    closed_.assign(objects_.size(), true);
}

Node* LazyTree::add_node(const Object& object) {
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
    objects_.push_back(object.number());
    return &node;
}

/// The flags that the unpacked entries do not imply; none when packing them again would not
/// give the same bytes.
std::optional<std::uint8_t> LazyTree::spare_flags(const Object& object,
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

void LazyTree::fill(Node& node, std::vector<Entry>& entries) const {
    const Object object(archive_, objects_[node.number]);
    const auto& all_quirks = archive_.document().quirks;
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
        const auto quirks = all_quirks.find(entry.offset);
        node.items.emplace_back() = {entry.key, entry.value,
                                     entry.object ? nodes_[entry.object.number()] : nullptr, nullptr,
                                     quirks == all_quirks.end() ? nullptr : &quirks->second};
    }
}

Node& LazyTree::open(std::uint32_t number, const std::vector<bool>& stops) {
    std::vector<Node*> opened;
    const auto add = [&](Node& node) {
        if (is_closed(node.number)) {
            closed_[node.number] = false;
            opened.push_back(&node);
        }
    };
    add(tree_.nodes()[number]);
    std::vector<Entry> entries;
    for (std::size_t next = 0; next < opened.size(); ++next) { // NOLINT(modernize-loop-convert): it grows
        fill(*opened[next], entries);
        for (const Item& item : opened[next]->items) {
            if (item.node == nullptr || stops[item.node->number]) {
                continue;
            }
            const bool is_large = item.node->kind == ObjectKind::section &&
                                  (item.key == vob_tree_section || item.key == "WayNet");
            if (!is_large || Object(archive_, objects_[item.node->number]).is_opaque()) {
                add(*item.node);
            }
        }
    }
    for (Node* node : opened) {
        match_layout(tree_, *node);
    }
    return tree_.nodes()[number];
}

Tree& LazyTree::open_all() {
    if (std::exchange(is_whole_, true)) {
        return tree_;
    }
    parallel_ranges(closed_.size(), [&](std::size_t first, std::size_t end) {
        std::vector<Entry> entries;
        for (std::size_t number = first; number < end; ++number) {
            if (closed_[number]) {
                fill(tree_.nodes()[number], entries);
            }
        }
    });
    // Only now, since a layout may ask for a field of a nested object.
    parallel_ranges(closed_.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t number = first; number < end; ++number) {
            if (closed_[number]) {
                match_layout(tree_, tree_.nodes()[number]);
            }
        }
    });
    closed_.clear();
    return tree_;
}

/// False when more than values has changed.
bool LazyTree::add_new_values(const Node& node, std::vector<Replacement>& edits) const {
    const std::string_view file = archive_.source().bytes;
    const std::vector<Entry> entries = Object(archive_, objects_[node.number]).entries();
    if (entries.size() != node.items.size()) {
        return false;
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const StoredValue& old = entries[i].value;
        const Item& item = node.items[i];
        if (item.key != entries[i].key || item.value.type != old.type ||
            item.node != (entries[i].object ? node_of(entries[i].object) : nullptr)) {
            return false;
        }
        if (item.value.form == old.form && item.value.bytes == old.bytes) {
            continue;
        }
        auto bytes = lies_in(old.bytes, file) ? bytes_in_place(tree_, node, old, item.value) : std::nullopt;
        if (!bytes) {
            return false;
        }
        edits.push_back({static_cast<std::uint64_t>(old.bytes.data() - file.data()), old.bytes.size(),
                         std::move(*bytes)});
    }
    return true;
}

std::string LazyTree::bytes() {
    std::vector<Replacement> edits;
    bool has_only_new_values = !is_whole_;
    for (std::uint32_t number = 0; has_only_new_values && number < closed_.size(); ++number) {
        has_only_new_values = closed_[number] || add_new_values(tree_.nodes()[number], edits);
    }
    if (has_only_new_values) {
        return replace_ranges(archive_.source().bytes, std::move(edits));
    }
    Sink out;
    write_archive(open_all(), out);
    return out.take();
}

Tree make_tree(const ParsedArchive& archive) {
    return std::move(LazyTree(archive).open_all());
}

} // namespace formats::zengin
