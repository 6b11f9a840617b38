#pragma once

#include "games/cnc/engine.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {
class Project;
struct Settings;
} // namespace formats

namespace formats::cnc {

/// The files that the game would find once the mod is installed over it. Safe to use from any
/// thread; nothing is read until the first question.
class Assets {
public:
    /// `folder` is where the mod's rules file is: a folder, or an archive.
    Assets(Project& project, const Settings& settings, Engine engine, std::string folder);
    Assets(Assets&&) noexcept;
    Assets& operator=(Assets&&) noexcept;
    ~Assets();

    /// A path for the Workspace, or none. `name` is a bare file name in any letter case.
    [[nodiscard]] std::optional<std::string> find(std::string_view name) const;

    /// Whether the game's own archives are among the files, so that what is not found is missing.
    [[nodiscard]] bool has_game_files() const;

    /// A file with the same extension that a name which is not found may have meant.
    [[nodiscard]] std::optional<std::string> near_name(std::string_view name) const;

    /// What went wrong with each archive that could not be opened.
    /// `has_game_files` is false when there are any, since they may hold what seems missing.
    [[nodiscard]] const std::vector<std::string>& unreadable_archives() const;

private:
    struct State;

    [[nodiscard]] const State& loaded() const;

    std::unique_ptr<State> state_;
};

} // namespace formats::cnc
