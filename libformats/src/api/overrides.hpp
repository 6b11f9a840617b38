#pragma once

#include "workspace/settings.hpp"
#include <formats/options.hpp>

namespace formats {

/// Throws an Error for an unknown engine or code page.
SettingsOverrides overrides_of(const Options& options);

class Workspace;

/// Throws an Error when a relative path no longer leads to the file that was read, as after `chdir`.
void require_same_folder(Workspace& workspace, const std::string& path);

} // namespace formats
