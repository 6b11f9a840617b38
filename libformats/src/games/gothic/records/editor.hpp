#pragma once

#include "games/gothic/records/archive_records.hpp"

#include <string>

namespace formats::gothic {

/// The bytes of the archive with all the changes made.
std::string edited_archive(const Job& job, const ArchiveRecords& view, std::span<const Change> changes);

} // namespace formats::gothic
