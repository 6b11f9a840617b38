#include "games/cnc/references/name_lookup.hpp"

#include "codecs/ini/values.hpp"
#include "games/cnc/ini/dialect.hpp"

#include <algorithm>
#include <span>

namespace formats::cnc {

bool names_art(const KeyDefinition& key) {
    return key.type == ValueType::image || (key.type == ValueType::reference && key.target == Kind::sequence);
}

std::optional<Kind> kind_named_by(const KeyDefinition& key) {
    if (key.type == ValueType::prerequisite) {
        return Kind::building;
    }
    return key.type == ValueType::reference && !names_art(key) ? std::optional(key.target) : std::nullopt;
}

bool is_no_image(std::string_view name) {
    return ini::is_none(name) || equal_any_case(name, "null");
}

NameLookup::NameLookup(const Mod& mod) : mod_(mod) {
    const auto& built_in = mod.keys().choices("Prerequisite")->spellings;
    groups_.insert(built_in.begin(), built_in.end());
    for (const auto& layer : mod.layers()) {
        add_groups(*layer->rules);
    }
    // The engine finds a house by its `Name` too: the stock `Owner=Civilian` means [Neutral].
    for (const Type* house : mod.types(Kind::house)) {
        house_names_.insert(Mod::text(mod.rules_value(*house, "Name")));
    }
}

void NameLookup::add_groups(const Database& rules) {
    const auto add = [&](std::string_view name, std::string_view prefix) {
        const Section* section = mod_.keys().global(name) ? rules.find(name) : nullptr;
        if (section == nullptr) {
            return;
        }
        for (const Assignment& line : section->assignments) {
            if (line.key.starts_with(prefix)) {
                groups_.insert(line.key.substr(prefix.size()));
            }
        }
    };
    add("GenericPrerequisites", "");
    add("PrerequisiteGroups", "");
    if (has_ares_syntax(mod_.engine())) {
        add("General", "Prerequisite");
    }
}

std::optional<Target> NameLookup::find(const KeyDefinition& key, std::string_view name,
                                       std::size_t layer) const {
    if (names_art(key) && mod_.art() != nullptr && !is_no_image(name)) {
        return Target{.is_found = mod_.art()->find(name) != nullptr};
    }
    const auto kind = kind_named_by(key);
    if (!kind || name.empty() || ini::is_none(name)) {
        return std::nullopt;
    }
    const Type* type = mod_.find_type(*kind, name);
    // `<all>` and its kin are words of the extensions. Rules that list no houses are an excerpt.
    const bool is_word = name.starts_with('<') ||
                         (key.type == ValueType::prerequisite && groups_.contains(name)) ||
                         (*kind == Kind::house && (house_names_.empty() || house_names_.contains(name)));
    if (is_word) {
        return type != nullptr ? std::optional(Target{*kind, type, true}) : std::nullopt;
    }
    if (key.creates) {
        return Target{*kind, type, can_be_made(*kind, type, name)};
    }
    // A building keeps the names of its animations, and looks them up when it shows them.
    const bool is_looked_up_late = key.file == KeyFile::art || *kind == Kind::anim;
    return Target{*kind, type, type != nullptr && (is_looked_up_late || !is_made_after(*type, layer))};
}

// A section that nothing lists yet is fine where naming it makes the type.
bool NameLookup::can_be_made(Kind kind, const Type* type, std::string_view name) const {
    if (lives_in_art(kind) && mod_.art() == nullptr) {
        return true;
    }
    if (type != nullptr) {
        return type->is_registered || mod_.section(*type) != nullptr;
    }
    const auto has_section = [&](const auto& layer) { return layer->rules->find(name) != nullptr; };
    return lives_in_art(kind) ? mod_.art()->find(name) != nullptr
                              : std::ranges::any_of(mod_.layers(), has_section);
}

bool NameLookup::is_made_after(const Type& type, std::size_t layer) const {
    return std::ranges::any_of(std::span(mod_.layers()).subspan(layer + 1), [&](const auto& later) {
        return later->types_by_kind[static_cast<std::size_t>(type.kind)].by_id.contains(type.id);
    });
}

} // namespace formats::cnc
