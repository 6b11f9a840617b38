#pragma once

#include <formats/project.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace formats {

/// One of the two versions that are merged.
enum class Side : std::uint8_t { ours, theirs };

/// Two changes that cannot both be made. `base`, `ours` and `theirs` say in words what each version has.
struct Conflict {
    std::string record; ///< Its key.
    std::string field;  ///< Empty when it is about the whole record.
    std::string base;
    std::string ours;
    std::string theirs;
    bool is_settled = false; ///< By the request's `winner` or `choices`.

    /// "RECORD: FIELD".
    [[nodiscard]] std::string name() const { return field.empty() ? record : record + ": " + field; }
};

/// Three versions of one file, and how to settle conflicts.
struct MergeRequest {
    static constexpr std::size_t max_marker_size = 1000;

    std::vector<std::string> paths;                    ///< Base, ours and theirs.
    std::string output;                                ///< A file, or `-` to get the bytes in the result.
    std::optional<Side> winner;                        ///< Of the conflicts that no choice names.
    std::vector<std::pair<std::string, Side>> choices; ///< Each names a record, or one `Conflict::name`.
    bool is_git_driver = false;  ///< Write the output in spite of conflicts, and mark them in it.
    std::string name;            ///< The file's real one, when the paths are temporary copies of it.
    std::size_t marker_size = 7; ///< The length of conflict markers, from 1.
    bool is_forced = false;      ///< Keep no .bak of a file that is replaced.
};

/// What came of a merge.
struct MergeResult {
    std::vector<Conflict> conflicts; ///< The settled ones too.
    bool can_be_settled = false;     ///< Not when no choice of side would give a file.
    bool is_settled = false;         ///< No conflict is left open.
    bool is_written = false;         ///< When it is settled, or for a git driver.
    bool is_text = false;            ///< So that conflicts can be marked in it.
    std::string standard_output;     ///< What was written to `-`.
};

/// Brings their changes into our version, by record and field. A conflict is a result, not an Error.
MergeResult merge(Project& project, const MergeRequest& request);

} // namespace formats
