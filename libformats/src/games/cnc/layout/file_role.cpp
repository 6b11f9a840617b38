#include "games/cnc/layout/file_role.hpp"

#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "games/cnc/ini/dialect.hpp"

#include <algorithm>

namespace formats::cnc {
namespace {

constexpr std::string_view map_extensions = "map mpr yrm";
constexpr std::string_view techno_registries = "BuildingTypes VehicleTypes InfantryTypes AircraftTypes";
constexpr std::string_view other_registries =
    "OverlayTypes SuperWeaponTypes Warheads SmudgeTypes TerrainTypes "
    "VoxelAnims ParticleSystems Tiberiums WeaponTypes";
constexpr std::string_view rules_sections =
    "AudioVisual CombatDamage CrateRules JumpjetControls SpecialWeapons "
    "MultiplayerDefaults MultiplayerDialogSettings";
constexpr std::string_view map_sections = "IsoMapPack5 OverlayPack OverlayDataPack CellTags";
constexpr std::string_view companion_sections = "SoundList TaskForces ScriptTypes TeamTypes AITriggerTypes "
                                                "DialogList";
// Other programs use these too.
constexpr std::string_view everyday_keys =
    "Name Type Color Image Width Height Size Start End Rate Action Side";

std::size_t count_sections(const IniFile& file, std::string_view names) {
    const std::vector<std::string_view> wanted = split_words(names);
    return static_cast<std::size_t>(std::count_if(wanted.begin(), wanted.end(), [&](std::string_view name) {
        return file.document().find_block(name) != nullptr;
    }));
}

struct KeyCounts {
    std::size_t all = 0;
    std::size_t rules = 0;
    std::size_t art = 0;
};

KeyCounts count_keys(const KeyTable& table, const ini::Document& document) {
    KeyCounts counts;
    const std::vector<std::string_view> everyday = split_words(everyday_keys);
    for (const ini::Entry& entry : document.entries()) {
        const std::string_view name = document.text(entry.key);
        if (std::find(everyday.begin(), everyday.end(), name) != everyday.end()) {
            continue;
        }
        ++counts.all;
        if (const KeyDefinition* key = table.find_anywhere(name)) {
            ++(key->file == KeyFile::art ? counts.art : counts.rules);
        }
    }
    counts.all -= std::min(counts.all, listed_files(document).size());
    return counts;
}

Role role_by_keys(const IniFile& file) {
    for (const Engine family : {Engine::ra2, Engine::ts}) {
        const KeyCounts counts = count_keys(IniFiles::family_keys(family), file.document());
        const std::size_t known = counts.rules + counts.art;
        const bool only_includes = counts.all == 0 && count_sections(file, ares_includes) > 0;
        if (2 * known > counts.all || only_includes || (known > 0 && has_rules_name(file.path()))) {
            return counts.art > counts.rules ? Role::art : Role::fragment;
        }
    }
    return Role::unrelated;
}

} // namespace

bool changes_types_of(const IniFile& file, const IniFile& rules) {
    constexpr std::size_t sample_size = 20;
    const auto& blocks = file.document().blocks();
    const auto sample = std::span(blocks).first(std::min(blocks.size(), sample_size));
    const auto shared = std::count_if(sample.begin(), sample.end(), [&](const ini::Block& block) {
        const std::string_view name = file.document().text(block.name);
        return rules.document().find_block(name) != nullptr &&
               !IniFiles::family_keys(Engine::ts).global(name);
    });
    return 2 * shared > std::ssize(sample);
}

bool is_map(const IniFile& file) {
    return has_word(map_extensions, extension_of(file.path())) || count_sections(file, map_sections) > 0;
}

bool is_whole_rules(const IniFile& file) {
    return count_sections(file, techno_registries) >= 3 && count_sections(file, "General Sides") == 2 &&
           count_sections(file, "Houses Countries") > 0;
}

bool is_telltale_section(std::string_view name) {
    const auto lists = {techno_registries, other_registries,   rules_sections,
                        map_sections,      companion_sections, ares_includes};
    return std::any_of(lists.begin(), lists.end(),
                       [&](std::string_view list) { return has_word(list, name); });
}

bool is_scenario_section(std::string_view name) {
    return has_word("Basic Map Header Preview Briefing Ranking Lighting SpecialFlags VariableNames Waypoints "
                    "Triggers Events Actions Tags Structures Units Infantry Aircraft Terrain Smudge "
                    "AITriggerTypesEnable",
                    name) ||
           has_word(companion_sections, name);
}

bool has_rules_name(std::string_view path) {
    return known_file("rules", path) != nullptr;
}

bool is_called_like_rules(std::string_view path) {
    return glob_match("*rules*", file_name(path));
}

bool has_game_file_name(std::string_view path) {
    return known_file("rules expansion art ai sound", path) != nullptr ||
           has_word(map_extensions, extension_of(path));
}

bool is_client_option(const std::string& path) {
    return known_folder("option", real_path(path)) != nullptr;
}

bool is_merged_by_client(const std::string& path) {
    return known_folder("option source", real_path(path)) != nullptr;
}

bool has_registry(const IniFile& file) {
    return count_sections(file, techno_registries) + count_sections(file, other_registries) > 0;
}

Role guess_role(const IniFile& file) {
    if (is_map(file)) {
        return Role::map;
    }
    if (known_file("art", file.path()) != nullptr) {
        return Role::art;
    }
    if (is_whole_rules(file)) {
        return Role::rules;
    }
    if (is_client_option(file.path()) && !has_rules_name(file.path())) {
        return Role::fragment;
    }
    const bool is_called_rules = has_rules_name(file.path());
    Role role = Role::fragment;
    if (!has_registry(file) && count_sections(file, rules_sections) == 0 &&
        count_sections(file, "Triggers Events Actions") < 3) {
        role = count_sections(file, companion_sections) > 0 ? Role::companion : role_by_keys(file);
    }
    const bool is_bare =
        file.document().entries().empty() || count_sections(file, "General #include $Include $Inherit") > 0;
    return is_called_rules && (role != Role::unrelated || is_bare) ? Role::rules : role;
}

RoleWords describe_role(const IniFile& file, Role role) {
    const KnownFile* known = known_file("ai sound data", file.path());
    if (role == Role::map) {
        return {"map", "it has a map's extension or terrain"};
    }
    if (role == Role::art) {
        return {"art", "it has art keys, but no rules load it"};
    }
    const KnownFile* folder = known_folder("option", real_path(file.path()));
    if (role == Role::unrelated && folder != nullptr) {
        return {"overlay", "it has no INI section"};
    }
    if (role == Role::rules || role == Role::fragment) {
        return {"overlay", std::string(folder != nullptr ? folder->description
                                                         : "it has sections or keys of rules or of a map")};
    }
    for (const ini::Block& block : file.document().blocks()) {
        if (known == nullptr && role == Role::unrelated) {
            known = known_file("client", "[" + std::string(file.document().text(block.name)) + "]");
        }
    }
    if (known != nullptr) {
        return {known->role, std::string(known->description)};
    }
    return role == Role::companion ? RoleWords{"data", "it lists sounds, speech or AI teams"}
                                   : RoleWords{"unrelated", std::string(unrelated_reason)};
}

const KnownFile* tool_of(const Input& input, Role role) {
    if (const KnownFile* known = known_file("settings client editor", input.path)) {
        // Whoever names the client's copy of a map wants it checked as one.
        return input.is_named && role == Role::map ? nullptr : known;
    }
    const bool is_surely_game_data = role == Role::rules || has_game_file_name(input.path) ||
                                     known_folder("option", input.relative) != nullptr;
    return is_surely_game_data ? nullptr : known_folder("client editor", input.relative);
}

} // namespace formats::cnc
