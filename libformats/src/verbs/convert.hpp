#pragma once

#include "workspace/format.hpp"
#include <formats/convert.hpp>
#include <string>
#include <vector>

namespace formats {

/// Writes the file's bytes as they are, unless the output's name promises another format.
void save_as(Workspace& workspace, const Input& input, const std::string& output);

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
