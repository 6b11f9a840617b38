#include "support/support.hpp"

using namespace testing;

TEST_CASE("generated files are up to date", "[generated]") {
    const auto [path, command] = GENERATE(table<std::string, std::vector<std::string>>({
        {"completions/modfile.bash", {"completions", "bash"}},
        {"completions/_modfile", {"completions", "zsh"}},
        {"completions/modfile.fish", {"completions", "fish"}},
        {"completions/modfile.ps1", {"completions", "powershell"}},
        {"docs/modfile.1", {"completions", "man"}},
        {"docs/checks.md", {"checks", "--format", "markdown"}},
    }));
    INFO(path << " is stale: run ./dev generate");
    CHECK((read_bytes(project_path(path)) == run_ok(command)));
}
