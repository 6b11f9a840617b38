#include "games/gothic/records/references.hpp"

#include "base/io/paths.hpp"

#include <algorithm>

namespace formats::gothic {
namespace {

using zengin::Item;
using zengin::Node;
using NameSet = std::unordered_set<std::string_view, AnyCase, AnyCase>;

/// What became of the VOBs that had one name.
struct NameChange {
    std::string_view new_name;
    bool is_split = false; ///< They were given different names.
};
using Fates = std::unordered_map<std::string_view, NameChange, AnyCase, AnyCase>;

Fates fates_of(const std::vector<LostName>& names) {
    Fates fates;
    for (const LostName& name : names) {
        if (name.old_name.empty() || name.is_waypoint) {
            continue;
        }
        NameChange& fate = fates[name.old_name];
        if (!name.new_name.empty()) {
            fate.is_split =
                fate.is_split || (!fate.new_name.empty() && !equal_any_case(fate.new_name, name.new_name));
            fate.new_name = name.new_name;
        }
    }
    return fates;
}

/// The old names that some VOB still has, other than by taking it over in a swap.
NameSet names_kept(WorldDraft& draft, const Fates& fates) {
    NameSet kept;
    const World& world = draft.view().world();
    for (const auto& [name, fate] : fates) {
        for (const std::uint32_t vob : world.named(name)) {
            const Node& node = draft.node(draft.view().subjects()[vob].node);
            if (!draft.is_removed(&node) && node.value("vobName").bytes == world.vobs()[vob].name) {
                kept.insert(name);
            }
        }
    }
    return kept;
}

void follow_field(WorldDraft& draft, const Node& owner, Item& item, const NameChange& fate, bool is_kept) {
    const zengin::Tree& tree = draft.tree();
    const std::string name = in_quotes(decode(item.value.bytes, tree.code_page));
    const std::string field = fmt::format("{} of {}", in_quotes(item.key), describe(tree, owner));
    if (fate.new_name.empty()) {
        if (!is_kept) {
            draft.notice(fmt::format("{} names {}, which is deleted", field, name));
        }
    } else if (is_kept || fate.is_split) {
        draft.notice(
            fmt::format("{} still names {}: {}", field, name,
                        is_kept ? "another VOB keeps that name" : "its VOBs now have different names"));
    } else {
        item.value.bytes = fate.new_name;
    }
}

/// The lost names that a script has as a string, or a world as a start point or a target.
NameSet names_used_by(const Job& job, const std::string& path, const NameSet& lost, bool is_part) {
    NameSet used;
    const auto use = [&](std::string_view name) {
        if (const auto found = lost.find(name); found != lost.end()) {
            used.insert(*found);
        }
    };
    if (extension_of(path) == "d") {
        const Source script = job.project.read(path);
        const auto pieces = split(script.bytes, '"');
        std::ranges::for_each(pieces, use);
        return used;
    }
    const auto world = read_world(job, path);
    for (const Vob& vob : world->vobs()) {
        std::size_t cursor = 0;
        for (const zengin::Entry& entry :
             vob.object.layout() == nullptr ? std::vector<zengin::Entry>{} : vob.object.entries()) {
            const auto* field = vob.object.layout()->field(entry.key, entry.is_object(), cursor);
            const auto refers = field == nullptr ? zengin::Refers::nothing : field->refers;
            if (refers == zengin::Refers::start_point || (is_part && refers == zengin::Refers::vob)) {
                use(entry.value.bytes);
            }
        }
    }
    return used;
}

bool are_parts_of_one(const Settings& settings, const std::string& a, const std::string& b) {
    return std::ranges::any_of(settings.world_groups, [&](const WorldGroup& group) {
        return matches_path(settings, group.patterns, a) && matches_path(settings, group.patterns, b);
    });
}

/// Only a modfile.ini says where the mod ends; without one nothing is searched.
void warn_of_other_files(const Job& job, WorldDraft& draft, const NameSet& lost, bool has_renames) {
    const zengin::Tree& tree = draft.tree();
    if (job.settings.file.empty()) {
        if (has_renames) {
            draft.notice("scripts and other worlds that use an old name are not changed; with a modfile.ini "
                         "at the top of the mod they are listed");
        }
        return;
    }
    for (const std::string& path : job.project.walk(std::string(folder_of(job.settings.file)))) {
        if (!has_word("d zen", extension_of(path)) || equal_any_case(file_name(path), file_name(tree.path))) {
            continue;
        }
        try {
            for (const std::string_view name :
                 names_used_by(job, path, lost, are_parts_of_one(job.settings, path, tree.path))) {
                draft.notice(fmt::format("{} still names {}", path, in_quotes(decode(name, tree.code_page))));
            }
        } catch (const Error& error) {
            draft.notice(fmt::format("could not look for the old names in {}", error.what()));
        }
    }
}

} // namespace

void follow_references(const Job& job, WorldDraft& draft, const std::vector<LostName>& names) {
    const Fates fates = fates_of(names);
    const NameSet kept = names_kept(draft, fates);
    for (Node& node : draft.tree().nodes()) {
        for (Item& item : node.items) {
            const bool names_vob = item.field != nullptr && item.field->refers == zengin::Refers::vob;
            if (const auto fate = names_vob ? fates.find(item.value.bytes) : fates.end();
                fate != fates.end() && !draft.is_removed(&node)) {
                follow_field(draft, node, item, fate->second, kept.contains(fate->first));
            }
        }
    }
    NameSet lost;
    for (const LostName& name : names) {
        if (!name.old_name.empty() && !kept.contains(name.old_name) &&
            !equal_any_case(name.old_name, name.new_name)) {
            lost.insert(name.old_name);
        }
    }
    if (!lost.empty()) {
        warn_of_other_files(job, draft, lost, std::ranges::any_of(names, [](const LostName& name) {
                                return !name.new_name.empty();
                            }));
    }
}

} // namespace formats::gothic
