#include "games/gothic/records/adoption.hpp"

#include <algorithm>

namespace formats::gothic {
namespace {

using zengin::Node;
using Role = Subject::Role;

/// The waypoints that a draft has now, by the key they had and by name.
class WaypointFinder {
public:
    explicit WaypointFinder(Draft& draft) {
        const ArchiveRecords& view = draft.view();
        for (std::size_t i = 0; i < view.subjects().size(); ++i) {
            if (view.subjects()[i].role == Role::waypoint) {
                Node& node = draft.node(view.subjects()[i].node);
                by_key_.emplace(view.records()[i].key, draft.is_removed(&node) ? nullptr : &node);
            }
        }
        for (const auto& point : draft.waynet().waypoints) {
            if (!draft.is_removed(point.item.node)) {
                by_name_.emplace(point.item.node->value("wpName").bytes, point.item.node);
            }
        }
    }

    Node* find(const std::string& key, std::string_view name) {
        Node* const known = by_key_[key];
        return known != nullptr ? known : by_name_[name];
    }

private:
    std::unordered_map<std::string, Node*> by_key_;
    std::unordered_map<std::string_view, Node*, AnyCase, AnyCase> by_name_;
};

} // namespace

Adoption::Adoption(Draft& draft, std::span<const Change> changes) : draft_(draft) {
    for (const Change& change : changes) {
        const auto* adopt = std::get_if<AdoptRecord>(&change);
        if (adopt == nullptr) {
            continue;
        }
        const auto* from = dynamic_cast<const ArchiveRecords*>(adopt->from);
        if (from == nullptr) {
            draft_.tree().fail("only the records of another ZenGin archive can be brought in");
        }
        adopted_.push_back({from, adopt->record, adopt->parent});
    }
}

Cloner& Adoption::cloner_for(const Adopted& adopted) {
    return cloners_.try_emplace(adopted.from, draft_, *adopted.from).first->second;
}

Node& Adoption::home_for(const Adopted& adopted) {
    const Node& home = adopted.from->tree().nodes()[adopted.subject().home];
    if (home.number == 0) {
        return draft_.tree().root();
    }
    for (const zengin::Item& item : draft_.tree().root().items) {
        if (item.node != nullptr && item.node->chain == home.chain) {
            return *item.node;
        }
    }
    draft_.tree().fail(fmt::format("cannot add {}: this file has no {}",
                                   in_quotes(adopted.from->records()[adopted.record].key),
                                   zengin::class_of(&home)));
}

void Adoption::place(const Adopted& adopted) {
    const Role role = adopted.subject().role;
    if (role == Role::waypoint) {
        draft_.waynet().waypoints.push_back({zengin::object_item({}, adopted.copy)});
    } else if (role == Role::vob && (adopted.from->world().object() || draft_.view().world().object())) {
        draft_.add_branch(*adopted.copy, zengin::no_parent);
    } else {
        const Node& home = adopted.from->tree().nodes()[adopted.subject().home];
        draft_.list_like(home_for(adopted), *adopted.copy, {home, adopted.original()}, Draft::Row::same);
    }
}

void Adoption::place_below_parent(const Adopted& adopted, const std::vector<Subject>& subjects) {
    Node& parent = draft_.node(subjects[adopted.parent].node);
    const auto branch = draft_.branch_of(*adopted.copy);
    const auto parent_branch = draft_.branch_of(parent);
    if (!branch || !parent_branch) {
        draft_.tree().fail("only the VOBs of a VobTree have parents and children");
    }
    draft_.forest().branches[*branch].parent = *parent_branch;
    if (const std::size_t old_parent = adopted.from->records()[adopted.record].parent;
        old_parent != no_record) {
        const Node& model_owner = adopted.from->tree().nodes()[adopted.from->subjects()[old_parent].node];
        if (model_owner.chain == parent.chain) {
            draft_.list_like(parent, *adopted.copy, {model_owner, adopted.original()}, Draft::Row::same);
        }
    }
}

void Adoption::add_objects(std::vector<Subject>& subjects, std::vector<std::size_t>& parents) {
    std::vector<const Adopted*> objects;
    for (Adopted& adopted : adopted_) {
        const Role role = adopted.subject().role;
        if (role != Role::way) {
            adopted.copy = &cloner_for(adopted).announce(adopted.original());
            objects.push_back(&adopted);
        }
        subjects.push_back({role, adopted.copy == nullptr ? 0 : adopted.copy->number});
        parents.push_back(adopted.parent);
    }
    for (const Adopted* adopted : objects) {
        cloner_for(*adopted).fill(adopted->original());
        place(*adopted);
    }
    // In the order of their definitions, which is that of a camera's keyframes.
    std::ranges::stable_sort(objects, {}, [](const Adopted* adopted) { return adopted->subject().node; });
    for (const Adopted* adopted : objects) {
        if (adopted->parent != no_record) {
            place_below_parent(*adopted, subjects);
        }
    }
}

void Adoption::add_ways() {
    std::optional<WaypointFinder> finder;
    for (const Adopted& adopted : adopted_) {
        if (adopted.copy != nullptr) {
            continue;
        }
        if (!finder) {
            finder.emplace(draft_);
        }
        const World& world = adopted.from->world();
        const auto end_at = [&](std::uint32_t end) {
            Node* node =
                end == none
                    ? nullptr
                    : cloner_for(adopted).copy_of(adopted.from->node_of(world.waypoints()[end].object));
            if (node == nullptr && end != none) {
                node = finder->find(world.waypoint_key(end), world.waypoints()[end].name);
            }
            if (node == nullptr) {
                draft_.tree().fail(
                    fmt::format("cannot add the way {}: one of its waypoints is not in this world",
                                in_quotes(adopted.from->records()[adopted.record].key)));
            }
            return zengin::object_item({}, node);
        };
        const Way& way = world.ways()[adopted.subject().home];
        draft_.waynet().ways.push_back({end_at(way.from), end_at(way.to)});
    }
}

} // namespace formats::gothic
