#include "codecs/zengin/tree/reencode.hpp"

#include "base/text/text.hpp"
#include "codecs/zengin/packed_vob.hpp"
#include "codecs/zengin/read/limits.hpp"
#include "codecs/zengin/tree/vob_forest.hpp"
#include "codecs/zengin/tree/writer.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace formats::zengin {
namespace {

bool is_float_type(Type type) {
    return type == Type::real || type == Type::vec3 || type == Type::raw_floats;
}

bool has_text(const std::optional<std::string_view>& gap) {
    return gap && !trim(*gap).empty();
}

class Reencoder {
public:
    Reencoder(Tree& tree, Encoding from, Encoding to) : tree_(tree), from_(from), to_(to) {}

    void change_all() {
        if (to_ == Encoding::binary) {
            check_top_level();
        }
        change_header();
        for (Node& node : tree_.nodes()) {
            change_node(node);
        }
    }

    void change_node(Node& node) {
        if (to_ == Encoding::binary) {
            fit_for_binary(node);
        }
        change_packing(node);
        for (Item& item : node.items) {
            change_item(node, item);
        }
    }

    [[nodiscard]] std::vector<std::string> losses() const {
        std::vector<std::string> sentences;
        for (const auto& [loss, count] : losses_) {
            sentences.push_back(fmt::format("{} ({})", loss, counted(count, "time")));
        }
        return sentences;
    }

private:
    [[noreturn]] void refuse(std::string_view what, std::string_view why) const {
        tree_.fail(fmt::format("cannot write {} as {}: {}", what, to_string(to_), why));
    }

    void lose(std::string_view key, std::string_view how) {
        ++losses_[fmt::format("{} {}", in_quotes(key), how)];
    }

    void change_header() {
        if (has_text(tree_.tail) || (tree_.tail && from_ != Encoding::ascii)) {
            ++losses_["the bytes after the last object are left out"];
        }
        if (tree_.header.version == 0) {
            tree_.header.version = 1;
            tree_.numbering.reset();
        }
        tree_.header.encoding = to_;
        tree_.header_spelling = {};
        tree_.newline = "\n";
        tree_.float_style = FloatStyle::general;
        tree_.stated_version = bin_safe_version;
        tree_.key_table = {};
        tree_.tail.reset();
    }

    /// BINARY has no keys, so bare values could not be read again. A mesh's list of materials can.
    void check_top_level() const {
        const std::vector<Item>& items = tree_.root().items;
        const auto names_material = [&](std::size_t i) {
            return i + 1 < items.size() && items[i].value.type == Type::string &&
                   items[i + 1].node != nullptr && items[i + 1].node->chain == "zCMaterial";
        };
        for (std::size_t i = 0; i < items.size(); ++i) {
            const bool is_count = i == 0 && items[i].value.type == Type::integer && names_material(1);
            if (!items[i].is_object() && !is_count && !names_material(i)) {
                refuse(in_quotes(items[i].key), "it is outside any object, so nothing would say what it is");
            }
        }
    }

    void fit_for_binary(Node& node) {
        const bool is_vob_tree = node.layout != nullptr && node.layout->name == vob_tree_section;
        if (node.number == 0 || (node.layout == nullptr && node.items.empty()) ||
            (is_vob_tree && read_forest(tree_, node))) {
            return;
        }
        if (!node.fits_layout) {
            const bool is_known = node.layout != nullptr && (node.layout->is_section ||
                                                             node.layout->name == first_of_chain(node.chain));
            refuse(describe(tree_, node),
                   is_known
                       ? fmt::format("BINARY has no keys, and its fields are not those of its class in {}",
                                     to_string(tree_.game))
                       : "BINARY has no keys, and its layout is not known. Describe the class in a table");
        }
        std::erase_if(node.items, [&](const Item& item) {
            const bool is_lost = item.field->is_optional && !item.is_object();
            if (is_lost) {
                lose(item.key, "is left out, since the released games have no such field");
            }
            return is_lost;
        });
    }

    void change_packing(Node& node) {
        const bool packs = packs_by_convention(tree_.dialect());
        if (node.is_packed == packs || !packable_as(node)) {
            return;
        }
        constexpr std::uint8_t unknown_flag = 0x80;
        if ((tree_.spare_flags(node) & physics_flag) != 0) {
            ++losses_["a packed VOB's physics flag is left out, since no field stands for it"];
        }
        if ((tree_.spare_flags(node) & unknown_flag) != 0) {
            ++losses_["bit 7 of a packed VOB's flags, which has no known meaning, is left out"];
        }
        node.is_packed = packs;
        node.spare_flags.reset();
        node.items[0].value = small_number(Type::integer, packs ? 1 : 0);
    }

    void change_item(const Node& node, Item& item) {
        if (const Quirks* quirks = std::exchange(item.quirks, nullptr)) {
            if (has_text(quirks->gap) || has_text(quirks->end_gap)) {
                ++losses_["a stray line is left out"];
            }
            if (!item.is_object() && !quirks->spelling.empty()) {
                lose(item.key, "loses its list of choices");
            }
        }
        if (item.value.type == Type::opaque) {
            return;
        }
        if (const std::string problem = key_problem(item.key, item.is_object(), to_); !problem.empty()) {
            refuse(describe(tree_, node), problem);
        }
        if (!item.value.is_well_formed()) {
            lose(item.key, "is malformed, and is written as the game reads it");
        }
        if (is_whole_number(item.value.type)) {
            change_number(node, item);
        } else if (to_ == Encoding::ascii && item.value.type == Type::string &&
                   item.value.bytes.ends_with('\r')) {
            lose(item.key, "ends in a carriage return, which becomes part of the line end");
        } else if (to_ == Encoding::ascii && !node.is_packed && is_float_type(item.value.type)) {
            const auto numbers = item.value.floats();
            if (std::any_of(numbers.begin(), numbers.end(),
                            [](float number) { return std::isnan(number); })) {
                lose(item.key, "has a NaN, whose exact bits text cannot hold");
            }
        }
    }

    void change_number(const Node& node, Item& item) {
        const Type type = stored_type(item.field == nullptr ? item.value.type : item.field->type, to_);
        if (type != item.value.type && item.field == nullptr) {
            lose(item.key, fmt::format("becomes an int, and no layout says that it is a {}",
                                       to_string(item.value.type)));
        }
        const std::int32_t number = item.value.integer();
        const Range range = range_of(node, item.key, type, to_);
        if (range.holds(number)) {
            item.value = tree_.whole_number(type, number);
            return;
        }
        if (item.field != nullptr && item.field->counted != nullptr) {
            refuse(describe(tree_, node), fmt::format("{} is {}, and at most {} can be stored",
                                                      in_quotes(item.key), number, range.max));
        }
        const bool is_boolean = type == Type::boolean;
        lose(item.key, is_boolean
                           ? "is true by another number than 1, and becomes 1"
                           : fmt::format("is outside 0 to {}, and keeps only its low bits", range.max));
        item.value = tree_.whole_number(type, is_boolean ? 1 : number & range.max);
    }

    Tree& tree_;
    Encoding from_;
    Encoding to_;
    std::map<std::string, std::uint64_t> losses_;
};

} // namespace

std::vector<std::string> reencode(Tree& tree, Encoding encoding) {
    Reencoder reencoder(tree, tree.header.encoding, encoding);
    if (encoding != tree.header.encoding) {
        reencoder.change_all();
    }
    return reencoder.losses();
}

std::vector<std::string> reencode_node(Tree& tree, Node& node, Encoding from) {
    Reencoder reencoder(tree, from, tree.header.encoding);
    reencoder.change_node(node);
    return reencoder.losses();
}

} // namespace formats::zengin
