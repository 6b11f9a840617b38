#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace formats {

struct FoundMod {
    std::string name; ///< The path of its main file, or of its folder.
    std::string engine;
    std::string reason; ///< For the engine.
};

struct FileRole {
    std::string path;
    std::string role; ///< One word: "rules", "map", "world".
    std::string reason;
    std::string mod; ///< The name of its mod; empty when it is part of none.
};

/// The mods in a folder, and what each file is taken for.
struct FolderLayout {
    std::string path;
    std::vector<FoundMod> mods;
    std::vector<FileRole> files;

    /// Unless one of that name and engine is there already.
    void add_mod(FoundMod mod) {
        const auto is_same = [&](const FoundMod& old) {
            return old.name == mod.name && old.engine == mod.engine;
        };
        if (std::ranges::none_of(mods, is_same)) {
            mods.push_back(std::move(mod));
        }
    }
};

} // namespace formats
