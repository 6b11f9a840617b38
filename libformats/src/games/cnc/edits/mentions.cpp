#include "games/cnc/edits/mentions.hpp"

#include "games/cnc/ini/dialect.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::cnc {
namespace {

using Use = Mention::Use;

/// An item of a line in a map or an AI file that is a type's ID.
struct Placement {
    std::string_view section;
    std::size_t item;
    Kind kind;
};

constexpr std::array<Placement, 10> placements{{
    {"Structures", 1, Kind::building},
    {"Structures", 12, Kind::building}, // its three upgrades
    {"Structures", 13, Kind::building},
    {"Structures", 14, Kind::building},
    {"Units", 1, Kind::vehicle},
    {"Infantry", 1, Kind::infantry},
    {"Aircraft", 1, Kind::aircraft},
    {"Terrain", 0, Kind::terrain},
    {"Smudge", 0, Kind::smudge},
    {"AITriggerTypes", 5, Kind::techno}, // what its condition counts
}};

/// Searches one file.
class Search {
public:
    Search(const Mod& mod, const IniFile& file, KeyFile side)
        : mod_(mod), file_(file), document_(file.document()), side_(side) {
        for (const ini::Block& block : document_.blocks()) {
            for (const ini::Entry& entry : document_.entries(block)) {
                if (document_.text(block.name) == "TaskForces") {
                    task_forces_.insert(document_.text(entry.value));
                } else if (document_.text(entry.key) == "NodeCount") {
                    bases_.insert(document_.text(block.name));
                }
            }
        }
    }

    using TypesById = std::unordered_multimap<std::string_view, const Type*, AnyCase, AnyCase>;

    void run(const TypesById& types, std::vector<Mention>& found) const {
        for (const ini::Block& block : document_.blocks()) {
            const std::string_view section = document_.text(block.name);
            const auto look_up = [&](std::string_view word, const ini::Entry* entry, std::size_t item) {
                for (auto [at, end] = types.equal_range(word); at != end; ++at) {
                    Mention mention{.type = at->second,
                                    .file = &file_,
                                    .side = side_,
                                    .section = section,
                                    .entry = entry,
                                    .name = document_.range_of(word)};
                    if (classify(mention, item)) {
                        found.push_back(mention);
                    }
                }
            };
            if (const auto parent = header_parent(document_, block)) {
                look_up(document_.text(*parent), nullptr, 0);
            }
            for (const ini::Entry& entry : document_.entries(block)) {
                if (section == "Sides") {
                    look_up(document_.text(entry.key), &entry, 0);
                }
                std::size_t item = 0;
                for (const std::string_view word : split(document_.text(entry.value), ',')) {
                    look_up(trim(word), &entry, item++);
                }
            }
        }
    }

private:
    /// False when the word names something else that is spelled the same.
    bool classify(Mention& mention, std::size_t item) const {
        const Type& type = *mention.type;
        const std::string_view key = mention.entry != nullptr ? document_.text(mention.entry->key) : "";
        if (mention.entry == nullptr || key == parents_key(mod_.engine())) {
            return document_.text(mention.name) == type.id &&
                   lives_in_art(type.kind) == (side_ == KeyFile::art);
        }
        if (mention.name.offset == mention.entry->key.offset) {
            mention.use = Use::registration;
            return type.kind == Kind::side;
        }
        const auto& registries = mod_.keys().registries();
        if (const auto registry = std::ranges::find(registries, mention.section, &TypeRegistry::section);
            registry != registries.end()) {
            mention.use = Use::registration;
            return registry->kind == type.kind;
        }
        if (const auto kind = placed_kind(mention.section, key, item)) {
            return is_kind_of(type.kind, *kind);
        }
        if (is_counted_by_event(mention, item)) {
            return is_kind_of(type.kind, Kind::techno);
        }
        return classify_by_table(mention, key);
    }

    /// The events 60 and 61 of Yuri's Revenge ask whether a type exists: `60,2,COUNT,ID`.
    [[nodiscard]] bool is_counted_by_event(const Mention& mention, std::size_t item) const {
        if (mention.section != "Events" || item < 4 || !extends(mod_.engine(), Engine::yr)) {
            return false;
        }
        const std::vector<std::string_view> items = split(document_.text(mention.entry->value), ',');
        return has_word("60 61", items[item - 3]) && items[item - 2] == "2";
    }

    [[nodiscard]] std::optional<Kind> placed_kind(std::string_view section, std::string_view key,
                                                  std::size_t item) const {
        const bool is_numbered = parse_integer(key).has_value();
        if (is_numbered && item == 1 && task_forces_.contains(section)) {
            return Kind::techno;
        }
        if (is_numbered && item == 0 && bases_.contains(section)) {
            return Kind::building;
        }
        const auto* placement = std::ranges::find_if(
            placements, [&](const Placement& each) { return each.section == section && each.item == item; });
        return placement != placements.end() ? std::optional(placement->kind) : std::nullopt;
    }

    /// A section that only an overlay lists, or nothing does, may be of any kind.
    [[nodiscard]] std::vector<const KeyDefinition*> rows_for(std::string_view section,
                                                             std::string_view key) const {
        const KeyTable& table = mod_.keys();
        std::vector<KeyScope> known;
        std::vector<KeyScope> all;
        if (const auto global = side_ == KeyFile::rules ? table.global(section) : std::nullopt) {
            known.push_back(*global);
        }
        for (auto number = static_cast<std::size_t>(Kind::building); number < kind_count; ++number) {
            const auto kind = static_cast<Kind>(number);
            all.push_back(KeyTable::scope(kind));
            const Type* type =
                side_ == KeyFile::rules && !lives_in_art(kind) ? mod_.find_type(kind, section) : nullptr;
            if (type != nullptr && type->id == section) {
                known.push_back(all.back());
            }
        }
        std::vector<const KeyDefinition*> rows;
        for (const KeyScope scope : known.empty() ? all : known) {
            rows.push_back(table.find(scope, side_, key));
        }
        std::erase(rows, nullptr);
        return rows;
    }

    [[nodiscard]] bool refers_to(const KeyDefinition& row, std::string_view section, Kind kind) const {
        if (row.name == "TurretAnim") {
            const Type* building = mod_.find_type(Kind::building, section);
            return kind == Kind::anim &&
                   (building == nullptr || !Mod::flag(mod_.rules_value(*building, "TurretAnimIsVoxel")));
        }
        switch (row.type) {
        case ValueType::reference:
            return is_kind_of(kind, row.target);
        case ValueType::prerequisite:
            return is_kind_of(kind, extends(mod_.engine(), Engine::ares) ? Kind::techno : Kind::building);
        case ValueType::armor:
            return kind == Kind::armor;
        default:
            return row.name == "Side" && kind == Kind::side;
        }
    }

    bool classify_by_table(Mention& mention, std::string_view key) const {
        const Kind kind = mention.type->kind;
        const std::vector<const KeyDefinition*> rows = rows_for(mention.section, key);
        for (const KeyDefinition* row : rows) {
            if (refers_to(*row, mention.section, kind)) {
                mention.length = row->length;
                return true;
            }
        }
        mention.use = Use::unclear;
        // An animation takes its art section along, which `Image=` of another type may name.
        const auto may_mean_it = [&](const KeyDefinition* row) {
            return (row->type == ValueType::text &&
                    !has_word("Name UIName TurretAnim Side Suffix Prefix", row->name)) ||
                   (row->type == ValueType::image && lives_in_art(kind));
        };
        return rows.empty() || std::ranges::any_of(rows, may_mean_it);
    }

    const Mod& mod_;
    const IniFile& file_;
    const ini::Document& document_;
    KeyFile side_;
    std::unordered_set<std::string_view> task_forces_;
    std::unordered_set<std::string_view> bases_; // Houses, whose numbered keys are the AI's base nodes.
};

} // namespace

std::vector<IniFilePtr> overlay_files(EditSession& session) {
    std::set<std::string> seen;
    for (const IniFilePtr& file : session.mod().files()) {
        seen.insert(file->path());
    }
    std::vector<IniFilePtr> files;
    for (const DatabasePtr& overlay : session.overlays()) {
        std::ranges::copy_if(overlay->files, std::back_inserter(files),
                             [&](const IniFilePtr& file) { return seen.insert(file->path()).second; });
    }
    return files;
}

std::vector<Mention> find_mentions(EditSession& session, const std::vector<const Type*>& types) {
    Search::TypesById by_id;
    for (const Type* type : types) {
        by_id.emplace(type->id, type);
    }
    std::vector<Mention> found;
    std::set<std::string> seen;
    const auto search = [&](const std::vector<IniFilePtr>& files, KeyFile side) {
        for (const IniFilePtr& file : files) {
            if (seen.insert(file->path()).second) {
                Search(session.mod(), *file, side).run(by_id, found);
            }
        }
    };
    if (!types.empty()) {
        search(session.own_files(KeyFile::rules), KeyFile::rules);
        search(session.own_files(KeyFile::art), KeyFile::art);
        search(overlay_files(session), KeyFile::rules);
        search(session.ai_files(), KeyFile::rules);
    }
    return found;
}

} // namespace formats::cnc
