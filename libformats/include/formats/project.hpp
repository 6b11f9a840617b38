#pragma once

#include <formats/finding.hpp>
#include <formats/options.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace formats {

class Workspace;

/// The game files on disk, with unsaved bytes laid over them. Every verb takes a project: see
/// validate.hpp, refs.hpp, query.hpp, edit.hpp, diff.hpp, merge.hpp, convert.hpp, dump.hpp, turrets.hpp
/// and archive.hpp.
///
/// Paths are UTF-8, and may lead into an archive: `expand01.mix/tank.vxl`. Where a request has `paths`,
/// each is a file, a folder or a wildcard. The path `-` reads standard input. Whatever fails throws an
/// Error, and leaves the unsaved bytes as they were. A project is for one thread at a time.
class Project {
public:
    /// Reads nothing yet. Throws for an unknown engine or code page.
    explicit Project(const Options& options = {});
    /// A project that was moved from can only be assigned to or destroyed.
    Project(Project&&) noexcept = default;
    Project& operator=(Project&&) noexcept = default;
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;
    ~Project() = default;

    /// From now on the path reads as these bytes, as an editor's unsaved buffer does. The file need not
    /// exist. `edit` keeps the changes that it has staged in such buffers too.
    void set_buffer(const std::string& path, std::string bytes);
    /// From now on the path reads as the disk has it. Does nothing if it has no buffer.
    void drop_buffer(const std::string& path);
    /// The paths whose buffers differ from the disk, which are those that `save` would write.
    [[nodiscard]] std::vector<std::string> changed_files() const;
    /// Writes every changed file, or none, and returns their paths. Throws when one cannot be written,
    /// lies in an archive, or was changed by another program after the project read it.
    std::vector<std::string> save();
    /// A project remembers what it has read. Call this after another program has changed files, or after
    /// a change of modfile.ini. The buffers stay, and `save` will write them over whatever is there now.
    void reload();

    /// The bytes of a file, from its buffer if it has one.
    [[nodiscard]] std::string read(const std::string& path) const;
    /// True also for a buffer, an archive and a member of an archive.
    [[nodiscard]] bool is_file(const std::string& path) const;
    /// True also for a folder that only buffers are in.
    [[nodiscard]] bool is_folder(const std::string& path) const;
    /// The code page that the options or modfile.ini give a file; empty when it is left to detection.
    [[nodiscard]] std::string codepage(const std::string& path) const;

    /// Sentences on what was lost, guessed or could not be followed since the last call, sorted.
    std::vector<std::string> take_notices();
    /// The files that failed since the last call, while a verb went on with the others. Look at them after
    /// `validate`, `query`, `dump_folder`, `turrets` and a batch `convert`.
    std::vector<Error> take_failures();

private:
    friend std::shared_ptr<Workspace> workspace_of(const Project& project);

    std::shared_ptr<Workspace> workspace_;
};

/// Called as a verb works through many files: from any thread, but one call at a time. The last call has
/// `done` equal to `total`. It may be empty, and must not throw.
using ShowProgress = std::function<void(std::size_t done, std::size_t total)>;

/// All that `Options::engine` may say.
std::vector<std::string> engine_names();

/// The library's version, such as "1.2.0".
std::string_view version();

} // namespace formats
