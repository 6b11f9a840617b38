#pragma once

#include "verbs/invocation.hpp"

namespace formats {

Status run_convert(Invocation& call);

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
