#pragma once

#include "games/gothic/world.hpp"

#include <vector>

namespace formats::gothic {

/// A field by which a VOB names what it works with. Links go by name: `World::named` gives the VOBs
/// at the other end, which may be several or none.
struct Link {
    enum class Kind : std::uint8_t {
        sends,   ///< Events go to the named VOBs.
        listens, ///< Events count only when they come from the named VOBs.
        watches, ///< A camera's focus.
        calls,   ///< A script function.
        loads,   ///< Another world, or a cutscene.
    };

    std::uint32_t vob = none;
    Kind kind = Kind::sends;
    zengin::Entry field;
    double delay_seconds = 0; ///< The trigger's own delay, and that of the list entry.

    /// In the file's code page; never empty.
    [[nodiscard]] std::string_view name() const { return field.value.bytes; }
    [[nodiscard]] bool names_vobs() const { return kind != Kind::calls && kind != Kind::loads; }
};

/// The part of `World::names` that events follow, in the order of the VOBs.
std::vector<Link> links_of(const World& world);

} // namespace formats::gothic
