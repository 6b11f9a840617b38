#include "codecs/zengin/tree/writer.hpp"

#include "base/text/text.hpp"
#include "codecs/zengin/packed_vob.hpp"
#include "codecs/zengin/read/limits.hpp"
#include "codecs/zengin/tree/emitter.hpp"
#include "codecs/zengin/tree/numbering.hpp"

#include <algorithm>

namespace formats::zengin {
namespace {

bool is_in(const PackedField& field, Game game) {
    return game == Game::gothic2 || !field.is_gothic2_only;
}

bool starts_with_fields_of(const Node& node, Game game) {
    std::size_t next = 1;
    std::string scratch;
    for (const PackedField& field : packed_fields) {
        if (!is_in(field, game)) {
            continue;
        }
        const Item* item = next < node.items.size() ? &node.items[next++] : nullptr;
        if (item == nullptr || item->key != field.key || item->value.type != field.type ||
            (field.storage == PackedField::Storage::bytes &&
             item->value.payload(scratch).size() != field.size)) {
            return false;
        }
    }
    return true;
}

class Writer {
public:
    Writer(const Tree& tree, const Indices& indices, Emitter& emitter)
        : tree_(tree), indices_(indices), emitter_(emitter), is_defined_(tree.node_count()) {}

    void write_content(const Node& node) {
        for (std::size_t i = node.is_packed ? write_packed(node) : 0; i < node.items.size(); ++i) {
            write_item(node, node.items[i]);
        }
    }

private:
    [[noreturn]] void fail(const Node& node, const Item& item, std::string_view problem) const {
        tree_.fail(
            fmt::format("cannot write {} of {}: {}", in_quotes(item.key), describe(tree_, node), problem));
    }

    void write_item(const Node& owner, const Item& item) {
        if (item.is_object()) {
            write_object(item);
            return;
        }
        if (const std::string problem = value_problem(item.value, tree_.header.encoding); !problem.empty()) {
            fail(owner, item, problem);
        }
        emitter_.value(item);
    }

    void write_object(const Item& item) {
        const Node* node = item.node;
        ObjectHead head{item.key, no_name};
        if (node != nullptr && node->kind != ObjectKind::definition) {
            head = {item.key, node->kind == ObjectKind::reference ? reference_class : no_name, node->version,
                    node->index.value_or(0)};
        } else if (node != nullptr && is_defined_[node->number]) {
            head = {item.key, reference_class, 0, indices_.by_node[node->number]};
            node = nullptr;
        } else if (node != nullptr) {
            head = {item.key, node->chain, node->version, indices_.by_node[node->number]};
            is_defined_[node->number] = true;
        }
        emitter_.begin(head, item);
        if (node != nullptr) {
            if (node->is_opaque() && item.key != mesh_section && tree_.header.encoding != Encoding::binary) {
                tree_.fail(fmt::format(
                    "cannot write {} as {}: its layout is not known, so its fields cannot be told "
                    "apart. Describe the class in a table",
                    describe(tree_, *node), to_string(tree_.header.encoding)));
            }
            write_content(*node);
        }
        emitter_.end(item);
    }

    void pack_value(const Node& node, const Item& item, const PackedField& field, std::string& data) const {
        if (field.storage == PackedField::Storage::bytes) {
            std::string scratch;
            data.replace(field.offset, field.size, item.value.payload(scratch));
            return;
        }
        const std::int32_t number = item.value.integer();
        if (!Range{0, field.max()}.holds(number)) {
            fail(
                node, item,
                fmt::format("expected a number from 0 to {} in a packed VOB, found {}", field.max(), number));
        }
        data[field.offset] = static_cast<char>(data[field.offset] | (number << field.shift));
    }

    /// Returns how many of the items it has written.
    std::size_t write_packed(const Node& node) {
        const auto game = packable_as(node);
        if (!game) {
            tree_.fail(fmt::format("cannot pack {}: expected all the fields of a zCVob, in order",
                                   describe(tree_, node)));
        }
        std::string data(packed_size(*game), '\0');
        std::uint8_t flags = tree_.spare_flags(node);
        std::vector<const Item*> following;
        std::size_t next = 1;
        for (const PackedField& field : packed_fields) {
            if (!is_in(field, *game)) {
                continue;
            }
            const Item& item = node.items[next++];
            const auto flag = static_cast<std::uint8_t>(1U << field.shift);
            if (field.storage != PackedField::Storage::after) {
                pack_value(node, item, field, data);
            } else if (item.node != nullptr || !item.value.bytes.empty() || (flags & flag) != 0) {
                flags |= flag;
                following.push_back(&item);
            }
        }
        data[packed_flags_offset] = static_cast<char>(flags);
        write_item(node, node.items[0]);
        // The box is first in the data, so its item has the data's quirks.
        write_item(node, {.key = packed_data_key,
                          .value = {data, Type::raw, Form::binary},
                          .quirks = node.items[2].quirks});
        for (const Item* item : following) {
            write_item(node, *item);
        }
        return next;
    }

    const Tree& tree_;
    const Indices& indices_;
    Emitter& emitter_;
    std::vector<bool> is_defined_;
};

void write_to(const Tree& tree, Sink& out) {
    const Indices indices = number_objects(tree);
    std::optional<std::string> header;
    if (!tree.header_spelling.empty()) {
        header = header_respelled(tree.header_spelling, tree.header, indices.header_count);
    }
    out.write(header ? *header : header_text(tree.header, indices.header_count, tree.newline));
    const auto emitter = make_emitter(tree, indices.header_count, out);
    Writer(tree, indices, *emitter).write_content(tree.root());
    emitter->finish();
}

} // namespace

void write_archive(const Tree& tree, Sink& out) {
    if (tree.header.encoding == Encoding::ascii) {
        write_to(tree, out);
        return;
    }
    Sink in_memory;
    write_to(tree, in_memory);
    out.write(in_memory.take());
}

std::optional<Game> packable_as(const Node& node) {
    if (!node.items.empty() && node.items[0].key == pack_key && node.items[0].value.type == Type::integer) {
        for (const Game game : {Game::gothic1, Game::gothic2}) {
            if (starts_with_fields_of(node, game)) {
                return game;
            }
        }
    }
    return std::nullopt;
}

} // namespace formats::zengin
