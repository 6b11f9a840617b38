#include "games/cnc/checks/guessed_kinds.hpp"

#include "games/cnc/layout/file_role.hpp"

#include <algorithm>
#include <unordered_set>

namespace formats::cnc {
namespace {

constexpr std::array likely_kinds{Kind::vehicle,  Kind::building,     Kind::infantry,
                                  Kind::aircraft, Kind::weapon,       Kind::projectile,
                                  Kind::warhead,  Kind::super_weapon, Kind::anim};

std::optional<KeyScope> guess_scope(const KeyTable& keys, const Section& section, KeyFile file) {
    std::optional<KeyScope> best;
    std::ptrdiff_t most = std::ssize(section.assignments) / 2;
    for (const Kind kind : likely_kinds) {
        const KeyScope scope = KeyTable::scope(kind);
        const auto is_known = [&](const Assignment& line) {
            return keys.find(scope, file, line.key) != nullptr || keys.find_any_case(scope, file, line.key);
        };
        if (const auto known =
                std::count_if(section.assignments.begin(), section.assignments.end(), is_known);
            known > most) {
            best = scope;
            most = known;
        }
    }
    return best;
}

} // namespace

std::shared_ptr<const Layer> layer_with_guessed_kinds(const Mod& mod, KeyFile file) {
    const Layer& known = *mod.layers().back();
    auto layer = std::make_shared<Layer>();
    layer->rules = known.rules;
    layer->keys_read = known.keys_read;
    std::unordered_set<const Section*> visited;
    for (const SectionRead& visit : known.sections_read) {
        visited.insert(visit.section);
    }
    for (const Section& section : known.rules->sections) {
        const bool is_known = visited.contains(&section) || is_scenario_section(section.name);
        const auto scope = is_known ? std::nullopt : guess_scope(mod.keys(), section, file);
        if (!scope) {
            continue;
        }
        const SectionRead& visit =
            layer->sections_read.emplace_back(SectionRead{&section, nullptr, *scope, file});
        for (const Assignment& line : section.assignments) {
            layer->keys_read.push_back({&visit, &line, mod.keys().find(*scope, file, line.key)});
        }
    }
    return layer;
}

} // namespace formats::cnc
