#include "base/io/files.hpp"
#include "base/text/text.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <array>

using namespace formats;
using namespace testing;

namespace {

bool may_include(const std::vector<std::string_view>& from, const std::vector<std::string_view>& to) {
    constexpr std::array<std::string_view, 5> layers{"base", "codecs", "workspace", "games", "verbs"};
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
