#include "games/gothic/links/link_graph.hpp"

#include "games/gothic/references/kinds.hpp"

#include <algorithm>

namespace formats::gothic {
namespace {

std::optional<Link::Kind> kind_of(const Symbol& named, std::string_view field) {
    if (named.kind == symbol_kind::vob) {
        if (field.starts_with("slaveVobName") || field == "respondToVobName") {
            return Link::Kind::listens;
        }
        return field == "autoCamFocusVobName" ? Link::Kind::watches : Link::Kind::sends;
    }
    if (named.kind == symbol_kind::function || named.kind == symbol_kind::function_prefix) {
        return Link::Kind::calls;
    }
    const bool loads = named.kind == symbol_kind::world || field == "triggerTarget";
    return loads ? std::optional(Link::Kind::loads) : std::nullopt;
}

double delay_of(const zengin::Object& sender, std::string_view key) {
    const zengin::FieldLayout& field = *sender.layout()->field(key);
    const double own = sender.real("fireDelaySec");
    return field.is_numbered ? own + sender.real("fireDelay" + std::string(key.substr(field.name.size())))
                             : own;
}

} // namespace

std::vector<Link> links_of(const World& world) {
    std::vector<Link> links;
    for (const Reference& reference : world.names().references()) {
        const Site& site = reference.site;
        const auto kind = kind_of(world.names().symbols()[reference.to], site.field);
        const zengin::Object sender = world.object_at(site);
        if (const std::uint32_t vob = kind ? world.vob_of(sender) : none; kind && vob != none) {
            const bool is_delayed = kind != Link::Kind::listens && kind != Link::Kind::watches;
            links.push_back(
                {vob, *kind, world.entry_at(site), is_delayed ? delay_of(sender, site.field) : 0});
        }
    }
    std::ranges::stable_sort(links, {}, &Link::vob);
    return links;
}

} // namespace formats::gothic
