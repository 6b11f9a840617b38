#include "games/gothic/records/adoption.hpp"

#include <algorithm>

namespace formats::gothic {
namespace {

using zengin::Node;
using Role = RecordObject::Role;

std::unordered_map<std::string_view, Node*> waypoints_by_key(WorldDraft& draft) {
    const ArchiveRecords& view = draft.view();
    std::unordered_map<std::string_view, Node*> nodes;
    for (std::size_t i = 0; i < view.subjects().size(); ++i) {
        if (view.subjects()[i].role == Role::waypoint) {
            nodes.emplace(view.records()[i].key, &draft.node(view.subjects()[i].node));
        }
    }
    return nodes;
}

} // namespace

Adoption::Adoption(WorldDraft& draft, std::span<const Change> changes) : draft_(draft) {
    for (const Change& change : changes) {
        if (const auto* end = std::get_if<SetField>(&change); end != nullptr && is_adopted_way(end->record)) {
            end_keys_[{end->record, end->field}] = to_string(end->value);
        }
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

bool Adoption::is_adopted_way(std::size_t record) const {
    const std::size_t first = draft_.view().records().size();
    return record >= first && adopted_.at(record - first).subject().role == Role::way;
}

Cloner& Adoption::cloner_for(const Adopted& adopted) {
    return cloners_.try_emplace(adopted.from, draft_, *adopted.from).first->second;
}

Node& Adoption::home_for(const Adopted& adopted) {
    const Node& home = adopted.from->node(adopted.subject().home);
    if (home.number == 0) {
        return draft_.node(0);
    }
    for (const zengin::Item& item : draft_.node(0).items) {
        if (item.node != nullptr && item.node->chain == home.chain) {
            return draft_.node(item.node->number);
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
        const Node& home = adopted.from->node(adopted.subject().home);
        draft_.list_like(home_for(adopted), *adopted.copy, {home, adopted.original()}, WorldDraft::Row::same);
    }
}

void Adoption::place_below_parent(const Adopted& adopted, const std::vector<RecordObject>& subjects) {
    Node& parent = draft_.node(subjects[adopted.parent].node);
    const auto branch = draft_.branch_of(*adopted.copy);
    const auto parent_branch = draft_.branch_of(parent);
    if (!branch || !parent_branch) {
        draft_.tree().fail("only the VOBs of a VobTree have parents and children");
    }
    draft_.forest().branches[*branch].parent = *parent_branch;
    if (const std::size_t old_parent = adopted.from->records()[adopted.record].parent;
        old_parent != no_record) {
        const Node& model_owner = adopted.from->node(adopted.from->subjects()[old_parent].node);
        if (model_owner.chain == parent.chain) {
            draft_.list_like(parent, *adopted.copy, {model_owner, adopted.original()}, WorldDraft::Row::same);
        }
    }
}

void Adoption::add_objects(std::vector<RecordObject>& subjects, std::vector<std::size_t>& parents) {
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
    auto own = end_keys_.empty() ? std::unordered_map<std::string_view, Node*>{} : waypoints_by_key(draft_);
    std::size_t next_record = draft_.view().records().size();
    for (const Adopted& adopted : adopted_) {
        const std::size_t record = next_record++;
        if (adopted.copy != nullptr) {
            continue;
        }
        std::vector<Node*> nodes;
        for (const LinkEnd& end : adopted.from->ends(adopted.record)) {
            const auto key = end_keys_.find({record, std::string(end.field)});
            const Node& theirs = adopted.from->node(adopted.from->subjects()[end.record].node);
            nodes.push_back(key != end_keys_.end() ? own[key->second] : cloner_for(adopted).copy_of(&theirs));
        }
        const auto is_missing = [&](const Node* node) { return node == nullptr || draft_.is_removed(node); };
        if (nodes.empty() || std::ranges::any_of(nodes, is_missing)) {
            draft_.tree().fail(fmt::format("cannot add the way {}: one of its waypoints is not in this world",
                                           in_quotes(adopted.from->records()[adopted.record].key)));
        }
        draft_.waynet().ways.push_back(
            {zengin::object_item({}, nodes[0]), zengin::object_item({}, nodes[1])});
    }
}

} // namespace formats::gothic
