#pragma once

#include "workspace/format_options.hpp"
#include <cstdint>
#include <string>

namespace formats {

class Workspace;

struct DumpRequest {
    enum class Form : std::uint8_t { text, json, dot };

    std::string path;
    Form form = Form::text;
    DumpOptions options;
};

/// Each format has a summary of its own shape, so it comes as text.
struct DumpResult {
    std::string text;
};

DumpResult dump(Workspace& workspace, const DumpRequest& request);

} // namespace formats
