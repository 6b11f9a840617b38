#pragma once

#include "games/cnc/engine.hpp"
#include "workspace/file_index.hpp"

#include <optional>
#include <string_view>

namespace formats {
struct Job;
}

namespace formats::cnc {

/// The files that the game would see from a folder or an archive of a mod. Where no rules tell the
/// engine, the stated one holds, or else the archives that are there settle the order.
FileIndexPtr assets_in(const Job& job, std::string_view folder, std::optional<Engine> engine = std::nullopt);

} // namespace formats::cnc
