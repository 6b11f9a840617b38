#include "games/gothic/script_format.hpp"

#include "base/report.hpp"
#include "codecs/zengin/layouts/layouts.hpp"
#include "games/gothic/checks/inspection.hpp"
#include "games/gothic/checks/mod.hpp"
#include "workspace/folder_layout.hpp"

#include <algorithm>
#include <map>

namespace formats::gothic {
namespace {

/// Compilers write lists of dependencies as `.d` too, which have no statements.
Match recognise_script(const Probe& probe) {
    return probe.extension == "d" && probe.head.find(';') != std::string_view::npos ? Match::by_name
                                                                                    : Match::no;
}

/// False when there is no world to check them against.
bool check_scripts_of(const ModContext& mod, Report& report) {
    const auto will_do = [&](const std::string& world) {
        return mod.scripts().waypoints.empty() || !mod.names_in(world)->waypoints.empty();
    };
    if (std::ranges::none_of(mod.files().with_extension("zen"), will_do)) {
        return false;
    }
    check_script_waypoints(mod, report);
    return true;
}

bool has_own_world(const ModContext& mod) {
    return std::ranges::any_of(mod.files().with_extension("zen"),
                               [&](const std::string& path) { return mod.files().has_own(bare_name(path)); });
}

void validate_scripts(const Job& job, std::span<const Input> inputs, Report& report) {
    const std::string reason = "no world with waypoints is in the mod or in --game-dir";
    std::map<std::string, bool> is_checked; // By mod.
    for (const Input& input : inputs) {
        const ModContext mod(job, input);
        if (!is_checked.contains(mod.identity())) {
            is_checked[mod.identity()] = check_scripts_of(mod, report);
        }
        if (is_checked[mod.identity()] && has_own_world(mod)) {
            report.skipped(input.path, "read only for the names that it shares with the mod's worlds");
        } else if (is_checked[mod.identity()]) {
            report.checked(input.path);
        } else {
            report.skipped(input.path, reason);
            report.not_run("checks of the waypoints in Gothic scripts", reason);
        }
    }
}

void describe_scripts(const Job& /*job*/, std::span<const Input> inputs, FolderLayout& folder) {
    for (const Input& input : inputs) {
        folder.files.push_back({input.path, "script", "its format is Daedalus script", folder.path});
    }
}

} // namespace

const Format& script_format() {
    static const Format format{
        .name = "daedalus",
        .title = "Daedalus script",
        .extensions = "d",
        .engines = {zengin::game_names.begin(), zengin::game_names.end()},
        .recognise = recognise_script,
        .describe_layout = describe_scripts,
        .validate = validate_scripts,
    };
    return format;
}

} // namespace formats::gothic
