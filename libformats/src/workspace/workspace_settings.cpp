#include "base/io/paths.hpp"
#include "base/text/near_names.hpp"
#include "workspace/format.hpp"
#include "workspace/workspace.hpp"
#include <algorithm>
#include <fmt/format.h>

namespace formats {
namespace {

void override_paths(std::vector<std::string>& paths, const std::vector<std::string>& given) {
    if (!given.empty()) {
        paths.resize(given.size());
        std::ranges::transform(given, paths.begin(), tidy_path);
    }
}

void require_paths(Workspace& workspace, const std::vector<std::string>& paths, std::string_view setting) {
    for (const std::string& path : paths) {
        if (workspace.kind(path) == FileKind::missing) {
            throw Error({.file = path}, fmt::format("no such file or folder, but {} names it", setting));
        }
    }
}

void require_known_checks(const Registry& registry, const Settings& settings) {
    std::vector<std::string> names;
    for (const Check* check : registered_checks(registry)) {
        names.emplace_back(check->name);
    }
    for (const CheckSetting& setting : settings.checks) {
        if (std::ranges::find(names, setting.check) == names.end()) {
            throw Error(setting.place, unknown_name("check", setting.check, names));
        }
    }
}

Settings load_settings(Workspace& workspace, const std::string& file) {
    Settings settings;
    if (!file.empty()) {
        settings = read_settings(workspace.read(file), registered_engines(workspace.registry()));
        require_known_checks(workspace.registry(), settings);
    }
    const SettingsOverrides& overrides = workspace.overrides();
    if (!overrides.engine.empty()) {
        settings.engine = overrides.engine;
    }
    if (overrides.code_page) {
        settings.code_page = overrides.code_page;
    }
    settings.baseline = tidy_path(overrides.baseline.value_or(settings.baseline));
    override_paths(settings.game_dirs, overrides.game_dirs);
    override_paths(settings.bases, overrides.bases);
    override_paths(settings.tables, overrides.tables);
    require_paths(workspace, settings.game_dirs, "game-dir");
    require_paths(workspace, settings.bases, "base");
    require_paths(workspace, settings.tables, "table");
    return settings;
}

} // namespace

CodePage code_page_named(std::string_view name) {
    const auto page = parse_code_page(name);
    if (!page) {
        throw Error(unknown_name("code page", name, {code_page_names.begin(), code_page_names.end()}));
    }
    return *page;
}

Workspace::Workspace(Registry registry, SettingsOverrides overrides) : Workspace(std::move(registry)) {
    overrides_ = std::move(overrides);
}

Job Workspace::job_for(const std::string& path) {
    const std::string folder = file_kind(path) == FileKind::folder ? path : std::string(folder_of(path));
    const std::scoped_lock lock(settings_mutex_);
    if (!settings_file_by_folder_.contains(folder)) {
        settings_file_by_folder_[folder] = find_settings_file(folder);
    }
    const std::string& file = settings_file_by_folder_.at(folder);
    const std::string key = file.empty() ? file : identity(file);
    if (!settings_by_file_.contains(key)) {
        settings_by_file_.emplace(key, load_settings(*this, file));
    }
    return {*this, settings_by_file_.at(key), notices_};
}

} // namespace formats
