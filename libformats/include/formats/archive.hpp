#pragma once

#include <formats/project.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace formats {

/// What to take out of a MIX or VDF archive. To list one, use `dump`; to read one member, `Project::read`.
struct ExtractRequest {
    std::string archive;
    std::vector<std::string> members;  ///< Names or globs; none for all.
    std::optional<std::string> folder; ///< Without one, it is named after the archive.
    bool is_forced = false;            ///< Keep no .bak of a file that is replaced.
    ShowProgress show_progress;
};

/// Where the members went.
struct ExtractResult {
    std::string folder;
    std::vector<std::string> written; ///< Paths.
};

/// Writes members of an archive as files.
ExtractResult extract_archive(Project& project, const ExtractRequest& request);

/// What only one format of archive takes. With the other it throws an Error.
struct PackOptions {
    /// `classic` is for Tiberian Dawn and Red Alert.
    enum class Hash : std::uint8_t { crc, classic };

    std::optional<std::string> comment;   ///< VDF: the volume's comment.
    std::optional<std::string> timestamp; ///< VDF: 2024-01-31 or 2024-01-31T18:30:00; by default now.
    bool compress = false;                ///< VDF: compress the members, for games that run Union.
    bool checksum = false;                ///< MIX: add a SHA-1 of the members.
    std::optional<Hash> hash;             ///< MIX: how names become ids; by default `crc`.
};

/// What to put into an archive.
struct PackRequest {
    std::vector<std::string> paths;
    std::string archive; ///< Its extension chooses the format.
    PackOptions options;
    bool is_forced = false; ///< Keep no .bak of a file that is replaced.
};

/// What was packed.
struct PackResult {
    std::size_t member_count = 0;
};

/// Writes a new archive.
PackResult pack_archive(Project& project, const PackRequest& request);

} // namespace formats
