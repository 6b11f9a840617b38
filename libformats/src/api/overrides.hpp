#pragma once

#include "workspace/settings.hpp"
#include <formats/options.hpp>

namespace formats {

/// Throws an Error for an unknown engine or code page.
SettingsOverrides overrides_of(const Options& options);

} // namespace formats
