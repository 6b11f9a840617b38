#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

class Container;
class Workspace;
struct Settings;

/// A file name as a game's data gives it, without its folders.
constexpr std::string_view bare_name(std::string_view name) {
    return name.substr(name.find_last_of("/\\") + 1);
}

/// Where a game looks for files.
struct FileSearch {
    static constexpr int any_depth = std::numeric_limits<int>::max();

    std::vector<std::string> trees;  ///< The mod's folders, with those below them.
    std::optional<std::string> flat; ///< A folder of the mod of which only the files count.
    int depth = any_depth;           ///< Of the folders below a tree or a `game-dir`.
    std::string_view archive_extensions;
    /// With none, the members of every archive count as loose files. Otherwise loose files come
    /// first, the shallowest first, then archives in this order, then any other. Of several orders,
    /// the one that names most of the loose files is taken.
    std::vector<std::vector<std::string>> mount_orders;
    /// For mounted archives that can be asked for a name but not listed: what may be in one.
    std::vector<std::string> (*likely_names)(const Container&) = nullptr;
};

struct FoundFile {
    std::string path;
    bool is_game = false; ///< From a `game-dir`.
};

/// The files that the game would find, by bare name in any letter case, once the mod is installed
/// over it. Safe to use from any thread; nothing is read until the first question.
class FileIndex {
public:
    FileIndex(Workspace& workspace, const Settings& settings, FileSearch search);
    FileIndex(const FileIndex&) = delete;
    FileIndex& operator=(const FileIndex&) = delete;
    ~FileIndex();

    /// The path of the file that the game would get.
    [[nodiscard]] std::optional<std::string> find(std::string_view name) const;
    /// A file with the same extension that a name which is not found may have meant.
    [[nodiscard]] std::optional<std::string> near_name(std::string_view name) const;

    // These leave out the members of mounted archives.
    /// The mod's own first; also the game's files that the mod replaces.
    [[nodiscard]] const std::vector<FoundFile>& all() const;
    /// The mod's files of this name, or else the game's. Folders in the name are ignored.
    [[nodiscard]] std::vector<std::string> copies_of(std::string_view name) const;
    /// Without the game's files that the mod replaces. The extension is in lower case, without the dot.
    [[nodiscard]] std::vector<std::string> with_extension(std::string_view extension) const;
    [[nodiscard]] bool has_extension(const std::string& extension) const;
    [[nodiscard]] bool has_own(std::string_view name) const;

    /// Whether the game's own files are all there, so that what is not found is missing.
    [[nodiscard]] bool has_game_files() const;
    /// What went wrong with each folder or archive that could not be read.
    [[nodiscard]] const std::vector<std::string>& unreadable() const;

private:
    struct State;

    [[nodiscard]] const State& loaded() const;

    std::unique_ptr<State> state_;
};

using FileIndexPtr = std::shared_ptr<const FileIndex>;

} // namespace formats
