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

/// Adds the links of one VOB, whose class must be known.
void append_links(const World& world, std::uint32_t vob, std::vector<Link>& links);
/// In file order.
std::vector<Link> links_of(const World& world);

/// Whether the game gives this name to something that is in no world file: the player or a cutscene.
bool is_provided_by_game(std::string_view name);

} // namespace formats::gothic
