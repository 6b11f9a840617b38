#pragma once

#include "games/cnc/ini/database.hpp"
#include "games/cnc/rules/key_table.hpp"

#include <optional>

namespace formats::cnc {

/// For a section that no type reads: the kind that most of its keys belong to.
std::optional<Kind> guess_kind(const KeyTable& keys, const Section& section, KeyFile file);

} // namespace formats::cnc
