#include "games/gothic/records/draft.hpp"

#include "base/report.hpp"
#include "base/text/utf8.hpp"
#include "codecs/zengin/tree/arrange.hpp"

#include <algorithm>
#include <utility>

namespace formats::gothic {
namespace {

using zengin::Item;
using zengin::Node;

/// Whether an object can come and go without its neighbours.
bool is_in_list(const Item& item) {
    return item.field != nullptr && !item.field->repeats &&
           (!item.field->count.empty() || item.field->is_optional);
}

bool has_only_ascii_text(const zengin::ParsedArchive& archive) {
    return std::ranges::all_of(archive.document().slots, [&](const zengin::Slot& slot) {
        return slot.type != zengin::Type::string ||
               is_ascii(archive.source().bytes.substr(slot.offset, slot.size));
    });
}

} // namespace

WorldDraft::WorldDraft(const Job& job, const ArchiveRecords& view)
    : job_(job), view_(view), lazy_(view.world().archive()),
      is_code_page_settled_(job.settings.code_page.has_value()) {}

void WorldDraft::notice(const std::string& text) const {
    job_.notices.add(fmt::format("{}: {}", tree_.path, text));
}

std::string_view WorldDraft::encoded(std::string_view text) {
    Encoded result = encode(text, tree_.code_page);
    // A file that is all ASCII so far is in every code page.
    if (!is_ascii(text) && !is_code_page_settled_ && !result.problem.empty() &&
        has_only_ascii_text(view_.world().archive())) {
        for (const CodePage page : {CodePage::cp1250, CodePage::cp1251}) {
            if (Encoded other = encode(text, page); other.problem.empty() && !result.problem.empty()) {
                result = std::move(other);
                tree_.code_page = page;
                notice(fmt::format("the new text is in code page {}; --codepage states another",
                                   to_string(page)));
            }
        }
    }
    if (!result.problem.empty()) {
        throw Error(result.problem);
    }
    is_code_page_settled_ = is_code_page_settled_ || !is_ascii(text);
    return tree_.keep(result.bytes);
}

Node* WorldDraft::visual_for(std::string_view file) {
    if (!meshes_) {
        meshes_.emplace();
        // The archive still has each mesh with the file that it was loaded from.
        const zengin::ParsedArchive& archive = view_.world().archive();
        for (const std::uint32_t number : archive.document().definitions) {
            const zengin::Object user(archive, number);
            if (const zengin::Object visual = user.object("visual");
                visual.class_name() == shared_visual_class) {
                meshes_->emplace(user.text("visual"), &node(lazy_.node_of(visual)->number));
            }
        }
    }
    if (const auto known = meshes_->find(file); known != meshes_->end() && !file.empty()) {
        return known->second;
    }
    Node* visual = zengin::make_visual(tree_, file);
    if (zengin::class_of(visual) == shared_visual_class) {
        meshes_->emplace(file, visual);
    }
    return visual;
}

Node& WorldDraft::world_section(std::string_view name) {
    const zengin::Object object = view_.world().object();
    if (!object || object.is_opaque()) {
        tree_.fail(fmt::format("expected a world with a {}, found another kind of archive", name));
    }
    lazy_.open_all();
    Node& world = node(view_.node_of(object)->number);
    if (const Item* section = world.find(name, true); section != nullptr && section->node != nullptr) {
        return *section->node;
    }
    std::size_t cursor = 0;
    Item item = zengin::object_item(name, &tree_.add_object(*tree_.layouts->section(name)));
    item.field = zengin::field_for(tree_, world, item, cursor);
    if (item.field == nullptr) {
        tree_.fail(fmt::format("{} has no {}", describe(tree_, world), name));
    }
    zengin::insert_item(world, item);
    return *item.node;
}

zengin::VobForest& WorldDraft::forest() {
    if (forest_node_ != nullptr) {
        return forest_;
    }
    Node& section = world_section(zengin::vob_tree_section);
    auto forest = section.items.empty() ? zengin::VobForest{} : zengin::read_forest(tree_, section);
    if (!forest) {
        tree_.fail("cannot change the VOB tree: expected a 'childsN' before the first VOB and after each. "
                   "'modfile validate' shows where one is missing");
    }
    forest_node_ = &section;
    forest_ = std::move(*forest);
    for (std::uint32_t i = 0; i < forest_.branches.size(); ++i) {
        branches_.emplace(forest_.branches[i].vob.node, i);
    }
    return forest_;
}

zengin::Waynet& WorldDraft::waynet() {
    if (waynet_node_ != nullptr) {
        return waynet_;
    }
    Node& section = world_section("WayNet");
    if (section.items.empty()) {
        section.items.push_back(zengin::object_item(zengin::no_name, nullptr));
    }
    Node*& net = section.items.front().node;
    if (net == nullptr && section.items.front().is_object()) {
        net = &tree_.add_object(*tree_.layouts->find(zengin::waynet_class));
        zengin::arrange(tree_, *net);
    }
    auto waynet = net == nullptr ? std::nullopt : zengin::read_waynet(*net);
    if (!waynet) {
        tree_.fail("cannot change the waynet: its counts, names or references are wrong. 'modfile validate' "
                   "shows where");
    }
    waynet_node_ = net;
    waynet_ = std::move(*waynet);
    return waynet_;
}

std::optional<std::uint32_t> WorldDraft::branch_of(const Node& vob) {
    if (!view_.world().object()) {
        return std::nullopt;
    }
    forest();
    const auto found = branches_.find(&vob);
    return found == branches_.end() ? std::nullopt : std::optional(found->second);
}

std::uint32_t WorldDraft::add_branch(Node& vob, std::uint32_t parent) {
    auto& branches = forest().branches;
    branches.push_back({zengin::object_item(zengin::no_name, &vob), {}, parent});
    return branches_[&vob] = static_cast<std::uint32_t>(branches.size() - 1);
}

void WorldDraft::check_list(const Node& owner) const {
    const bool is_plain =
        owner.number == 0 ? std::ranges::all_of(owner.items, &Item::is_object) : owner.fits_layout;
    if (!is_plain) {
        tree_.fail(fmt::format("cannot add or remove an object in {}: its other entries may depend on it",
                               describe(tree_, owner)));
    }
}

void WorldDraft::list_like(Node& owner, Node& node, const Model& model, Row row) {
    const auto& items = model.owner.items;
    const auto found = std::ranges::find(items, &model.node, &Item::node);
    if (found == items.end() || std::ranges::find(owner.items, &node, &Item::node) != owner.items.end()) {
        return;
    }
    check_list(model.owner);
    check_list(owner);
    if (model.owner.number != 0 && !is_in_list(*found)) {
        return;
    }
    Item added = zengin::object_item(found->key, &node);
    if (owner.number != 0) {
        const auto own = std::ranges::find_if(owner.layout->fields, [&](const zengin::FieldLayout* field) {
            return field->label == found->field->label && field->has_key(found->key) &&
                   field->type == zengin::Type::object;
        });
        if (own == owner.layout->fields.end()) {
            tree_.fail(fmt::format("{} cannot hold {}", describe(tree_, owner), describe(tree_, node)));
        }
        added.field = *own;
    }
    const auto wanted = std::ranges::count(items.begin(), found, found->field, &Item::field);
    const bool is_numbered = added.field != nullptr && added.field->is_numbered;
    auto position = row == Row::last || is_numbered ? owner.items.end() : owner.items.begin();
    for (std::ptrdiff_t passed = 0; position != owner.items.end(); ++position) {
        if (position->field == added.field && passed++ == wanted) {
            break;
        }
    }
    if (is_numbered) {
        added.key = tree_.keep(added.field->name + std::to_string(owner.items.size()));
    }
    owner.items.insert(position, added);
    touch(owner);
}

void WorldDraft::remove(const Node& node, RecordObject::Role role) {
    if (role == RecordObject::Role::waypoint) {
        waynet();
    } else if (role == RecordObject::Role::vob && view_.world().object()) {
        forest();
    }
    removed_.insert(&node);
}

void WorldDraft::drop_references(Node& owner) {
    const auto is_gone = [&](const Item& item) { return is_removed(item.node); };
    if (is_removed(&owner) || std::ranges::none_of(owner.items, is_gone)) {
        return;
    }
    check_list(owner);
    std::erase_if(owner.items,
                  [&](const Item& item) { return is_gone(item) && (owner.number == 0 || is_in_list(item)); });
    for (Item& item : owner.items) {
        item.node = is_gone(item) ? nullptr : item.node;
    }
    touch(owner);
}

void WorldDraft::finish_structure() {
    if (forest_node_ != nullptr) {
        for (zengin::Branch& branch : forest_.branches) {
            branch.is_removed = is_removed(branch.vob.node);
        }
        zengin::write_forest(tree_, *forest_node_, forest_);
    }
    if (waynet_node_ != nullptr) {
        std::erase_if(waynet_.waypoints, [&](const auto& point) { return is_removed(point.item.node); });
        zengin::write_waynet(tree_, *waynet_node_, waynet_);
    }
    if (!removed_.empty()) {
        for (Node& owner : lazy_.open_all().nodes()) {
            drop_references(owner);
        }
    }
}

std::string WorldDraft::finish() {
    finish_structure();
    for (const std::uint32_t number : touched_) {
        Node& touched = node(number);
        if (!touched.fits_layout || is_removed(&touched)) {
            continue;
        }
        std::vector<std::string> keys;
        for (const Item& item : zengin::arrange(tree_, touched)) {
            keys.push_back(in_quotes(item.key));
        }
        if (!keys.empty()) {
            notice(fmt::format("left out {} of {}: with its other fields, the game does not store that",
                               listed(keys, "and"), describe(tree_, touched)));
        }
    }
    return lazy_.bytes();
}

} // namespace formats::gothic
