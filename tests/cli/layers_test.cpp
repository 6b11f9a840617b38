#include "base/io/files.hpp"
#include "base/text/text.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <array>

using namespace formats;
using namespace testing;

namespace {

bool may_include(const std::vector<std::string_view>& from, const std::vector<std::string_view>& to) {
    constexpr std::array<std::string_view, 6> layers{"base", "codecs", "workspace", "games", "verbs", "api"};
    const bool is_other_game = from[0] == "games" && to[0] == "games" && from[1] != to[1];
    // Only the registry and `turrets` may know a game by name.
    const bool names_game =
        from[0] == "verbs" && to[0] == "games" && from[1] != "registry.cpp" && !from[1].starts_with("turret");
    return to.size() == 1 || (std::ranges::find(layers, to[0]) <= std::ranges::find(layers, from[0]) &&
                              !is_other_game && !names_game);
}

} // namespace

TEST_CASE("includes point down only", "[layout]") {
    constexpr std::string_view include = "#include \"";
    const std::string root = project_path("libformats/src");
    for (const std::string& path : files_below(root, "cpp hpp")) {
        const std::string name = relative_path(path, root);
        const std::string text = read_bytes(path);
        for (const std::string_view line : split(text, '\n')) {
            if (line.starts_with(include)) {
                INFO(name << ": " << line);
                CHECK(may_include(split(name, '/'), split(line.substr(include.size()), '/')));
            }
        }
    }
}

TEST_CASE("the executable is built on the public headers", "[layout]") {
    // Commands that the library does not publish, and what only they use.
    const auto is_internal = [](std::string_view name) {
        constexpr std::array<std::string_view, 6> starts{
            "commands/archive_command.",  "commands/checks_command.", "commands/trace_command.",
            "completions/generators.cpp", "output/checks.",           "output/trace/"};
        return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
    };
    constexpr std::string_view include = "#include \"";
    const std::string root = project_path("tools");
    for (const std::string& path : files_below(root, "cpp hpp")) {
        const std::string name = relative_path(path, root);
        if (is_internal(name)) {
            continue;
        }
        const bool may_use_base =
            !name.ends_with("_command.cpp") || name.starts_with("commands/completions_");
        const std::string text = read_bytes(path);
        for (const std::string_view line : split(text, '\n')) {
            if (line.starts_with(include)) {
                const std::string header(split(line, '"').at(1));
                const bool is_own =
                    file_kind(project_path("tools/" + header)) == FileKind::file && !is_internal(header);
                INFO(name << ": " << line);
                CHECK((is_own || (may_use_base && header.starts_with("base/"))));
            }
        }
    }
}

TEST_CASE("public headers need only each other and the standard library", "[layout]") {
    for (const std::string& path : files_below(project_path("libformats/include"), "hpp")) {
        const std::string text = read_bytes(path);
        for (const std::string_view line : split(text, '\n')) {
            if (line.starts_with("#include")) {
                INFO(path << ": " << line);
                CHECK((line.starts_with("#include <formats/") ||
                       line.find_first_of("./\"") == std::string_view::npos));
            }
        }
    }
}
