#pragma once

#include "support/support.hpp"

namespace testing {

/// Like `write_files`, but makes whole archives of the excerpts that Gothic checks have for
/// examples: objects of an ASCII `.zen`, or of a `.zen.json`.
void write_world_excerpts(const TempFolder& folder, std::string_view files);

} // namespace testing
