#pragma once

#include "workspace/trace.hpp"
#include <optional>
#include <string>
#include <vector>

namespace formats {

class Workspace;

struct TraceRequest {
    std::vector<std::string> paths;
    std::optional<std::string> scenario_file;
    /// Its events join those of the file; its other settings replace the file's.
    Scenario scenario;
};

struct TraceResult {
    Trace trace;
    std::string title; ///< The name of the file or folder.
};

TraceResult trace(Workspace& workspace, const TraceRequest& request);

} // namespace formats
