#include "games/gothic/world.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace formats::gothic {
namespace {

using Centimetres = std::array<std::int64_t, 3>;

/// Whole centimetres, so that float noise from an editor seldom changes a key.
Centimetres rounded(const Vec3& position) {
    constexpr double limit = 1e15;
    Centimetres whole{};
    for (std::size_t axis = 0; axis < whole.size(); ++axis) {
        whole[axis] = std::abs(position[axis]) < limit ? std::llround(position[axis]) : 0;
    }
    return whole;
}

/// What a key is made of when the name is not enough.
struct Description {
    std::array<std::string_view, 3> words;
    Centimetres position;

    [[nodiscard]] std::uint64_t hash() const {
        constexpr std::uint64_t factor = 0x9E3779B97F4A7C15;
        std::uint64_t hash = 0;
        const auto mix = [&](std::uint64_t part) { hash = (std::rotl(hash, 23) ^ part) * factor; };
        for (const std::string_view word : words) {
            mix(AnyCase{}(word));
        }
        for (const std::int64_t coordinate : position) {
            mix(static_cast<std::uint64_t>(coordinate));
        }
        return hash;
    }

    [[nodiscard]] std::string text() const {
        std::string key;
        for (const std::string_view word : words) {
            key.append(key.empty() || word.empty() ? "" : ":").append(word);
        }
        return fmt::format("{}@{},{},{}", key, position[0], position[1], position[2]);
    }
};

Description describe(const Vob& vob) {
    return {{vob.name, vob.object.class_name(), vob.object.text("visual")}, rounded(vob.position())};
}

Description describe(const Waypoint& waypoint) {
    return {{waypoint.name, waypoint.object.class_name()}, rounded(waypoint.position())};
}

/// Counts the repeats of each hash in order, from 1. Where there is no hash the result is 0.
template <class HashOf> std::vector<std::uint32_t> count_repeats(std::size_t count, HashOf hash_of) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> hashes;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (const std::optional<std::uint64_t> hash = hash_of(i)) {
            hashes.emplace_back(*hash, i);
        }
    }
    std::sort(hashes.begin(), hashes.end());
    std::vector<std::uint32_t> ordinals(count);
    for (std::size_t i = 0; i < hashes.size(); ++i) {
        const bool is_repeat = i > 0 && hashes[i - 1].first == hashes[i].first;
        ordinals[hashes[i].second] = is_repeat ? ordinals[hashes[i - 1].second] + 1 : 1;
    }
    return ordinals;
}

std::string numbered(const std::string& key, std::uint32_t ordinal) {
    return ordinal > 1 ? fmt::format("{} #{}", key, ordinal) : key;
}

template <class Thing>
std::string key_of(const zengin::ParsedArchive& archive, const Thing& thing, std::uint32_t ordinal) {
    return ordinal == 0 ? archive.decoded(thing.name)
                        : numbered(archive.decoded(describe(thing).text()), ordinal);
}

/// Marks the objects that each thing is or holds. Those inside a thing come straight after it.
template <class Thing>
void mark_owners(const zengin::Document& document, const std::vector<Thing>& things,
                 std::uint32_t first_owner, std::vector<std::uint32_t>& owners) {
    for (std::uint32_t i = 0; i < things.size(); ++i) {
        const zengin::Object& outer = things[i].object;
        std::uint32_t number = outer.number();
        while (number < owners.size() && document.objects[number].first_slot <= outer.slot().end_slot) {
            owners[number++] = first_owner + i;
        }
    }
}

} // namespace

std::string World::vob_key(std::uint32_t vob) const {
    std::call_once(vob_repeats_.once, [&] {
        vob_repeats_.ordinals = count_repeats(vobs_.size(), [&](std::uint32_t i) {
            return named(vobs_[i].name).size() == 1 ? std::nullopt : std::optional(describe(vobs_[i]).hash());
        });
    });
    return key_of(archive_, vobs_[vob], vob_repeats_.ordinals[vob]);
}

std::string World::waypoint_key(std::uint32_t waypoint) const {
    std::call_once(waypoint_repeats_.once, [&] {
        std::unordered_map<std::string_view, std::uint32_t, AnyCase, AnyCase> uses;
        for (const Waypoint& each : waypoints_) {
            ++uses[each.name];
        }
        waypoint_repeats_.ordinals = count_repeats(waypoints_.size(), [&](std::uint32_t i) {
            const std::string_view name = waypoints_[i].name;
            const bool is_enough = !name.empty() && uses[name] == 1 && named(name).empty();
            return is_enough ? std::nullopt : std::optional(describe(waypoints_[i]).hash());
        });
    });
    return key_of(archive_, waypoints_[waypoint], waypoint_repeats_.ordinals[waypoint]);
}

std::string World::way_key(std::uint32_t way) const {
    const auto text_of = [&](const Way& each) {
        const auto end_name = [&](std::uint32_t end) {
            return end == none ? std::string_view{} : waypoints_[end].name;
        };
        const std::string_view from = end_name(each.from);
        const std::string_view to = end_name(each.to);
        return fmt::format("{}--{}", std::min(from, to), std::max(from, to));
    };
    std::call_once(way_repeats_.once, [&] {
        way_repeats_.ordinals = count_repeats(ways_.size(), [&](std::uint32_t i) {
            return std::optional<std::uint64_t>(std::hash<std::string>{}(text_of(ways_[i])));
        });
    });
    return numbered(archive_.decoded(text_of(ways_[way])), way_repeats_.ordinals[way]);
}

std::uint32_t World::owner_of(const zengin::Object& inner) const {
    const auto vob_count = static_cast<std::uint32_t>(vobs_.size());
    std::call_once(owners_once_, [&] {
        owners_.assign(archive_.document().objects.size(), none);
        mark_owners(archive_.document(), vobs_, 0, owners_);
        mark_owners(archive_.document(), waypoints_, vob_count, owners_);
    });
    return owners_[inner.number()];
}

std::uint32_t World::vob_of(const zengin::Object& object) const {
    const std::uint32_t owner = owner_of(object);
    return owner < vobs_.size() && vobs_[owner].object == object ? owner : none;
}

std::string World::key_around(const zengin::Object& inner) const {
    const auto vob_count = static_cast<std::uint32_t>(vobs_.size());
    const std::uint32_t owner = owner_of(inner);
    if (owner == none) {
        return {};
    }
    return owner < vob_count ? vob_key(owner) : waypoint_key(owner - vob_count);
}

} // namespace formats::gothic
