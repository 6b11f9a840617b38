#include "api/zengin/open_archive.hpp"

#include "api/overrides.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "codecs/zengin/tree/arrange.hpp"
#include "codecs/zengin/tree/reencode.hpp"
#include "codecs/zengin/tree/writer.hpp"
#include "verbs/registry.hpp"

#include <algorithm>

namespace formats::zengin {
namespace {

std::shared_ptr<const gothic::World> world_of(const Job& job, const std::string& path,
                                              std::optional<std::string> bytes) {
    return std::make_shared<const gothic::World>(
        bytes ? make_source(path, std::move(*bytes)) : job.workspace.read(path), gothic::read_options(job));
}

bool joins(const OpenArchive::WayEnds& way, std::size_t from, std::size_t to) {
    return (way[0] == from && way[1] == to) || (way[0] == to && way[1] == from);
}

} // namespace

OpenArchive::OpenArchive(const std::string& path, std::optional<std::string> bytes, const Options& options)
    : workspace_(all_formats(), overrides_of(options)), job_(workspace_.job_for(path)),
      view_(world_of(job_, path, std::move(bytes)), {path}, Scope::files), draft_(job_, view_) {
    members_.reserve(view_.subjects().size());
    for (const gothic::RecordObject& subject : view_.subjects()) {
        const std::size_t member = members_.size();
        members_.push_back({subject.role, subject.node, view_.records()[member].parent});
        if (subject.role == Role::vob) {
            children_of_parent(members_.back().parent).push_back(member);
        }
    }
    const std::size_t first_waypoint = view_.world().vobs().size();
    for (const gothic::Way& way : view_.world().ways()) {
        if (way.from != gothic::none && way.to != gothic::none) {
            ways_.push_back({first_waypoint + way.from, first_waypoint + way.to});
        }
    }
}

std::string OpenArchive::bytes(Encoding wanted) {
    std::string edited = draft_.finish();
    if (wanted == encoding()) {
        return edited;
    }
    // Re-encoding changes a tree, so it gets one of its own.
    const ParsedArchive archive(make_source(tree_.path, std::move(edited)),
                                {tree_.layouts, tree_.game, tree_.code_page});
    Tree tree = make_tree(archive);
    const std::vector<std::string> losses = reencode(tree, wanted);
    Sink out;
    write_archive(tree, out);
    for (const std::string& loss : losses) {
        draft_.notice(loss);
    }
    return out.take();
}

OpenArchive::Member& OpenArchive::living(std::size_t member) {
    if (members_[member].is_removed) {
        fail(member, "it has been removed");
    }
    return members_[member];
}

Node& OpenArchive::node(std::size_t member) {
    return draft_.node(living(member).node);
}

OpenArchive::Role OpenArchive::role(std::size_t member) {
    return living(member).role;
}

bool OpenArchive::is_a(std::size_t member, std::string_view class_name) {
    const Node& unopened = tree_.nodes()[living(member).node];
    const auto is_in = [&](std::string_view chain) {
        const auto names = split(chain, ':');
        return std::ranges::find(names, class_name) != names.end();
    };
    return is_in(unopened.chain) || (unopened.layout != nullptr && is_in(unopened.layout->chain));
}

Place OpenArchive::place_as_read(std::size_t member) const {
    return member < view_.records().size() ? view_.records()[member].place : Place{.file = tree_.path};
}

Place OpenArchive::place(std::size_t member) {
    living(member);
    return place_as_read(member);
}

void OpenArchive::fail(std::size_t member, const std::string& message) {
    throw Error(place_as_read(member),
                fmt::format("{}: {}", describe(tree_, draft_.node(members_[member].node)), message));
}

void OpenArchive::require_own(OpenArchive& owner, std::size_t member) const {
    if (&owner != this) {
        owner.fail(member, fmt::format("expected an object of the archive that is being changed ({}), found "
                                       "one of another",
                                       tree_.path));
    }
}

std::size_t OpenArchive::parent(std::size_t vob) {
    return living(vob).parent;
}

std::vector<std::size_t>& OpenArchive::children_of_parent(std::size_t parent) {
    return parent == no_record ? roots_ : living(parent).children;
}

const std::vector<std::size_t>& OpenArchive::children(std::size_t vob) {
    return children_of_parent(vob);
}

std::vector<std::size_t> OpenArchive::descendants(std::size_t vob) {
    std::vector<std::size_t> found;
    std::vector<std::size_t> waiting(children(vob).rbegin(), children(vob).rend());
    while (!waiting.empty()) {
        found.push_back(waiting.back());
        waiting.pop_back();
        waiting.insert(waiting.end(), children(found.back()).rbegin(), children(found.back()).rend());
    }
    return found;
}

std::vector<std::size_t> OpenArchive::with_role(Role role) const {
    std::vector<std::size_t> found;
    for (std::size_t member = 0; member < members_.size(); ++member) {
        if (members_[member].role == role && !members_[member].is_removed) {
            found.push_back(member);
        }
    }
    return found;
}

std::uint32_t OpenArchive::branch(std::size_t vob) {
    if (vob == no_record) {
        return no_parent;
    }
    const auto found = draft_.branch_of(node(vob));
    if (!found) {
        fail(vob, "only the VOBs of a VobTree have parents and children");
    }
    return *found;
}

/// Its node is in no list yet, so a failure leaves nothing in the file.
std::size_t OpenArchive::add_member(Role role, const ClassLayout& layout, std::string_view name,
                                    const Vec3& position) {
    Node& added = tree_.add_object(layout);
    arrange(tree_, added);
    const std::size_t member = members_.size();
    members_.push_back({role, added.number});
    try {
        move(member, position);
        set(member, name_key(added), {std::string(name)});
    } catch (const Error&) {
        members_.pop_back();
        throw;
    }
    return member;
}

std::size_t OpenArchive::add_vob(std::string_view class_name, std::string_view name, const Vec3& position,
                                 std::size_t parent) {
    const ClassLayout* layout = tree_.layouts->find(class_name);
    if (layout == nullptr) {
        tree_.fail(unknown_name("class", class_name, tree_.layouts->class_names()));
    }
    if (!layout->is_vob) {
        tree_.fail(fmt::format("expected a class of VOBs, found {}", in_quotes(class_name)));
    }
    const std::uint32_t parent_branch = branch(parent);
    const std::size_t vob = add_member(Role::vob, *layout, name, position);
    try {
        draft_.add_branch(node(vob), parent_branch);
    } catch (const Error&) {
        members_.pop_back();
        throw;
    }
    members_[vob].parent = parent;
    children_of_parent(parent).push_back(vob);
    return vob;
}

std::size_t OpenArchive::add_waypoint(std::string_view name, const Vec3& position) {
    const std::size_t added = add_member(Role::waypoint, *tree_.layouts->find("zCWaypoint"), name, position);
    try {
        draft_.waynet().waypoints.push_back({object_item({}, &node(added))});
    } catch (const Error&) {
        members_.pop_back();
        throw;
    }
    return added;
}

void OpenArchive::set_parent(std::size_t vob, std::size_t parent) {
    for (std::size_t above = parent; above != no_record; above = living(above).parent) {
        if (above == vob) {
            fail(vob, "a VOB cannot be below itself in the VOB tree");
        }
    }
    const std::uint32_t own_branch = branch(vob);
    const std::uint32_t parent_branch = branch(parent);
    draft_.forest().branches[own_branch].parent = parent_branch;
    std::erase(children_of_parent(members_[vob].parent), vob);
    members_[vob].parent = parent;
    std::vector<std::size_t>& siblings = children_of_parent(parent);
    siblings.insert(std::ranges::upper_bound(siblings, vob), vob);
}

void OpenArchive::remove(std::size_t member) {
    std::vector<std::size_t> removed = descendants(member);
    removed.push_back(member);
    // The writer would refuse too, but by then the archive could never be saved again.
    if (tree_.numbering && tree_.numbering->is_fixed && member < view_.records().size()) {
        fail(member,
             "cannot remove it: this BINARY archive has objects with no known layout, which may refer "
             "to it. Describe their classes in a table");
    }
    for (const std::size_t each : removed) {
        draft_.remove(node(each), members_[each].role);
    }
    std::erase(children_of_parent(members_[member].parent), member);
    for (const std::size_t each : removed) {
        members_[each].is_removed = true;
    }
    if (members_[member].role == Role::waypoint) {
        std::erase_if(ways_, [&](const WayEnds& way) { return way[0] == member || way[1] == member; });
    }
}

void OpenArchive::add_way(std::size_t from, std::size_t to) {
    const std::array ends{object_item({}, &node(from)), object_item({}, &node(to))};
    if (from == to) {
        fail(from, "a way cannot lead from a waypoint to itself");
    }
    if (std::ranges::none_of(ways_, [&](const WayEnds& way) { return joins(way, from, to); })) {
        draft_.waynet().ways.push_back(ends);
        ways_.push_back({from, to});
    }
}

void OpenArchive::remove_way(std::size_t from, std::size_t to) {
    const std::size_t from_node = living(from).node;
    const std::size_t to_node = living(to).node;
    const auto is_it = [&](const WayEnds& way) { return joins(way, from, to); };
    if (std::ranges::none_of(ways_, is_it)) {
        fail(from, fmt::format("no way leads to {}", in_quotes(name(to))));
    }
    std::erase_if(draft_.waynet().ways, [&](const std::array<Item, 2>& way) {
        return joins({way[0].node->number, way[1].node->number}, from_node, to_node);
    });
    std::erase_if(ways_, is_it);
}

} // namespace formats::zengin
