#pragma once

#include "base/progress.hpp"
#include "games/cnc/turrets/survey.hpp"
#include "workspace/format_options.hpp"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace formats {

struct TurretsRequest {
    enum class ExportAs : std::uint8_t { png, glb, obj, json };

    std::vector<std::string> paths;
    std::optional<std::string> export_folder; ///< Write each set, assembled, into it.
    ExportAs export_as = ExportAs::png;
    ConvertOptions options;
    bool is_forced = false; ///< Keep no .bak of a file that is replaced.
    ShowProgress show_progress;
};

struct TurretsResult {
    cnc::turrets::Survey survey;
    std::vector<std::string> written;
    std::size_t modelless_count = 0; ///< Sets that were not exported, since no model was found.
};

TurretsResult turrets(Workspace& workspace, const TurretsRequest& request);

} // namespace formats
