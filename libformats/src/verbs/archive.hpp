#pragma once

#include <formats/archive.hpp>
#include <formats/dump.hpp>

namespace formats {

/// As `dump`, but for containers only.
DumpResult list_archive(Project& project, const DumpRequest& request);

} // namespace formats
