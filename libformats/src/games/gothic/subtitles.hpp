#pragma once

#include "workspace/format.hpp"

// A library of subtitles (OU.BIN, OU.CSL) as a table for translators.
namespace formats::gothic {

/// From the archive to CSV.
Conversion subtitles_to_csv();

/// That CSV, which converts back.
const Format& subtitle_csv_format();

} // namespace formats::gothic
