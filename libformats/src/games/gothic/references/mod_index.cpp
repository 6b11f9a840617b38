#include "games/gothic/references/mod_index.hpp"

#include "base/io/paths.hpp"
#include "base/report.hpp"
#include "games/gothic/references/plain_file.hpp"
#include "games/gothic/references/targets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace formats::gothic {
namespace {

using Use = Reference::Use;
using SymbolIds = std::vector<SymbolId>;

std::string_view kind_of(const Scripts& scripts, const Declaration& declared) {
    constexpr std::array<std::string_view, 5> kinds{symbol_kind::function, symbol_kind::constant,
                                                    symbol_kind::instance, "prototype", "class"};
    if (declared.kind == Declaration::Kind::instance) {
        const std::string_view type = scripts.class_of(declared);
        for (const Need& need : needs) {
            if (need.kind == declared.kind && is_class_for(type, need)) {
                return need.wanted;
            }
        }
        return equal_any_case(type, "Npc_Default") ? symbol_kind::npc : symbol_kind::instance;
    }
    return kinds.at(static_cast<std::size_t>(declared.kind));
}

class ModIndexer {
public:
    explicit ModIndexer(const ModContext& mod) : mod_(mod), scripts_(mod.scripts()) {}

    ReferenceIndex run(std::vector<std::shared_ptr<const World>> loaded) {
        for (auto& world : loaded) {
            define_world(std::move(world), false);
        }
        define_other_worlds();
        define_scripts();
        for (const auto& [path, scope] : worlds_) {
            link_world(scope);
        }
        for (std::size_t file = 0; file < script_files_.size(); ++file) {
            if (!is_replaced(scripts_.files[file].path, file >= scripts_.own_files)) {
                link_script(file);
            }
        }
        if (scripts_.files.empty()) {
            index_.caveats.emplace_back(
                "no Daedalus .d files were found with the worlds, so what only scripts "
                "use is listed too");
        } else if (!has_whole_scripts(mod_, needs.front())) {
            index_.caveats.emplace_back("only some of the scripts were found, so what only the others use is "
                                        "listed too; give the game's with --game-dir");
        }
        return std::move(index_);
    }

private:
    using Names = std::unordered_map<std::string_view, SymbolId, AnyCase, AnyCase>;

    /// Each world has names of its own.
    struct WorldScope {
        const World* world = nullptr;
        Names vobs;
        Names waypoints;
        SymbolIds by_vob; ///< `no_symbol` for one with no name.
    };

    [[nodiscard]] bool is_replaced(std::string_view path, bool is_game) const {
        return is_game && mod_.files().has_own(file_name(path));
    }

    void define_other_worlds() {
        for (const FoundFile& file : mod_.files().all()) {
            if (!ends_with_any_case(file.path, ".zen") || is_replaced(file.path, file.is_game) ||
                worlds_.contains(mod_.job().workspace.identity(file.path))) {
                continue;
            }
            try {
                define_world(read_world(mod_.job(), file.path), file.is_game);
            } catch (const Error& error) {
                mod_.job().notices.add(
                    fmt::format("names could not be looked up in a world: {}", error.what()));
            }
        }
    }

    SymbolId define_name(Names& names, std::string_view kind, const World& world, const Site& site) {
        if (site.length == 0) {
            return no_symbol;
        }
        const std::string_view name =
            utf8_name(index_, world, world.archive().source().bytes.substr(site.offset, site.length));
        const auto [known, is_new] = names.try_emplace(name);
        if (is_new) {
            known->second = index_.add_symbol(kind, name);
            places_.emplace(name, known->second);
        }
        return index_.define(known->second, site);
    }

    void define_world(std::shared_ptr<const World> kept, bool is_game) {
        const World& world = *kept;
        index_.keep(std::move(kept));
        WorldScope& scope =
            worlds_[mod_.job().workspace.identity(world.archive().source().path)] = {.world = &world};
        for (const Vob& vob : world.vobs()) {
            // Scripts find free points by a part of the name, so these are in use like any VOB.
            const auto kind = vob.object.is_a("zCVobSpot") ? symbol_kind::waypoint : symbol_kind::vob;
            scope.by_vob.push_back(
                define_name(scope.vobs, kind, world, site_of(world, vob.object, "vobName")));
            if (scope.by_vob.back() != no_symbol) {
                index_.add_root(scope.by_vob.back());
            }
        }
        SymbolIds points;
        for (const Waypoint& point : world.waypoints()) {
            points.push_back(define_name(scope.waypoints, symbol_kind::waypoint, world,
                                         site_of(world, point.object, "wpName")));
            if (is_game && points.back() != no_symbol) {
                index_.add_root(points.back());
            }
        }
        auto owner = static_cast<std::uint32_t>(world.archive().document().objects.size());
        for (const Way& way : world.ways()) {
            const Site site{&world, way.entry.offset, 0, owner++, way.entry.key};
            if (way.from != none && way.to != none && points[way.from] != no_symbol &&
                points[way.to] != no_symbol) {
                index_.add({site, points[way.from], points[way.to], Use::by_position});
                index_.add({site, points[way.to], points[way.from], Use::by_position});
            }
        }
    }

    void define_scripts() {
        for (const Source& script : scripts_.files) {
            script_files_.push_back(std::make_shared<const PlainFile>(script));
            index_.keep(script_files_.back());
        }
        for (const Declaration& declared : scripts_.symbols) {
            const std::string_view kind = kind_of(scripts_, declared);
            const SymbolId symbol = index_.intern(kind, declared.name);
            declared_.push_back(index_.define(symbol, script_files_[declared.file]->site(declared.name)));
            if (kind != symbol_kind::item || declared.file >= scripts_.own_files) {
                index_.add_root(symbol);
            }
        }
        for (const Need& need : needs) {
            by_need_.try_emplace(need.wanted, scripts_, need);
        }
    }

    /// Refers to each symbol once. With none, the name is one that nothing defines.
    void link(Reference reference, SymbolIds targets, std::string_view kind, std::string_view name) {
        if (targets.empty()) {
            const auto [known, is_new] = undefined_[kind].try_emplace(name);
            if (is_new) {
                known->second = index_.add_symbol(kind, name);
            }
            targets.push_back(known->second);
        }
        std::ranges::sort(targets);
        targets.erase(std::ranges::unique(targets).begin(), targets.end());
        for (const SymbolId target : targets) {
            reference.to = target;
            index_.add(reference);
        }
    }

    /// In these worlds and their other parts.
    SymbolIds find_in_worlds(const std::vector<std::string>& paths, std::string_view name,
                             bool with_waypoints) {
        SymbolIds found;
        for (const std::string& path : paths) {
            const auto [parts, is_new] = parts_.try_emplace(path);
            if (is_new) {
                parts->second = mod_.other_parts(path);
                parts->second.push_back(path);
                std::ranges::transform(parts->second, parts->second.begin(), [&](const std::string& part) {
                    return mod_.job().workspace.identity(part);
                });
            }
            for (const std::string& part : parts->second) {
                const auto scope = worlds_.find(part);
                if (scope != worlds_.end() && scope->second.vobs.contains(name)) {
                    found.push_back(scope->second.vobs.at(name));
                }
                if (scope != worlds_.end() && with_waypoints && scope->second.waypoints.contains(name)) {
                    found.push_back(scope->second.waypoints.at(name));
                }
            }
        }
        return found;
    }

    SymbolId file_symbol(const Symbol& named) {
        if (const SymbolId known = index_.find(named.kind, named.name); known != no_symbol) {
            return known;
        }
        const SymbolId symbol = index_.add_symbol(named.kind, named.name);
        index_.add_root(symbol);
        for (std::string& path : find_asset(mod_, named.name)) {
            index_.define(symbol, {index_.keep(std::make_shared<const PlainFile>(Source{std::move(path)}))});
        }
        return symbol;
    }

    void link_field(const World& world, Reference reference, const Symbol& named) {
        SymbolIds targets;
        std::string_view kind = named.kind;
        std::string_view name = named.name;
        if (kind == symbol_kind::vob) {
            targets = find_in_worlds({world.archive().source().path}, name, false);
            if (const Declaration* inserted = targets.empty() ? find_inserted(mod_, name) : nullptr) {
                targets.push_back(declared_[static_cast<std::size_t>(inserted - scripts_.symbols.data())]);
            } else if (targets.empty() && is_provided_by_game(name)) {
                return;
            }
        } else if (kind == symbol_kind::start_point) {
            const std::string level =
                world.archive().decoded(world.object_at(reference.site).text("levelName"));
            targets = find_in_worlds(mod_.files().copies_of(level), name, true);
            kind = symbol_kind::waypoint;
        } else if (kind == symbol_kind::file || kind == symbol_kind::world) {
            targets.push_back(file_symbol(named));
        } else {
            for (const std::size_t position : by_need_.at(kind).find(name)) {
                targets.push_back(declared_[position]);
            }
        }
        if (kind == symbol_kind::function_prefix) {
            reference.use = Use::implies;
            kind = symbol_kind::function;
            name = index_.keep(std::string(name) + "_S1");
        }
        link(reference, std::move(targets), kind, name);
    }

    void link_world(const WorldScope& scope) {
        const World& world = *scope.world;
        for (const Reference& reference : world.names().references()) {
            const std::uint32_t vob = world.vob_of(world.object_at(reference.site));
            link_field(world, {.site = reference.site, .from = vob == none ? no_symbol : scope.by_vob[vob]},
                       world.names().symbols()[reference.to]);
        }
    }

    /// A string may be the name of anything; a word only of what scripts declare.
    void link_token(const Token& token, Reference reference, bool is_waypoint) {
        SymbolIds targets;
        if (token.kind == Token::Kind::string) {
            for (auto [each, end] = places_.equal_range(token.text); each != end; ++each) {
                targets.push_back(each->second);
            }
            if (const SymbolId file = index_.find(symbol_kind::file, token.text); file != no_symbol) {
                targets.push_back(file);
            }
        }
        if (!is_waypoint) {
            for (auto [each, end] = scripts_.by_name.equal_range(token.text); each != end; ++each) {
                targets.push_back(declared_[each->second]);
            }
        }
        if (is_waypoint || !targets.empty()) {
            reference.use = is_waypoint || token.kind == Token::Kind::word ? Use::names : Use::unclear;
            link(reference, std::move(targets), symbol_kind::waypoint, token.text);
        }
    }

    void link_script(std::size_t file) {
        const std::vector<Token> tokens = tokens_of(scripts_.files[file].bytes);
        const std::vector<std::string_view> waypoints = waypoint_literals(tokens);
        auto next_waypoint = waypoints.begin();
        auto next_declared = std::ranges::lower_bound(scripts_.symbols, file, {}, &Declaration::file);
        SymbolId from = no_symbol;
        int depth = 0;
        for (const Token& token : tokens) {
            if (next_declared != scripts_.symbols.end() && next_declared->name.data() == token.text.data()) {
                if (depth <= 0) {
                    from = declared_[static_cast<std::size_t>(next_declared - scripts_.symbols.begin())];
                }
                ++next_declared;
            } else if (token.kind == Token::Kind::mark) {
                depth += static_cast<int>(token.is('{')) - static_cast<int>(token.is('}'));
            } else {
                const bool is_waypoint =
                    next_waypoint != waypoints.end() && next_waypoint->data() == token.text.data();
                next_waypoint += is_waypoint ? 1 : 0;
                link_token(token, {script_files_[file]->site(token.text), from}, is_waypoint);
            }
        }
    }

    const ModContext& mod_;
    const Scripts& scripts_;
    ReferenceIndex index_;
    std::map<std::string, WorldScope> worlds_; ///< By real path.
    std::map<std::string, std::vector<std::string>>
        parts_; ///< The real paths of a world and its other parts.
    /// The VOBs and waypoints of all worlds, since scripts serve them all.
    std::unordered_multimap<std::string_view, SymbolId, AnyCase, AnyCase> places_;
    std::vector<std::shared_ptr<const PlainFile>> script_files_;
    SymbolIds declared_; ///< As `Scripts::symbols`.
    std::map<std::string_view, Declared> by_need_;
    std::map<std::string_view, Names> undefined_;
};

} // namespace

ReferenceIndex index_mod(const ModContext& mod, std::vector<std::shared_ptr<const World>> loaded) {
    return ModIndexer(mod).run(std::move(loaded));
}

ReferenceIndex index_waypoint_calls(const Scripts& scripts) {
    ReferenceIndex index;
    std::map<std::size_t, std::shared_ptr<const PlainFile>> files;
    for (const WaypointLiteral& literal : scripts.waypoints) {
        auto& file = files[literal.file];
        if (!file) {
            file = std::make_shared<const PlainFile>(scripts.files[literal.file]);
            index.keep(file);
        }
        index.add(
            {.site = file->site(literal.name), .to = index.intern(symbol_kind::waypoint, literal.name)});
    }
    return index;
}

std::vector<std::shared_ptr<const ReferenceIndex>> world_references(const Job& job,
                                                                    std::span<const Input> inputs) {
    struct ModWorlds {
        const Input* first = nullptr;
        std::vector<std::shared_ptr<const World>> worlds;
    };
    std::map<std::string, ModWorlds> mods;
    for (const Input& input : inputs) {
        if (auto world = read_world(job, input.path); !world->vobs().empty() || !world->waypoints().empty()) {
            mods.try_emplace(ModContext(job, input).identity(), ModWorlds{&input})
                .first->second.worlds.push_back(std::move(world));
        }
    }
    std::vector<std::shared_ptr<const ReferenceIndex>> indexes;
    indexes.reserve(mods.size());
    for (auto& [identity, mod] : mods) {
        indexes.push_back(std::make_shared<const ReferenceIndex>(
            index_mod(ModContext(job, *mod.first), std::move(mod.worlds))));
    }
    return indexes;
}

} // namespace formats::gothic
