#pragma once

#include "codecs/voxel/name.hpp"

#include <memory>
#include <utility>

// Access to the opaque `rest` of the values in <formats/voxel.hpp>.
namespace formats::voxel {

/// The usual one for a new value.
template <class Owner> const auto& rest_of(const Owner& owner) {
    static const typename decltype(Owner::rest)::element_type usual{};
    return owner.rest ? *owner.rest : usual;
}

template <class Owner, class Rest> void set_rest(Owner& owner, Rest rest) {
    owner.rest = std::make_shared<const Rest>(std::move(rest));
}

/// A section's name as the file holds it.
template <class Section> Name stored_name(const Section& section) {
    return with_text(rest_of(section).name, section.name);
}

} // namespace formats::voxel
