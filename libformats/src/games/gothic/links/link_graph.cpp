#include "games/gothic/links/link_graph.hpp"

#include <algorithm>

namespace formats::gothic {
namespace {

using zengin::FieldLayout;
using zengin::Refers;

std::optional<Link::Kind> kind_of(const FieldLayout& field) {
    switch (field.refers) {
    case Refers::vob:
        if (field.name == "slaveVobName" || field.name == "respondToVobName") {
            return Link::Kind::listens;
        }
        return field.name == "autoCamFocusVobName" ? Link::Kind::watches : Link::Kind::sends;
    case Refers::function:
    case Refers::function_prefix:
        return Link::Kind::calls;
    case Refers::world:
        return Link::Kind::loads;
    case Refers::file:
        return field.name == "triggerTarget" ? std::optional(Link::Kind::loads) : std::nullopt;
    default:
        return std::nullopt;
    }
}

double delay_of(const zengin::Object& sender, const FieldLayout& field, std::string_view key) {
    const double own = sender.real("fireDelaySec");
    return field.is_numbered ? own + sender.real("fireDelay" + std::string(key.substr(field.name.size())))
                             : own;
}

} // namespace

void append_links(const World& world, std::uint32_t vob, std::vector<Link>& links) {
    const zengin::Object& object = world.vobs()[vob].object;
    std::size_t cursor = 0;
    for (const zengin::Entry& entry : object.entries()) {
        const FieldLayout* field = object.layout()->field(entry.key, entry.is_object(), cursor);
        if (field == nullptr || entry.value.type != zengin::Type::string || entry.value.bytes.empty()) {
            continue;
        }
        if (const auto kind = kind_of(*field)) {
            const bool is_delayed = kind != Link::Kind::listens && kind != Link::Kind::watches;
            links.push_back({vob, *kind, entry, is_delayed ? delay_of(object, *field, entry.key) : 0});
        }
    }
}

std::vector<Link> links_of(const World& world) {
    std::vector<Link> links;
    std::unordered_map<const zengin::ClassLayout*, bool> can_link{{nullptr, false}};
    for (std::uint32_t vob = 0; vob < world.vobs().size(); ++vob) {
        const zengin::ClassLayout* layout = world.vobs()[vob].object.layout();
        const auto [known, is_new] = can_link.try_emplace(layout);
        if (is_new) {
            known->second = std::ranges::any_of(
                layout->fields, [](const FieldLayout* field) { return kind_of(*field).has_value(); });
        }
        if (known->second) {
            append_links(world, vob, links);
        }
    }
    return links;
}

bool is_provided_by_game(std::string_view name) {
    return has_word("_PLAYER PC_HERO", name) || ends_with_any_case(name, ".cs");
}

} // namespace formats::gothic
