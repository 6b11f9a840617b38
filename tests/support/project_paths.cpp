#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/io/sink.hpp"
#include "base/text/text.hpp"
#include "support/support.hpp"
#include "workspace/workspace.hpp"

#include <cstdio>
#include <cstdlib>

namespace testing {

using namespace formats;

std::string project_path(std::string_view name) {
    return join_path(MODFILE_SOURCE_DIR, name);
}

std::optional<std::string> corpus(std::string_view name) {
    const char* const stated = std::getenv("MODFILE_CORPUS");
    const std::string root = real_path(stated != nullptr ? stated : project_path("../shared/corpus"));
    if (file_kind(root) != FileKind::folder) {
        fmt::print("skipped: no corpus at {}\n", root);
        return std::nullopt;
    }
    return join_path(root, name);
}

std::vector<std::string> files_below(const std::string& folder, std::string_view extensions) {
    std::vector<std::string> files = Workspace({}).walk(folder);
    std::erase_if(files, [&](const std::string& path) { return !has_word(extensions, extension_of(path)); });
    return files;
}

std::string read_bytes(const std::string& path) {
    return std::string(read_file(path).bytes);
}

} // namespace testing
