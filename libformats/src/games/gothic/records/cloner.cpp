#include "games/gothic/records/cloner.hpp"

#include "codecs/zengin/tree/reencode.hpp"

#include <algorithm>

namespace formats::gothic {

using zengin::Item;
using zengin::Node;

Node& Cloner::announce(const Node& original) {
    Node*& copy = copies_[&original];
    if (copy == nullptr) {
        copy = &draft_.tree().add_node(original.kind);
    }
    return *copy;
}

Node* Cloner::copy_of(const Node* original) const {
    const auto found = copies_.find(original);
    return found == copies_.end() ? nullptr : found->second;
}

Node* Cloner::clone_nested(const Node& owner, const Item& item) {
    const Node* original = item.node;
    if (original == nullptr || copies_.contains(original)) {
        return copy_of(original);
    }
    if (original->number < is_record_.size() && is_record_[original->number]) {
        return is_foreign() ? nullptr : item.node;
    }
    if (item.key == "visual" && original->chain == shared_visual_class) {
        Node* shared = is_foreign() ? draft_.visual_for(owner.value("visual").bytes) : item.node;
        if (zengin::class_of(shared) == shared_visual_class) {
            return shared;
        }
    }
    Node& copy = announce(*original);
    fill(*original);
    return &copy;
}

void Cloner::suit_dialect(Node& copy) {
    zengin::Tree& tree = draft_.tree();
    if (source_.header.encoding != tree.header.encoding) {
        for (const std::string& loss : zengin::reencode_node(tree, copy, source_.header.encoding)) {
            draft_.notice(fmt::format("in {}, {}", describe(tree, copy), loss));
        }
    } else if (source_.newline != tree.newline) {
        for (Item& item : copy.items) {
            item.quirks = nullptr;
        }
    }
}

void Cloner::fill(const Node& original) {
    zengin::Tree& tree = draft_.tree();
    if (original.is_opaque() && original.kind == zengin::ObjectKind::definition) {
        tree.fail(fmt::format("cannot copy {}: its layout is not known, so it may hide other objects",
                              describe(source_, original)));
    }
    Node& copy = *copy_of(&original);
    const std::uint32_t number = copy.number;
    copy = original;
    copy.number = number;
    copy.is_shared = false;
    if (copy.kind == zengin::ObjectKind::definition) {
        copy.index.reset();
    }
    copy.items.clear();
    for (Item item : original.items) {
        const bool had_node = item.node != nullptr;
        item.node = clone_nested(original, item);
        // A record in a list, such as a camera's keyframe, is left out unless it is copied too.
        const bool is_listed =
            item.field != nullptr && !item.field->label.empty() && !item.field->count.empty();
        if (!is_listed && had_node && item.node == nullptr) {
            draft_.notice(fmt::format("{} comes without its reference {} to another object",
                                      describe(source_, original), in_quotes(item.key)));
        }
        if (!is_listed || !had_node || item.node != nullptr) {
            copy.items.push_back(item);
        }
    }
    if (is_foreign()) {
        suit_dialect(copy);
    }
    draft_.touch(copy);
}

} // namespace formats::gothic
