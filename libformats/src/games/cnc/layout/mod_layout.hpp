#pragma once

#include "base/report.hpp"
#include "games/cnc/layout/mod_files.hpp"
#include "workspace/folder_layout.hpp"

#include <span>

// From the files that a user gave to the mods that they belong to.
namespace formats::cnc {

/// A file that is written to be included by some rules, which do not name it.
struct UnincludedFile {
    IniFilePtr file;
    IniFilePtr rules;
};

struct ModLayout {
    std::vector<ModFiles> mods;
    std::vector<IniFilePtr> inputs;
    std::vector<IniFilePtr> named; ///< The inputs that were not just found in a folder.
    /// Inputs in the games' INI syntax that are part of no mod's rules or art.
    std::vector<IniFilePtr> others;
    std::vector<UnincludedFile> unincluded; ///< These are among `others` too.
    std::vector<Remark> skipped;            ///< Spare copies and other programs' files.
    std::vector<Error> unreadable;
    std::vector<FileRole> roles; ///< What each file was taken for, and why.
};

/// Which overlays a mod gets: those among the inputs, or all that are in its folders.
/// `one_file` is `inputs` for a single input, and quick to ask for file after file, as `roles` leaves out the
/// mod's own files.
enum class Reach : std::uint8_t { one_file, inputs, whole_mods };

/// Sorts the inputs into mods, and adds the files beside them that those mods need. A choice that could
/// have gone another way is told in the job's notices.
ModLayout find_mods(IniFiles& store, std::span<const Input> inputs, Reach reach = Reach::inputs);

/// For `dump FOLDER`.
void describe_ini_layout(const Job& job, std::span<const Input> inputs, FolderLayout& folder);

} // namespace formats::cnc
