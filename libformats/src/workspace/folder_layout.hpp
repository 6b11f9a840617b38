#pragma once

#include <formats/dump.hpp>

#include <algorithm>
#include <utility>

namespace formats {

/// Unless one of that name and engine is there already.
inline void add_found_mod(FolderLayout& layout, FoundMod mod) {
    const auto is_same = [&](const FoundMod& old) {
        return old.name == mod.name && old.engine == mod.engine;
    };
    if (std::ranges::none_of(layout.mods, is_same)) {
        layout.mods.push_back(std::move(mod));
    }
}

} // namespace formats
