#pragma once

#include "base/progress.hpp"
#include "verbs/dump.hpp"
#include "workspace/format_options.hpp"
#include <optional>
#include <string>
#include <vector>

namespace formats {

/// As `dump`, but for containers only.
DumpResult list_archive(Workspace& workspace, const DumpRequest& request);

struct ExtractRequest {
    std::string archive;
    std::vector<std::string> members;  ///< Names or globs; none for all.
    std::optional<std::string> folder; ///< Without one, it is named after the archive.
    bool is_forced = false;            ///< Keep no .bak of a file that is replaced.
    ShowProgress show_progress;
};

struct ExtractResult {
    std::string folder;
    std::vector<std::string> written;
};

ExtractResult extract_archive(Workspace& workspace, const ExtractRequest& request);

struct PackRequest {
    std::vector<std::string> paths;
    std::string archive; ///< Its extension chooses the format.
    PackOptions options;
    bool is_forced = false; ///< Keep no .bak of a file that is replaced.
};

struct PackResult {
    std::size_t member_count = 0;
};

PackResult pack_archive(Workspace& workspace, const PackRequest& request);

} // namespace formats
