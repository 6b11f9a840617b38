#pragma once

#include "games/cnc/rules/mod.hpp"

namespace formats::cnc {

/// The one field of a packed section.
inline constexpr std::string_view packed_field = "data";

/// What the lines of a section are, for showing it as a record.
enum class SectionShape : std::uint8_t {
    keys,
    names,   ///< A registry or another list of names, whose keys only number the lines.
    objects, ///< What stands on a map, which editors renumber when they save.
    packed,  ///< One block of base64, cut into lines.
};

/// Whether the game numbers the lines of the section as it reads them.
bool is_read_in_order(std::string_view section);

SectionShape shape_of(const Mod& mod, const Section& section);

} // namespace formats::cnc
