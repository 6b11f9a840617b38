#include "api/zengin/open_archive.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "codecs/zengin/tree/arrange.hpp"
#include "games/gothic/records/field_edits.hpp"
#include "games/gothic/records/fields.hpp"
#include "games/gothic/records/values.hpp"

#include <algorithm>
#include <cmath>

namespace formats::zengin {
namespace {

/// Makes a change to these nodes, and puts them back if it throws an Error.
template <class Edit> void all_or_nothing(Tree& tree, const std::vector<Node*>& nodes, Edit edit) {
    std::vector<Node> before;
    before.reserve(nodes.size());
    for (const Node* node : nodes) {
        before.push_back(*node);
    }
    const CodePage code_page = tree.code_page;
    try {
        edit();
    } catch (const Error&) {
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            *nodes[i] = std::move(before[i]);
        }
        tree.code_page = code_page;
        throw;
    }
}

/// What one item of the type must be; empty when the value is that.
std::string unmet_expectation(const FieldType& type, const Value& value) {
    const auto* whole = value.as<std::int64_t>();
    const bool is_in_range = whole != nullptr && *whole >= type.min && *whole <= type.max;
    const bool is_text = value.as<std::string>() != nullptr;
    switch (type.kind) {
    case FieldType::Kind::text:
        return is_text ? "" : "text";
    case FieldType::Kind::boolean:
        return value.as<bool>() != nullptr ? "" : "a bool";
    case FieldType::Kind::integer:
        return is_in_range ? "" : fmt::format("a whole number from {} to {}", type.min, type.max);
    case FieldType::Kind::real:
        return whole != nullptr || (value.as<double>() != nullptr && std::isfinite(*value.as<double>()))
                   ? ""
                   : "a finite number";
    case FieldType::Kind::choice:
        return is_text || is_in_range ? ""
                                      : fmt::format("a name, or a number from {} to {}", type.min, type.max);
    default:
        throw Error("its content is not understood, so it cannot be changed");
    }
}

/// The length of a list and the names of an enum are left to `set_field`.
void require_type(const FieldType& type, const Value& value) {
    const auto* list = type.is_list ? value.as<Value::List>() : nullptr;
    for (const Value& item : list != nullptr ? std::span(*list) : std::span(&value, 1)) {
        const std::string expected =
            type.is_list && list == nullptr ? "a list" : unmet_expectation(type, item);
        if (!expected.empty()) {
            throw Error(fmt::format("expected {}, found {}{}", expected,
                                    item.as<std::string>() != nullptr ? "the text " : "",
                                    in_quotes(to_string(item))));
        }
    }
}

} // namespace

std::string OpenArchive::text(std::size_t member, std::string_view key) {
    return decode(node(member).value(key).bytes, tree_.code_page);
}

std::vector<std::string> OpenArchive::field_names(std::size_t member) {
    std::vector<std::string> names;
    for (gothic::FieldSpot& spot : gothic::list_fields(tree_, node(member), view_.is_record())) {
        names.push_back(std::move(spot.name));
    }
    return names;
}

OpenArchive::FieldOfNode OpenArchive::find_field(std::size_t member, std::string_view field) {
    Node& own = node(member);
    if (const auto [owner, item] = gothic::find_field(draft_, own, field); item != nullptr) {
        return {owner, item, gothic::type_of(tree_, *owner, *item)};
    }
    if (const Item* object = gothic::object_of_class_field(own, field)) {
        return {&own, object, {}};
    }
    const FieldLayout* known = own.is_opaque() ? nullptr : gothic::settable_field(tree_, own.layout, field);
    if (known == nullptr) {
        fail(member, unknown_name("field", field, field_names(member)));
    }
    return {&own, nullptr,
            gothic::type_of(tree_, own, {field, {.type = known->type_in(encoding())}, nullptr, known})};
}

std::optional<Value> OpenArchive::get(std::size_t member, std::string_view field) {
    const Item* item = find_field(member, field).item;
    return item == nullptr ? std::nullopt : std::optional(gothic::value_of(tree_, *item));
}

void OpenArchive::set(std::size_t member, std::string_view field, const Value& value) {
    const FieldOfNode found = find_field(member, field);
    Node& owner = *found.owner;
    const bool is_empty_list = value.as<Value::List>() != nullptr && value.as<Value::List>()->empty();
    try {
        require_type(found.type, value);
        all_or_nothing(tree_, {&owner}, [&] {
            gothic::set_field(draft_, node(member), field, value, {});
            // Now and not when it is saved, so that what is read next is what will be written.
            const std::vector<Item> left_out =
                owner.fits_layout ? arrange(tree_, owner) : std::vector<Item>{};
            if (!is_empty_list && std::ranges::find(left_out, field, &Item::key) != left_out.end()) {
                throw Error("with its other fields, the game does not store this one");
            }
        });
    } catch (const Error& error) {
        fail(member, fmt::format("{}: {}", printable(field), error.message()));
    }
}

void OpenArchive::move(std::size_t member, const Vec3& offset) {
    std::vector<Node*> nodes{&node(member)};
    if (!std::ranges::all_of(offset, [](double number) { return std::isfinite(number); })) {
        fail(member, fmt::format("expected to move by finite numbers, found {}, {}, {}", offset[0], offset[1],
                                 offset[2]));
    }
    for (const std::size_t below : descendants(member)) {
        nodes.push_back(&node(below));
    }
    gothic::add_camera_keyframes(draft_, nodes);
    try {
        all_or_nothing(tree_, nodes, [&] {
            for (Node* each : nodes) {
                gothic::move_node(draft_, *each, offset);
            }
        });
    } catch (const Error& error) {
        fail(member, error.message());
    }
}

} // namespace formats::zengin
