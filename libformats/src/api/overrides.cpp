#include "api/overrides.hpp"
#include "base/io/files.hpp"
#include "base/text/near_names.hpp"
#include "verbs/registry.hpp"
#include "workspace/workspace.hpp"
#include <algorithm>

namespace formats {

SettingsOverrides overrides_of(const Options& options) {
    const std::vector<std::string> engines = engine_names();
    if (!options.engine.empty() && std::ranges::find(engines, options.engine) == engines.end()) {
        throw Error(unknown_name("engine", options.engine, engines));
    }
    SettingsOverrides overrides{.engine = options.engine,
                                .game_dirs = options.game_dirs,
                                .bases = options.bases,
                                .tables = options.tables,
                                .baseline = options.baseline};
    if (!options.codepage.empty()) {
        overrides.code_page = code_page_named(options.codepage);
    }
    return overrides;
}

void require_same_folder(Workspace& workspace, const std::string& path) {
    if (real_path(path) != workspace.identity(path)) {
        throw Error({.file = path}, "not saved: the current folder has changed since this was read as " +
                                        workspace.identity(path));
    }
}

} // namespace formats
