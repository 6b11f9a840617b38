#pragma once

#include "base/text/near_names.hpp"
#include "games/gothic/checks/daedalus.hpp"
#include "workspace/format.hpp"

#include <mutex>
#include <unordered_set>

namespace formats::gothic {

class World;

/// A file name from a world, without its folders.
constexpr std::string_view bare_name(std::string_view name) {
    return name.substr(name.find_last_of("/\\") + 1);
}

struct ModFile {
    std::string path;
    bool is_game = false; ///< From `--game-dir`.
};

/// Loose files and the members of VDF volumes. The game finds a file by its bare name, in any folder.
struct AssetFiles {
    std::vector<ModFile> all; ///< The mod's own first.
    std::unordered_map<std::string, std::vector<std::size_t>, AnyCase, AnyCase> by_name;
    std::unordered_set<std::string> extensions;
    std::string unreadable; ///< Why a folder or volume could not be listed.

    /// The files of this name: the mod's own, or else the game's. Folders in the name are ignored.
    [[nodiscard]] std::vector<std::string> find(std::string_view name) const;
    [[nodiscard]] bool has_own(std::string_view name) const;
};

/// What other files can name in a world, in UTF-8.
struct WorldNames {
    using Set = std::unordered_set<std::string, AnyCase, AnyCase>;

    bool is_read = false;
    Set vobs;
    Set waypoints;
};

/// In sorted order, so that the first of two equally near names is the same on every system.
void add_sorted(NearNames& near, const WorldNames::Set& names);

/// The mod around a world, over the game's own files. Safe to use from any thread; nothing is read
/// until the first question, and worlds of one mod share the answers.
class ModContext {
public:
    ModContext(const Job& job, const Input& world);

    [[nodiscard]] const Job& job() const { return job_; }
    /// The same for all worlds that have the same files around them.
    [[nodiscard]] const std::string& identity() const { return identity_; }
    [[nodiscard]] const AssetFiles& files() const;
    [[nodiscard]] const Scripts& scripts() const;

    /// Whether the game's own files are all there, so that what is not found is missing.
    [[nodiscard]] bool has_game() const { return why_no_game().empty(); }
    [[nodiscard]] std::string why_no_game() const;

    /// The worlds that modfile.ini groups with this one.
    [[nodiscard]] std::vector<std::string> other_parts(const std::string& world) const;
    [[nodiscard]] std::shared_ptr<const WorldNames> names_in(const std::string& world) const;
    /// Saves `names_in` from reading this world again.
    void remember_names(const World& world) const;

private:
    const Job& job_;
    std::vector<std::string> trees_;  ///< Folders that count with all below them.
    std::optional<std::string> flat_; ///< A folder of which only the files count.
    std::string identity_;

    mutable std::once_flag files_once_;
    mutable std::shared_ptr<const AssetFiles> files_;
    mutable std::once_flag scripts_once_;
    mutable std::shared_ptr<const Scripts> scripts_;
};

} // namespace formats::gothic
