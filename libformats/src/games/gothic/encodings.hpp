#pragma once

#include "codecs/zengin/header.hpp"
#include "workspace/format.hpp"

namespace formats::gothic {

inline constexpr std::string_view archive_extensions = "zen sav bin csl pml opf mat";

/// `--encoding`.
std::optional<zengin::Encoding> stated_encoding(const ConvertOptions& options);

/// From one ZenGin archive to another, which may be in another encoding.
std::vector<Conversion> changes_of_encoding();

} // namespace formats::gothic
