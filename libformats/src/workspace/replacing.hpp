#pragma once

#include <cstdint>
#include <string>

// The one rule for writing where a file already is. docs/robustness.md has it as a table.
namespace formats {

class PendingFile;
class Workspace;

/// What a file is written as.
enum class WriteAs : std::uint8_t {
    update,  ///< The next version of the file that was read from there.
    output,  ///< A file of the same kind there is an earlier output.
    copy,    ///< It is of its input's kind, so a file there may be a second input, named by a wildcard.
    report,  ///< An output that is not game data, whatever it is called.
    unnamed, ///< The user did not choose its name: a member of an archive, or a side file.
};

/// `update` when the output is the very file that it is made from.
WriteAs update_or(WriteAs otherwise, const std::string& source, const std::string& output);

/// Whether the old file's bytes should be kept. Throws an Error when it must not be replaced at all.
bool needs_backup(Workspace& workspace, const PendingFile& file, WriteAs role);

} // namespace formats
