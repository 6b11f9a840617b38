#pragma once

#include "base/progress.hpp"
#include "workspace/format.hpp"
#include <optional>
#include <string>
#include <vector>

namespace formats {

struct ConvertRequest {
    std::vector<std::string> paths; ///< One file, unless it is a batch.
    std::string output;             ///< A file or `-`; for a batch, a folder.
    bool is_batch = false;
    std::optional<std::string> to; ///< An extension, or `original`. Without it, the output's.
    ConvertOptions options;
    bool is_forced = false; ///< Keep no .bak of a file that is replaced.
    ShowProgress show_progress;
};

struct ConvertResult {
    std::vector<std::string> written;
    std::string standard_output; ///< What was written to `-`.
};

ConvertResult convert(Workspace& workspace, const ConvertRequest& request);

/// All that `--to` can say, for some format or other.
std::vector<std::string> conversion_targets();

/// Writes the converted document of a file.
void write_document(const Job& job, const Format& format, const Source& source, Sink& out);

struct Restored {
    const Format* format = nullptr;
    std::string bytes;
};

/// The file that a converted document stands for.
Restored restore_document(const Job& job, const Source& json);

} // namespace formats
