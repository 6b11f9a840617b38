#include "games/cnc/rules/guess_kind.hpp"

#include <algorithm>
#include <array>

namespace formats::cnc {
namespace {

constexpr std::array likely_kinds{Kind::vehicle,  Kind::building,     Kind::infantry,
                                  Kind::aircraft, Kind::weapon,       Kind::projectile,
                                  Kind::warhead,  Kind::super_weapon, Kind::anim};

} // namespace

std::optional<Kind> guess_kind(const KeyTable& keys, const Section& section, KeyFile file) {
    std::optional<Kind> best;
    std::ptrdiff_t most = std::ssize(section.assignments) / 2;
    for (const Kind kind : likely_kinds) {
        const KeyScope scope = KeyTable::scope(kind);
        const auto is_known = [&](const Assignment& line) {
            return keys.find(scope, file, line.key) != nullptr || keys.find_any_case(scope, file, line.key);
        };
        if (const auto known =
                std::count_if(section.assignments.begin(), section.assignments.end(), is_known);
            known > most) {
            best = kind;
            most = known;
        }
    }
    return best;
}

} // namespace formats::cnc
