#pragma once

#include "games/cnc/ini_file.hpp"

#include <vector>

namespace formats::cnc {

struct LineSpan {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

/// The keys there are in the wrong section, so any finding about them only follows from that.
std::vector<LineSpan> lines_below_broken_headers(const IniFile& file);

} // namespace formats::cnc
